package dev.nimbus.engine.recurrence.solve;

import static java.util.Objects.requireNonNull;

import dev.nimbus.core.Measure;
import dev.nimbus.core.arithmetic.Mistake;
import dev.nimbus.core.arithmetic.Whole;
import dev.nimbus.engine.recurrence.derive.Recurrence;
import dev.nimbus.engine.recurrence.derive.Sweep;
import dev.nimbus.engine.recurrence.tile.LineState;
import dev.nimbus.engine.recurrence.tile.Lines;
import dev.nimbus.engine.recurrence.tile.Pages;
import dev.nimbus.engine.recurrence.tile.Pass;
import dev.nimbus.engine.recurrence.tile.RowSolver;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What a kernel that {@link KernelSource} writes has ready. It is for one tile, and one thread. */
public abstract class CompiledKernel implements RowSolver {
  /** For each value, the last position that listed an option with it. */
  private int[] listedAt = new int[1 << 8];

  private int position = 1;
  private int lastWithOption;
  private int best = BestOption.NO_OPTION;
  private @Nullable Sweep sweep;
  private boolean findsRemoteness;

  public static RowSolver of(Sweep sweep, Pass pass, Pages pages, Lines lines) {
    CompiledKernel kernel =
        new KernelSource(sweep, pass, pages.grid(), lines)
            .write()
            .compile(
                CompiledKernel.class,
                Pages.class,
                Lines.class,
                LineState.class,
                ValueSet.class,
                ValueWindow.class,
                BestOption.class,
                BestOptionWindow.class,
                Whole.class,
                Mistake.class);
    kernel.sweep = sweep;
    kernel.findsRemoteness = pass.measure() == Measure.REMOTENESS;
    kernel.start(pages, lines);
    return kernel;
  }

  protected abstract void start(Pages pages, Lines lines);

  @Override
  public final LineState newLine(Recurrence recurrence) {
    if (findsRemoteness) {
      return recurrence.isWindow() ? new BestOptionWindow() : new BestOption();
    }
    return recurrence.isWindow() ? new ValueWindow() : new ValueSet();
  }

  protected final void listValue(int value) {
    if (value >= listedAt.length) {
      listedAt = Arrays.copyOf(listedAt, value + value / 2);
    }
    listedAt[value] = position;
    lastWithOption = position;
  }

  protected final boolean isListed(int value) {
    return value < listedAt.length && listedAt[value] == position;
  }

  protected final boolean listedAny() {
    return lastWithOption == position;
  }

  /** The bit of a value, if it is in this word; found with no branch. */
  protected static long bitIn(int word, int value) {
    return ((value >>> 6 ^ word) - 1L) >>> 63 << value;
  }

  protected final void forgetListed() {
    position++;
  }

  protected final void listPreference(int preference) {
    best = Math.min(best, preference);
  }

  protected final int takeBest() {
    int taken = best;
    best = BestOption.NO_OPTION;
    return taken;
  }

  /** For a position at which a move that was not shown to be sound has gone wrong. */
  protected final RuntimeException broken(long[] point) {
    return requireNonNull(sweep).brokenAt(point);
  }
}
