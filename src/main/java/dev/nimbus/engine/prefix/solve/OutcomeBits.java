package dev.nimbus.engine.prefix.solve;

import dev.nimbus.core.Bits;
import dev.nimbus.engine.prefix.walk.Entries;
import dev.nimbus.engine.prefix.walk.StretchFold;

/**
 * A slot is one bit, which is set once the position has an option that loses. An entry is 1 for a
 * win. So 64 positions take an option in one step.
 */
public final class OutcomeBits implements StretchFold {
  private final long[] wins;
  private final long[] won;

  /** Which slots have an option at all. Only misere play asks, and otherwise it is empty. */
  private final long[] movable;

  public OutcomeBits(Entries entries, boolean misere, int slots) {
    wins = entries.words();
    won = new long[slots / Long.SIZE + 2];
    movable = new long[misere ? won.length : 0];
  }

  @Override
  public void clear(int slot, int count) {
    clear(won, slot, count);
    if (movable.length > 0) {
      clear(movable, slot, count);
    }
  }

  private static void clear(long[] bits, int slot, int count) {
    for (int done = 0; done < count; done += Long.SIZE) {
      int from = slot + done;
      bits[from >>> 6] &= ~(Bits.lowest(count - done) << from);
      bits[(from >>> 6) + 1] &= ~(Bits.lowest(count - done) >>> 1 >>> ~from);
    }
  }

  @Override
  public void add(int slot, int count, long base, long[] terms, int from, int to) {
    for (int done = 0; done < count; done += Long.SIZE) {
      long allWin = -1;
      for (int term = from; term < to; term++) {
        allWin &= Bits.word(wins, base + done + terms[term]);
      }
      Bits.or(won, slot + done, ~allWin & Bits.lowest(count - done));
      if (movable.length > 0 && from < to) {
        Bits.or(movable, slot + done, Bits.lowest(count - done));
      }
    }
  }

  @Override
  public void merge(int slot, int count, int source) {
    for (int done = 0; done < count; done += Long.SIZE) {
      Bits.or(won, slot + done, Bits.word(won, source + done) & Bits.lowest(count - done));
      if (movable.length > 0) {
        Bits.or(
            movable, slot + done, Bits.word(movable, source + done) & Bits.lowest(count - done));
      }
    }
  }

  @Override
  public void conclude(int slot, int count, long index, long[] options, int known, int ways) {
    int from = 0;
    for (int next = 0; ways > 0 && from < count; from++) {
      if (hasLoss(options, next, known + from * ways)) {
        for (; from < count; from += Long.SIZE) {
          Bits.or(wins, index + from, Bits.lowest(count - from));
        }
        return;
      }
      next = known + from * ways;
      if (movable.length > 0 && next > 0) {
        Bits.or(movable, slot + from, 1);
      }
      conclude(slot + from, 1, index + from);
    }
    conclude(slot + from, count - from, index + from);
  }

  private boolean hasLoss(long[] options, int from, int to) {
    long allWin = 1;
    for (int at = from; at < to; at++) {
      allWin &= wins[(int) (options[at] >>> 6)] >>> options[at];
    }
    return allWin == 0;
  }

  private void conclude(int slot, int count, long index) {
    for (int done = 0; done < count; done += Long.SIZE) {
      long terminal = movable.length > 0 ? ~Bits.word(movable, slot + done) : 0;
      Bits.or(
          wins, index + done, (Bits.word(won, slot + done) | terminal) & Bits.lowest(count - done));
    }
  }
}
