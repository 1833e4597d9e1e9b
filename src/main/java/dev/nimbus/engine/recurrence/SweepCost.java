package dev.nimbus.engine.recurrence;

import dev.nimbus.core.space.Box;
import dev.nimbus.engine.model.Cost;
import dev.nimbus.engine.model.Machine;
import dev.nimbus.engine.model.Plan;
import dev.nimbus.engine.recurrence.derive.Listing;
import dev.nimbus.engine.recurrence.derive.Recurrence;
import dev.nimbus.engine.recurrence.derive.Sweep;
import dev.nimbus.engine.recurrence.tile.SweepTiles;
import java.util.stream.IntStream;

/** What the tiles of a sweep take, in the units of {@link Cost}. */
record SweepCost(Plan plan, SweepTiles tiles, Compilation compilation, boolean inBands) {
  /** To test an option of a move that is not linear, and to find it out of the cache. */
  private static final double CHECK_NANOS = 6;

  private Sweep sweep() {
    return tiles.sweep();
  }

  /** The options that are read for a position, whether for a set or not. */
  private double reads() {
    return compilation.loopedOptions() + sweep().listings().mapToDouble(Listing::options).sum();
  }

  private int measures() {
    return plan.problem().remoteness() ? 2 : 1;
  }

  /** A line holds few words if it is short, or if values are small. */
  private double words(Recurrence recurrence) {
    Box box = sweep().order().box();
    double length =
        IntStream.range(0, box.axes())
            .filter(axis -> recurrence.step()[axis] != 0)
            .mapToDouble(axis -> (double) box.side(axis) / Math.abs(recurrence.step()[axis]))
            .min()
            .orElseThrow();
    double values = plan.problem().pOnly() ? 0 : compilation.guess().greatestValue();
    // The full words at the start of a set are not kept.
    return 1 + Math.min(values / 128, recurrence.gathered().isEmpty() ? length : values);
  }

  private double solveNanos() {
    double sets =
        sweep().recurrences().stream()
            .mapToDouble(
                each -> (each.isWindow() ? 15 : 8) + each.gathered().size() * (5 + words(each)))
            .sum();
    return measures()
        * (5 + sets + Cost.OPTION_NANOS * reads() + CHECK_NANOS * compilation.loopedOptions());
  }

  Cost cost() {
    Box tile = tiles.tiling().tile(0);
    double cells = tile.volume().doubleValue();
    double held = 0;
    double crossing = 0;
    for (Recurrence recurrence : sweep().recurrences()) {
      double staying = 1;
      double uncut = 1;
      for (int axis = 0; axis < tile.axes(); axis++) {
        double onward = Math.max(0, tile.side(axis) - Math.abs(recurrence.step()[axis]));
        staying *= onward;
        uncut *= tile.side(axis) < tiles.tiling().box().side(axis) ? onward : tile.side(axis);
      }
      double bytes = 64 + 8 * words(recurrence);
      held += (cells - staying) * bytes;
      crossing += (cells - uncut) * bytes;
    }
    boolean isNear = tiles.inputs(0).isPresent();
    double all = sweep().order().box().volume().doubleValue();
    double values = Math.min(all, cells * (isNear ? 1.5 : 2 + reads()));
    double messages = crossing + measures() * cells * (isNear && !inBands ? 0.5 : 2);
    double bytes =
        Cost.TASK_BYTES
            + measures() * (4 * values + 4 * tiles.grid().pages())
            + held
            + 2 * crossing;
    double boundary =
        Cost.NANO * (messages + held / 2 + values - cells)
            + Cost.MESSAGE_SECONDS * values / tiles.grid().cells();
    double each = Cost.NANO * (solveNanos() + (inBands ? 0 : Cost.COPY_NANOS)) + boundary / cells;
    double positions = (double) plan.problem().space().size();
    if (compilation.isMirrored()) {
      // A task also writes its block's image, and those on the diagonal are half empty.
      positions /= 2;
      each += Cost.NANO * Cost.COPY_NANOS;
      bytes += 4 * measures() * cells;
    }
    double writing = inBands ? Cost.NANO * (Cost.COPY_NANOS + 3) * positions : 0;
    return new Cost(
        plan.tiling().largestBlock(),
        Math.min(cells, positions) * each + Cost.TASK_SECONDS,
        bytes,
        messages,
        positions * each + writing + plan.partition().blocks() * Cost.TASK_SECONDS,
        boundary / cells / each);
  }

  /** The bands follow each other, and the rows of the last are written after it. */
  double secondsInBands(Cost cost, Machine machine) {
    double bands =
        Cost.NANO * solveNanos() * plan.problem().space().size() / (1 - cost.boundaryShare());
    return Math.max(bands, cost.cpuSeconds() / machine.cores())
        + cost.blockSeconds()
        + plan.partition().waves() * Cost.WAVE_SECONDS;
  }
}
