package dev.nimbus.engine.sieve;

import dev.nimbus.core.polyhedra.LoopNest;
import dev.nimbus.engine.model.Cost;
import dev.nimbus.engine.model.Guess;
import dev.nimbus.engine.model.Machine;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.engine.recurrence.derive.Mark;
import dev.nimbus.engine.recurrence.derive.RowLine;
import dev.nimbus.engine.recurrence.derive.RowSweep;
import dev.nimbus.engine.recurrence.derive.Rows;
import dev.nimbus.engine.sieve.lines.SieveLayout;
import dev.nimbus.table.format.Results;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.CombinatoricsUtils;

/** What a row sieve takes, in the units of {@link Cost}. */
final class SieveCost {
  private static final int SAMPLES = 16;

  /** To hash, encode and write one heap of a P-position. */
  private static final double HEAP_NANOS = 3;

  private static final double RUN_NANOS = 300;

  private final SieveLayout layout;
  private final RowSweep sweep;
  private final Rows table;
  private final Problem problem;
  private final double rows;
  private final double places;
  private final double tileRows;
  private final double solvedShare;

  /** The rows that the kernel gets at a time. */
  private final double run;

  /** The P-positions of a row. */
  private final double losses;

  /** Only one order of the heaps that are {@code alike} is solved. */
  SieveCost(SieveLayout layout, Problem problem, int[] alike) {
    this.layout = layout;
    this.problem = problem;
    sweep = layout.sweep();
    table = sweep.table();
    rows = table.count(table.axes().length);
    places = (double) table.box().side(table.place());
    long[] sides = layout.tileSides();
    tileRows =
        Math.min(
            rows,
            IntStream.of(table.axes()).mapToDouble(heap -> sides[heap]).reduce(1, (a, b) -> a * b));
    run = Math.min((double) sides[table.fastest()], rows / table.count(table.axes().length - 1));
    losses = losses();
    double parts =
        alike.length == 0 ? 1 : Math.ceil((double) table.box().side(alike[0]) / sides[alike[0]]);
    solvedShare =
        IntStream.range(0, alike.length)
            .mapToDouble(i -> (parts + i) / (parts * (i + 1)))
            .reduce(1, (a, b) -> a * b);
  }

  /** A ray leaves one P-position on each of its lines, as far as no guard stops it. */
  private double losses() {
    double most = places / (2 + sweep.marks().size() / 2.0);
    if (sweep.marks().stream().anyMatch(mark -> mark.isWithinRow() && mark.endsRow())) {
      // A short row is less likely to reach its P-position.
      most = Math.min(1, LoopNest.of(table.hull()).estimate(table.box().axes()) / rows / places);
    }
    for (int index : sweep.sets()) {
      RowLine line = sweep.lines().get(index);
      if (!line.isWindow() && line.pinned().length == 0) {
        double entering =
            IntStream.of(table.axes())
                .mapToDouble(heap -> (double) line.step()[heap] / table.box().side(heap))
                .sum();
        most = Math.min(most, places * entering + line.lift());
      }
    }
    return most;
  }

  /** For a P-position, how often a mark has a range to add. */
  private double ranges(Mark mark) {
    LoopNest choices = mark.choices();
    if (choices.loops().isEmpty()) {
      return 1;
    }
    SplittableRandom random = new SplittableRandom(1);
    double sum = SAMPLES;
    for (int sample = 0; sample < SAMPLES; sample++) {
      sum +=
          choices.draw(
              Arrays.copyOf(problem.space().sample(random), mark.range().variable() + 1),
              choices.loops().size(),
              random);
    }
    return sum / SAMPLES;
  }

  /**
   * With two heaps a search meets long runs of full words. With more, diagonal lines seldom have
   * any.
   */
  private double searchNanos() {
    int sets = sweep.sets().size();
    if (!layout.hasBands()
        && sweep.sets().stream().anyMatch(index -> sweep.lines().get(index).lift() > 0)) {
      return (3 + places / 200) * 3 * sets;
    }
    return (losses + (sets == 0 ? places / Long.SIZE : 2)) * (1 + sets);
  }

  private double sweepNanos() {
    double gathering =
        sweep.lines().stream()
                .flatMap(line -> line.gathered().stream())
                .filter(index -> sweep.lines().get(index).pinned().length == 0)
                .count()
            * (10 + (layout.hasBands() ? 0 : places / 128));
    return 2
        + searchNanos()
        + RUN_NANOS / run
        + gathering
        + sweep.delayed().size()
        + losses * sweep.allMarks().mapToDouble(this::ranges).sum();
  }

  private double writeNanos() {
    return losses * HEAP_NANOS * table.box().axes();
  }

  Cost cost() {
    double words = layout.lineWords().sum();
    double tiles = rows / tileRows;
    // Full words and empty ones are not sent.
    double message = layout.hasBands() || tiles == 1 ? 0 : 3 * words;
    double boundary = layout.hasBands() ? 0 : Cost.NANO * 10 * words;
    double tile = Cost.NANO * tileRows * (sweepNanos() + writeNanos()) + boundary + taskSeconds();
    double held =
        layout.hasBands()
            ? Math.min(tileRows * losses, (double) BandSweep.MOST_PAGES * Results.PAGE_ROWS)
            : 0;
    double earlier = layout.earlierRows() * (losses > 1 ? 3 * losses : 1);
    double marks = sweep.marksPlaces() ? places / Long.SIZE : 0;
    return new Cost(
        tileRows,
        tile,
        Cost.TASK_BYTES + Long.BYTES * (words + held + earlier + marks) + message,
        message,
        tiles * (solvedShare * tile + (1 - solvedShare) * taskSeconds()),
        boundary / tile);
  }

  /** Whether a band's P-positions can wait for their task, or it is as thin as it can be. */
  boolean bandFits() {
    return !layout.hasBands()
        || tileRows * losses <= 0.8 * BandSweep.MOST_PAGES * Results.PAGE_ROWS
        || tileRows <= 256;
  }

  /** The other cores wait at the start and at the end, for about a tile in all. */
  double seconds(Cost cost, int waves, Machine machine) {
    double serial =
        layout.hasBands()
            ? Cost.NANO * rows * sweepNanos() + rows / tileRows * taskSeconds() / machine.cores()
            : Math.min(waves * cost.blockSeconds(), cost.cpuSeconds());
    return Math.max(serial, cost.cpuSeconds() / machine.cores())
        + (rows > tileRows ? cost.blockSeconds() / 2 : 0);
  }

  /** Even a block with no rows has a receipt. */
  private double taskSeconds() {
    return Cost.TASK_SECONDS + (1 << layout.keys().blockBits()) * 20 * Cost.MESSAGE_SECONDS;
  }

  double tableBytes() {
    double orders = CombinatoricsUtils.factorialDouble(problem.space().sortedColumns().length);
    double spread = (double) Math.min(layout.shape()[table.place()], 1 << 12) / Math.max(1, losses);
    return rows * losses / orders * (table.box().axes() + Guess.log2(spread + 1)) / Byte.SIZE;
  }
}
