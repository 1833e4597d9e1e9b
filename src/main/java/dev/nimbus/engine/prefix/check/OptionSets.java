package dev.nimbus.engine.prefix.check;

import dev.nimbus.core.Measure;
import dev.nimbus.engine.prefix.walk.Entries;
import dev.nimbus.engine.prefix.walk.StretchFold;
import java.util.Arrays;
import org.apache.commons.lang3.ArrayUtils;

/**
 * Derives entries by their definitions, from the set of the entries of a position's options. The
 * sets lie in planes, each with 64 possible entries of every slot.
 */
public final class OptionSets implements StretchFold {
  private final Entries entries;
  private final Measure measure;
  private final boolean misere;
  private final int slots;
  private long[][] planes;

  public OptionSets(Entries entries, Measure measure, boolean misere, int slots) {
    this.entries = entries;
    this.measure = measure;
    this.misere = misere;
    // The last is for the options that last along a row.
    this.slots = slots + 1;
    planes = new long[1][this.slots];
  }

  @Override
  public void clear(int slot, int count) {
    for (long[] plane : planes) {
      Arrays.fill(plane, slot, slot + count, 0);
    }
  }

  @Override
  public void add(int slot, int count, long base, long[] terms, int from, int to) {
    long[] first = planes[0];
    for (int i = 0; i < count; i++) {
      long small = 0;
      for (int term = from; term < to; term++) {
        int entry = entries.get(base + terms[term] + i);
        if (entry < Long.SIZE) {
          small |= 1L << entry;
        } else {
          plane(entry / Long.SIZE)[slot + i] |= 1L << entry;
        }
      }
      first[slot + i] |= small;
    }
  }

  private long[] plane(int number) {
    while (planes.length <= number) {
      planes = ArrayUtils.add(planes, new long[slots]);
    }
    return planes[number];
  }

  @Override
  public void merge(int slot, int count, int source) {
    for (long[] plane : planes) {
      for (int i = 0; i < count; i++) {
        plane[slot + i] |= plane[source + i];
      }
    }
  }

  @Override
  public void conclude(int slot, int count, long index, long[] options, int known, int ways) {
    if (ways > 0) {
      clear(slots - 1, 1);
    }
    for (int i = 0; i < count; i++) {
      if (ways > 0) {
        add(slots - 1, 1, 0, options, i == 0 ? 0 : known + (i - 1) * ways, known + i * ways);
        merge(slot + i, 1, slots - 1);
      }
      entries.set(index + i, measure == Measure.REMOTENESS ? plies(slot + i) : value(slot + i));
    }
  }

  private int value(int slot) {
    if (misere && longest(slot) < 0) {
      return 1;
    }
    if (measure == Measure.OUTCOME) {
      return (int) planes[0][slot] & 1;
    }
    int absent = 0;
    for (int plane = 0; plane < planes.length && absent == plane * Long.SIZE; plane++) {
      absent += Long.numberOfTrailingZeros(~planes[plane][slot]);
    }
    return absent;
  }

  /** Who moves last wins, so an option loses if it ends after an even number; in misere, an odd. */
  private int plies(int slot) {
    for (int plane = 0; plane < planes.length; plane++) {
      long losing = planes[plane][slot] & 0x5555555555555555L << (misere ? 1 : 0);
      if (losing != 0) {
        return 1 + plane * Long.SIZE + Long.numberOfTrailingZeros(losing);
      }
    }
    return 1 + longest(slot);
  }

  private int longest(int slot) {
    for (int plane = planes.length - 1; plane >= 0; plane--) {
      if (planes[plane][slot] != 0) {
        return (plane + 1) * Long.SIZE - 1 - Long.numberOfLeadingZeros(planes[plane][slot]);
      }
    }
    return -1;
  }
}
