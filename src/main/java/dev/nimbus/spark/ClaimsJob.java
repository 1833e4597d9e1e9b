package dev.nimbus.spark;

import dev.nimbus.plan.Plan;
import dev.nimbus.plan.Problem;
import dev.nimbus.plugin.UserGame;
import dev.nimbus.space.SingleWave;
import dev.nimbus.verify.Conformance;
import dev.nimbus.verify.SymmetryCheck;

/** Holds what a user's game says beside its rules to those rules. */
public record ClaimsJob(Cluster cluster, Progress progress) {
  private static final int SAMPLES = 512;

  /** Most mistakes show here, before a folder is touched. */
  public void beforeSolving(Plan plan) {
    Problem problem = plan.problem();
    UserGame.within(problem.game())
        .ifPresent(
            user -> {
              new Conformance(
                      problem.game() instanceof UserGame
                          ? problem.with(user.withClaims())
                          : problem,
                      1)
                  .run(SAMPLES);
              user.unusedClaim().ifPresent(progress::note);
            });
    requireSymmetry(plan);
  }

  /** Checks the symmetry in full, if the table rests on it. */
  void requireSymmetry(Plan plan) {
    if (plan.problem().sorted()
        && plan.problem().game() instanceof UserGame user
        && user.onlyClaimsSymmetry()) {
      SymmetryCheck.requireFeasible(plan.problem());
      long[] blocks = new SingleWave(plan.tiling()).wave(0);
      progress.start("blocks, for their symmetry", blocks.length, 0, 0);
      cluster.run(
          blocks,
          block -> {
            new SymmetryCheck(plan.problem()).run(plan.tiling().block(block));
            return true;
          },
          progress::advance);
    }
  }
}
