package dev.nimbus.engine.plan;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Setting;
import dev.nimbus.engine.model.Cost;
import dev.nimbus.engine.model.Machine;
import dev.nimbus.engine.model.Method;
import dev.nimbus.engine.model.Plan;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.engine.plain.PlainMethod;
import dev.nimbus.engine.plain.RankMethod;
import dev.nimbus.table.format.Job;
import dev.nimbus.table.format.PositionRanges;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import org.apache.commons.collections4.ListUtils;

/**
 * Chooses the method and the shape of blocks that {@link Cost} expects to finish first.
 *
 * @param blockSize the most positions in a block (rows, in a sieve), or 0 to choose freely
 */
public record Planner(Machine machine, long blockSize) {
  /** A folder has a file for each block, and HDFS allows it 2^20. */
  public static final long MOST_BLOCKS = 1_000_000;

  /** Smaller blocks are all overhead. */
  private static final double FEWEST_CELLS = 1 << 12;

  /** Java arrays end at 2^31 words. */
  private static final double MOST_BYTES = 8L << 30;

  /** A block is what a failure loses and what progress counts, so it is a small part of a job. */
  private static final double FEWEST_BLOCKS = 48;

  private static final double SHORT_BLOCK_SECONDS = 0.3;
  private static final double LONG_BLOCK_SECONDS = 120;

  /** Modest blocks let a small machine resume or verify the table; larger ones must earn it. */
  private static final double MODEST_BYTES = 400 << 20;

  private static final double BULK_PENALTY = 1.25;

  private record Candidate(Plan plan, double bytes, double seconds, boolean hasTooManyBlocks) {}

  /** A problem's own methods, and then those that suit any game. */
  public static List<Method> methods(Problem problem) {
    return ListUtils.union(problem.methods(), List.of(PlainMethod.PLAIN, new RankMethod()));
  }

  /** The plan that a table records, whatever would be chosen here and now. */
  public static Plan recorded(Problem problem, Job.Layout layout) {
    Method method =
        methods(problem).stream()
            .filter(
                each ->
                    each.id().equals(layout.method())
                        && each.isByRank() == layout.byRank()
                        && each.solves(problem))
            .findFirst()
            .orElse(PlainMethod.unsuited(layout.method()));
    return new Plan(
        problem, method, layout.blockShape().stream().mapToLong(Long::longValue).toArray());
  }

  /** Gives the block of a stored position, in a table of this layout. */
  public static ToLongFunction<long[]> blockOf(Problem problem, Job.Layout layout) {
    PositionRanges ranges = layout.positionRanges();
    return ranges == null ? recorded(problem, layout).tiling()::blockOf : ranges.locator();
  }

  /** The best plan or, if none fits the memory, the one that needs the least. */
  public Plan plan(Problem problem) {
    List<Method> suited =
        methods(problem).stream().filter(method -> method.solves(problem)).toList();
    if (suited.isEmpty()) {
      problem.goal().requireCommon(problem.game().spec());
    }
    boolean hasExclusive = suited.stream().anyMatch(Method::isExclusive);
    List<Candidate> candidates = new ArrayList<>();
    ToDoubleFunction<Method> least = method -> method.leastSeconds(problem, machine.cores());
    for (Method method : suited.stream().sorted(Comparator.comparingDouble(least)).toList()) {
      boolean isBeaten =
          best(candidates)
              .filter(
                  best -> !best.hasTooManyBlocks() && best.seconds() < least.applyAsDouble(method))
              .isPresent();
      if ((method.isExclusive() || !hasExclusive) && !isBeaten) {
        candidates.addAll(candidates(problem, method));
      }
    }
    return best(candidates)
        .or(() -> candidates.stream().min(Comparator.comparingDouble(Candidate::bytes)))
        .orElseThrow(() -> indivisible(problem))
        .plan();
  }

  private Optional<Candidate> best(List<Candidate> candidates) {
    return candidates.stream()
        .filter(candidate -> candidate.bytes() <= machine.taskBytes())
        .min(
            Comparator.comparing(Candidate::hasTooManyBlocks)
                .thenComparingDouble(Candidate::seconds));
  }

  private Failure indivisible(Problem problem) {
    String cause =
        blockSize > 0
            ? "which do not divide into blocks of %,d; raise %s, or leave it out"
                .formatted(blockSize, Setting.BLOCK_SIZE)
            : "too many to divide into blocks; " + problem.advice();
    return Failure.refused(
        "%s has %,d positions, %s"
            .formatted(problem.game().spec(), problem.space().count(), cause));
  }

  private List<Candidate> candidates(Problem problem, Method method) {
    List<Candidate> candidates = new ArrayList<>();
    for (long[] shape : method.shapes(problem, blockSize)) {
      Plan plan = new Plan(problem, method, shape);
      if (!plan.tiling().isCountable()) {
        break;
      }
      Cost cost = plan.cost(machine);
      if (isPossible(plan, cost)) {
        candidates.add(
            new Candidate(
                plan,
                cost.blockBytes(),
                seconds(plan, cost),
                plan.tiling().blocks() > MOST_BLOCKS));
        if (cost.blockBytes() <= machine.taskBytes()
            && (blockSize > 0 || cost.cells() < FEWEST_CELLS)) {
          break;
        }
      }
    }
    return candidates;
  }

  private boolean isPossible(Plan plan, Cost cost) {
    return plan.method().fits(plan, cost)
        && cost.blockBytes() <= MOST_BYTES
        && (blockSize == 0 || cost.cells() <= blockSize);
  }

  /** The expected time, made to look worse for blocks that are long or large. */
  private double seconds(Plan plan, Cost cost) {
    double share = Math.max(cost.cpuSeconds() / FEWEST_BLOCKS, SHORT_BLOCK_SECONDS);
    double overrun = cost.blockSeconds() / Math.min(share, LONG_BLOCK_SECONDS);
    double bulk =
        cost.blockBytes() > MODEST_BYTES && !plan.method().listsOptions() ? BULK_PENALTY : 1;
    return plan.method().seconds(plan, cost, machine) * Math.max(1, overrun) * bulk;
  }
}
