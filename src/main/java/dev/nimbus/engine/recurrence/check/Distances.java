package dev.nimbus.engine.recurrence.check;

import it.unimi.dsi.fastutil.ints.Int2IntAVLTreeMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.LongBuffer;

/** The remoteness of the options that a line has: the least and the greatest of each parity. */
final class Distances extends CheckedLine {
  /** For each parity, with their counts. Unless they can leave, only the two extremes stay. */
  private final Int2IntAVLTreeMap[] counts = {new Int2IntAVLTreeMap(), new Int2IntAVLTreeMap()};

  private final boolean keepsAll;

  Distances(boolean keepsAll) {
    this.keepsAll = keepsAll;
  }

  void add(int remoteness) {
    Int2IntAVLTreeMap alike = counts[remoteness & 1];
    if (keepsAll || alike.size() < 2) {
      alike.addTo(remoteness, 1);
    } else if (remoteness < alike.firstIntKey() || remoteness > alike.lastIntKey()) {
      alike.remove(remoteness < alike.firstIntKey() ? alike.firstIntKey() : alike.lastIntKey());
      alike.put(remoteness, 1);
    }
  }

  void remove(int remoteness) {
    if (counts[remoteness & 1].addTo(remoteness, -1) == 1) {
      counts[remoteness & 1].remove(remoteness);
    }
  }

  /** Adds those that could be the best option. */
  void extremes(IntArrayList out) {
    for (Int2IntAVLTreeMap alike : counts) {
      if (!alike.isEmpty()) {
        out.add(alike.firstIntKey());
        out.add(alike.lastIntKey());
      }
    }
  }

  @Override
  public void write(LongArrayList message) {
    super.write(message);
    for (Int2IntAVLTreeMap alike : counts) {
      writeCounts(alike, message);
    }
  }

  @Override
  public void read(LongBuffer message) {
    super.read(message);
    for (Int2IntAVLTreeMap alike : counts) {
      readCounts(message, alike);
    }
  }
}
