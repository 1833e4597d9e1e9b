package dev.nimbus.engine.plain;

import dev.nimbus.core.Values;
import dev.nimbus.engine.model.KnownValues;
import dev.nimbus.engine.model.Problem;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.BitSet;

/** Reads what a finished table with smaller bounds has of the positions that are to be solved. */
public final class SmallerTable {
  private static final int BATCH = 1 << 18;

  /** Some positions, by number. */
  public interface Positions {
    void positionAt(int number, long[] position);
  }

  private SmallerTable() {}

  /** How many it has, or 0 if there is none. */
  public static long positions(Problem problem) {
    return problem.known().map(smaller -> smaller.space().size()).orElse(0L);
  }

  /** Fills the rows where the problem's smaller table has a position, and returns those places. */
  public static BitSet copy(Problem problem, Positions positions, Values values) {
    BitSet known = new BitSet();
    KnownValues smaller = problem.known().orElse(null);
    long[] position = new long[problem.space().box().axes()];
    LongArrayList batch = new LongArrayList();
    for (int first = 0; smaller != null && first < values.rows(); first += BATCH) {
      batch.clear();
      for (int number = first; number < Math.min(first + BATCH, values.rows()); number++) {
        positions.positionAt(number, position);
        if (smaller.space().contains(position)) {
          known.set(number);
          batch.addElements(batch.size(), position);
        }
      }
      Values found = smaller.find(batch);
      for (int at = 0, number = first - 1; at < found.rows(); at++) {
        number = known.nextSetBit(number + 1);
        values.set(number, found, at);
      }
    }
    return known;
  }
}
