package dev.nimbus.family.graph.space;

import dev.nimbus.core.SplitMix;
import dev.nimbus.table.format.Ids;
import it.unimi.dsi.fastutil.HashCommon;

/**
 * Finds ids in a list of distinct ones. A slot is one int, so that it stays in cache: an index, and
 * in the bits that are left a part of the id's hash, which spares reading most other ids.
 */
public final class IdIndex {
  /** The slots and ids that so many look-ups read stay in the cache. */
  public static final int AHEAD = 256;

  private final Ids ids;
  private final int[] hashes = new int[AHEAD];
  private final long[] there = new long[AHEAD];

  /** An index plus 1 below the mask and a tag above it, or 0 where free. */
  private int[] slots = new int[0];

  private int mask;

  public IdIndex(Ids ids) {
    this(ids, 0);
  }

  /** With room for so many ids. */
  public IdIndex(Ids ids, int expected) {
    this.ids = ids;
    rebuild(Math.max(ids.size(), expected));
  }

  private void rebuild(int room) {
    slots = new int[HashCommon.arraySize(room + 1, 0.4f)];
    mask = slots.length - 1;
    for (int index = 0; index < ids.size(); index++) {
      int hash = hash(ids.key(index));
      int slot = hash & mask;
      while (slots[slot] != 0) {
        slot = (slot + 1) & mask;
      }
      slots[slot] = (hash & ~mask) | (index + 1);
    }
  }

  private static int hash(long key) {
    return (int) SplitMix.mix(key);
  }

  /** Where the list has each id of another list, once those that it lacked are added to its end. */
  public int[] findOrAdd(Ids other) {
    int[] found = new int[other.size()];
    findOrAdd(other, 0, found.length, found);
    return found;
  }

  /** The same for a range, whose answers go to the same places of {@code found}. */
  public void findOrAdd(Ids other, int from, int to, int[] found) {
    for (int first = from; first < to; first += AHEAD) {
      int count = Math.min(AHEAD, to - first);
      guess(other.keys(), first, count, found);
      for (int i = 0; i < count; i++) {
        if (there[i] != other.key(first + i) || found[first + i] < 0 || ids.isText()) {
          found[first + i] = findOrAdd(other, first + i, hashes[i]);
        }
      }
    }
  }

  /** Most ids are in their first two slots. Loops with no branch let the cache misses overlap. */
  private void guess(long[] keys, int from, int count, int[] found) {
    for (int i = 0; i < count; i++) {
      hashes[i] = hash(keys[from + i]);
    }
    for (int i = 0; i < count; i++) {
      found[from + i] = slots[hashes[i] & mask];
    }
    int bits = Integer.bitCount(mask);
    for (int i = 0; i < count; i++) {
      int first = found[from + i];
      int second = slots[(hashes[i] + 1) & mask];
      int takesFirst = (((first ^ hashes[i]) >>> bits) - 1) >> 31;
      int takesSecond = ((((second ^ hashes[i]) >>> bits) - 1) >> 31) & ~takesFirst;
      found[from + i] = (((first & takesFirst) | (second & takesSecond)) & mask) - 1;
    }
    long[] known = ids.keys();
    for (int i = 0; i < count && known.length > 0; i++) {
      there[i] = known[Math.max(found[from + i], 0)];
    }
  }

  private int findOrAdd(Ids other, int index, int hash) {
    int slot = hash & mask;
    for (; slots[slot] != 0; slot = (slot + 1) & mask) {
      int at = (slots[slot] & mask) - 1;
      if (((slots[slot] ^ hash) & ~mask) == 0 && ids.same(at, other, index)) {
        return at;
      }
    }
    ids.add(other, index);
    slots[slot] = (hash & ~mask) | ids.size();
    if (ids.size() > slots.length / 2) {
      rebuild(ids.size());
    }
    return ids.size() - 1;
  }
}
