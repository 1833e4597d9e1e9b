package dev.nimbus.family.graph;

import dev.nimbus.core.SplitMix;
import dev.nimbus.table.format.Ids;
import it.unimi.dsi.fastutil.HashCommon;

/** Finds ids in a list of distinct ones. A slot holds only an index, so that it stays in cache. */
public final class IdIndex {
  private final Ids ids;

  /** An index plus 1, or 0 where free. */
  private int[] slots = new int[0];

  public IdIndex(Ids ids) {
    this.ids = ids;
    rebuild();
  }

  private void rebuild() {
    slots = new int[HashCommon.arraySize(ids.size() + 1, 0.25f)];
    for (int index = 0; index < ids.size(); index++) {
      slots[slotOf(ids, index)] = index + 1;
    }
  }

  private int home(long key) {
    return (int) SplitMix.mix(key) & (slots.length - 1);
  }

  private int slotOf(Ids other, int index) {
    int slot = home(other.key(index));
    while (slots[slot] != 0 && !ids.same(slots[slot] - 1, other, index)) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }

  /** Where the list has each id of another list, once those that it lacked are added to its end. */
  public int[] findOrAdd(Ids other) {
    int[] found = new int[other.size()];
    long[] there = new long[found.length];
    // Most ids are in their first slot. Loops with no branch let the cache misses overlap.
    for (int index = 0; index < found.length; index++) {
      found[index] = slots[home(other.key(index))] - 1;
    }
    for (int index = 0; index < found.length && ids.size() > 0; index++) {
      there[index] = ids.key(Math.max(found[index], 0));
    }
    for (int index = 0; index < found.length; index++) {
      if (there[index] != other.key(index) || found[index] < 0 || ids.isText()) {
        found[index] = findOrAdd(other, index);
      }
    }
    return found;
  }

  private int findOrAdd(Ids other, int index) {
    int slot = slotOf(other, index);
    if (slots[slot] != 0) {
      return slots[slot] - 1;
    }
    ids.add(other, index);
    slots[slot] = ids.size();
    if (ids.size() > slots.length / 2) {
      rebuild();
    }
    return ids.size() - 1;
  }
}
