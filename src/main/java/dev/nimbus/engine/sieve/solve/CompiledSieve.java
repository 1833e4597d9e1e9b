package dev.nimbus.engine.sieve.solve;

import dev.nimbus.engine.sieve.lines.BitLines;
import dev.nimbus.engine.sieve.lines.EarlierRows;
import dev.nimbus.engine.sieve.lines.LossKeys;
import dev.nimbus.engine.sieve.lines.RowMarks;
import dev.nimbus.engine.sieve.lines.RowSieve;
import dev.nimbus.engine.sieve.lines.SieveLines;
import java.util.Arrays;

/** What a kernel that {@link SieveSource} writes has ready. */
public abstract class CompiledSieve implements RowSieve {
  /** The places of the P-positions of the row at hand. */
  protected long[] found = new long[2];

  public static RowSieve of(SieveLines lines, boolean misere, LossKeys losses) {
    CompiledSieve kernel =
        new SieveSource(lines, misere)
            .write()
            .compile(
                CompiledSieve.class,
                SieveLines.class,
                BitLines.class,
                EarlierRows.class,
                RowMarks.class,
                LossKeys.class,
                FirstOpenPlaces.class);
    kernel.start(lines, losses);
    return kernel;
  }

  protected abstract void start(SieveLines lines, LossKeys losses);

  protected final void keep(int index, long place) {
    if (index == found.length) {
      found = Arrays.copyOf(found, 2 * index);
    }
    found[index] = place;
  }
}
