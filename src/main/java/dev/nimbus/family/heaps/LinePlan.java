package dev.nimbus.family.heaps;

import dev.nimbus.core.space.Box;
import dev.nimbus.core.space.Tiling;
import dev.nimbus.engine.plan.Plan;
import dev.nimbus.family.heaps.lines.Tracks;

/** A plan of a {@link LineMethod}, with the lines that it follows. */
public record LinePlan(HeapProblem problem, LineMethod method, long[] shape, Tiling tiling) {
  public static LinePlan of(Plan plan) {
    return new LinePlan(
        (HeapProblem) plan.problem(), (LineMethod) plan.method(), plan.shape(), plan.tiling());
  }

  /** The tiling that lines run through: of positions or, in a sieve, of rows. */
  public Tiling lineTiling() {
    return method == LineMethod.SIEVE ? tiling.withoutLastAxis() : tiling;
  }

  public Tracks tracks() {
    return method == LineMethod.SIEVE
        ? Tracks.ofRows(problem.moves(), tiling.box())
        : Tracks.ofPositions(problem.moves(), tiling.box());
  }

  /** Whether half the tiles are copies. A move must not cross a whole tile. */
  public boolean isMirrored() {
    Box box = tiling.box();
    return method == LineMethod.RAYS
        && !problem.remoteness()
        && box.axes() == 2
        && problem.game().symmetric()
        && box.side(0) == box.side(1)
        && box.side(0) <= Integer.MAX_VALUE
        && shape[0] == shape[1]
        && problem.moves().stream().allMatch(move -> move.amounts()[0] <= shape[0]);
  }
}
