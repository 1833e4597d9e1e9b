package dev.nimbus.engine.plain;

import dev.nimbus.engine.model.KnownValues;
import dev.nimbus.engine.model.Problem;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.BitSet;
import java.util.PrimitiveIterator;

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

  /**
   * Fills the arrays where the problem's smaller table has a position, and returns those places.
   */
  public static BitSet copy(
      Problem problem, Positions positions, long[] grundy, long[] remoteness) {
    BitSet known = new BitSet();
    KnownValues smaller = problem.known().orElse(null);
    long[] position = new long[problem.space().box().axes()];
    LongArrayList batch = new LongArrayList();
    for (int first = 0; smaller != null && first < grundy.length; first += BATCH) {
      batch.clear();
      for (int number = first; number < Math.min(first + BATCH, grundy.length); number++) {
        positions.positionAt(number, position);
        if (smaller.space().contains(position)) {
          known.set(number);
          batch.addElements(batch.size(), position);
        }
      }
      PrimitiveIterator.OfInt numbers = known.get(first, first + BATCH).stream().iterator();
      int base = first;
      smaller.find(
          batch,
          (index, value, plies) -> {
            int number = base + numbers.nextInt();
            grundy[number] = value;
            if (remoteness.length > 0) {
              remoteness[number] = plies;
            }
          });
    }
    return known;
  }
}
