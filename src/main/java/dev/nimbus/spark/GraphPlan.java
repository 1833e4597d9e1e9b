package dev.nimbus.spark;

import dev.nimbus.edgelist.EdgeFiles;
import dev.nimbus.edgelist.Intake;
import dev.nimbus.graph.Goal;
import dev.nimbus.plan.Estimate;
import java.io.IOException;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A graph to solve, and how.
 *
 * @param blockSize about how many ids a block holds, or 0 to choose
 * @param mostRounds after so many, one task finishes
 */
public record GraphPlan(
    EdgeFiles input, Goal goal, Strategy strategy, long blockSize, int mostRounds) {
  public static final int MOST_ROUNDS = 256;

  private static final long SLICE_BYTES = 1 << 26;

  /** The size of block that was measured to be quickest, and its memory for each id. */
  private static final long QUICK_WORDS = 1 << 21;

  private static final long BYTES_A_WORD = 64;

  /** Every block has a letter for every other, so a huge graph has larger blocks, and not more. */
  private static final long FEW_BLOCKS = 256;

  /** With room to spare for random graphs with five edges a vertex and numbers for ids. */
  private static final int TABLE_BYTES_AN_EDGE = 7;

  private static final int SCRATCH_BYTES_AN_EDGE = 15;

  /** How the numbered graph is solved. */
  public enum Strategy {
    AUTO,
    ONE_TASK,
    ROUNDS;

    public String label() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** What the first lines suggest. */
  public record Forecast(
      long edges,
      long blocks,
      Strategy strategy,
      long taskBytes,
      long tableBytes,
      long scratchBytes) {
    public Optional<String> obstacle(long freeBytes) {
      return Optional.of(
              "about %,d edges need about %s of disk, but %s is free; choose another --out, or try anyway with --force"
                  .formatted(
                      edges, Estimate.bytes(tableBytes + scratchBytes), Estimate.bytes(freeBytes)))
          .filter(text -> tableBytes + scratchBytes > freeBytes);
    }
  }

  /** Refuses what is wrong in the first lines. */
  public Intake intake(Consumer<String> notes) throws IOException {
    return new Intake(
        input, blockSize > 0 ? Math.min(blockSize, SLICE_BYTES) * 64 : SLICE_BYTES, notes);
  }

  public Forecast forecast(Intake intake, Settings settings) {
    long edges = intake.expectedEdges();
    long words = edges + edges / 5;
    long block = blockWords(words, settings);
    return new Forecast(
        edges,
        words / block + 1,
        choose(edges / 5, edges, settings),
        Math.min(block, words) * BYTES_A_WORD,
        edges * TABLE_BYTES_AN_EDGE,
        edges * SCRATCH_BYTES_AN_EDGE);
  }

  long blockWords(long words, Settings settings) {
    if (blockSize > 0) {
      return Math.max(blockSize, words / (16 * FEW_BLOCKS));
    }
    long shared = Math.max(1 << 16, words / (4L * settings.cores()));
    long wanted = Math.min(shared, Math.max(QUICK_WORDS, words / FEW_BLOCKS));
    return Math.min(
        wanted, Math.max(1 << 16, Math.min(1 << 26, settings.taskBytes() / BYTES_A_WORD)));
  }

  /**
   * On one machine rounds gain no memory, and on many they pay once one task's arrays would page.
   */
  Strategy choose(long vertices, long edges, Settings settings) {
    if (strategy != Strategy.AUTO) {
      return strategy;
    }
    long bytes = (32 * vertices + 4 * Math.max(0, edges - 5 * vertices)) * (goal.loopy() ? 2 : 1);
    return settings.isLocal() || bytes <= settings.executorBytes()
        ? Strategy.ONE_TASK
        : Strategy.ROUNDS;
  }
}
