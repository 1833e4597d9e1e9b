package dev.nimbus.plan;

import dev.nimbus.space.BarSpace;
import dev.nimbus.space.Tiling;
import java.util.Optional;

/**
 * What a plan will take, by a model. The counts are exact; sizes and times are rough.
 *
 * @param scratchBytes the most that letters between blocks hold at one time
 * @param movedBytes all letters together
 * @param advice how to make the job smaller
 */
public record Estimate(
    long positions,
    long blocks,
    int waves,
    long taskBytes,
    long tableBytes,
    long scratchBytes,
    long movedBytes,
    double cpuSeconds,
    double wallSeconds,
    double boundaryShare,
    String advice) {

  /** A file's footer and its share of a disk block. */
  private static final double FILE_BYTES = 4096;

  private static final double DUEL_ROW_BYTES = 0.5;

  public static Estimate of(Plan plan, int cores) {
    Tiling tiling = plan.tiling();
    Cost cost = Cost.of(plan);
    double moved = cost.letterBytes() * (tiling.blocks() - 1);
    // The widest waves have about twice the mean number of blocks.
    double scratch = moved * Math.min(1, 2.0 * (plan.reach() + 1) / tiling.waves());
    if (plan.method() == Method.SEQUENCE) {
      scratch = (double) plan.problem().largestHeap() * plan.problem().series().size();
    }
    return new Estimate(
        plan.problem().space().size(),
        tiling.blocks(),
        plan.partition().waves(),
        (long) cost.blockBytes(),
        (long) (rowBytes(plan) + FILE_BYTES * tiling.blocks()),
        (long) scratch,
        (long) moved,
        cost.cpuSeconds(),
        cost.wallSeconds(plan.partition(), cores),
        cost.boundaryShare(),
        plan.problem().advice());
  }

  /** Takes values to be chaotic. Regular ones, such as Nim's, compress to far less. */
  private static double rowBytes(Plan plan) {
    Problem problem = plan.problem();
    double positions = (double) problem.space().size();
    if (problem.isDuel()) {
      return positions * Guesses.keptShare(problem) * DUEL_ROW_BYTES;
    }
    double losses = Guesses.losingShare(problem);
    // The last rows of a bar change from one position to the next, as the last heap does.
    double shape = problem.space() instanceof BarSpace bar ? 2.0 * bar.rows() : 0;
    double bits = losses * (2 + shape + log2(1 / losses));
    if (!problem.pOnly()) {
      bits += 1 + shape / 2 + log2(Guesses.greatestValue(problem) + 1);
    }
    if (problem.remoteness()) {
      bits += log2(Guesses.longestPlay(problem) + 1);
    }
    return positions * bits / 8;
  }

  private static double log2(double x) {
    return Math.log(x) / Math.log(2);
  }

  public long diskBytes() {
    return (long) ((double) tableBytes + scratchBytes);
  }

  /** Why the job will not fit, and what to change; nothing if it will. */
  public Optional<String> obstacle(long memoryBytes, long freeBytes) {
    if (taskBytes > memoryBytes) {
      return Optional.of(
          "a task needs about %s of memory but has %s; %s, run fewer tasks at once (--master 'local[1]'), give Java more (NIMBUS_JAVA_OPTS=-Xmx..., or spark.executor.memory), or try anyway with --force"
              .formatted(bytes(taskBytes), bytes(memoryBytes), advice));
    }
    if (diskBytes() > freeBytes) {
      return Optional.of(
          "%,d positions need about %s of disk (%s of table, %s of scratch) but %s is free; %s, store less (--p-only, --sorted), choose another --out, or try anyway with --force"
              .formatted(
                  positions,
                  bytes(diskBytes()),
                  bytes(tableBytes),
                  bytes(scratchBytes),
                  bytes(freeBytes),
                  advice));
    }
    if (blocks > Planner.MOST_BLOCKS) {
      return Optional.of(
          "with %s of memory a task, the job has %,d blocks, and the limit is %,d; %s, give each task more memory or a larger --block-size, or try anyway with --force"
              .formatted(bytes(memoryBytes), blocks, Planner.MOST_BLOCKS, advice));
    }
    return Optional.empty();
  }

  /** In decimal units, as disks are sold. */
  public static String bytes(long count) {
    int unit = count < 1000 ? 0 : (int) (Math.log10((double) count) / 3);
    return unit == 0
        ? count + " B"
        : "%.1f %cB".formatted(count / Math.pow(1000, unit), "kMGTPE".charAt(unit - 1));
  }
}
