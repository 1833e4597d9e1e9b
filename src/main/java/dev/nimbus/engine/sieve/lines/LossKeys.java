package dev.nimbus.engine.sieve.lines;

import dev.nimbus.core.Cancellation;
import dev.nimbus.table.format.Ids;
import dev.nimbus.table.format.Part;
import dev.nimbus.table.format.Results;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.stream.Stream;

/**
 * Gathers the P-positions of a tile as keys, and later hands them on in pages that each belong to
 * one block.
 */
public final class LossKeys {
  static final int STRIPS = 8;

  private final KeyLayout layout;
  private final long[] corner;
  private final int mostHeld;
  private final Results overflow;
  private final Queue<long[]> spare;
  private final List<long[]> held = new ArrayList<>();
  private final long[][] strips = new long[STRIPS][Long.SIZE];
  private final int[] stripSizes = new int[STRIPS];
  private int strip;
  private long[] keys;
  private int size;
  private boolean isWhole = true;

  /** For each block, the keys that wait for their page to fill. */
  private final long[][] pages;

  private final int[] sizes;
  private final long[][] columns;

  /**
   * Once it holds more than so many pages of keys, it hands them on early.
   *
   * @param spare arrays that it takes, and gives back when it is done with them
   */
  public LossKeys(
      KeyLayout layout, long[] corner, int mostHeld, Results overflow, Queue<long[]> spare) {
    this.layout = layout;
    this.corner = corner;
    this.mostHeld = mostHeld;
    this.overflow = overflow;
    this.spare = spare;
    keys = page();
    pages = new long[1 << layout.blockBits()][0];
    sizes = new int[pages.length];
    columns = new long[corner.length][0];
  }

  private long[] page() {
    long[] page = spare.poll();
    return page == null ? new long[Results.PAGE_ROWS] : page;
  }

  /** Takes what {@link KeyLayout#of} gives. */
  public void add(long key) {
    keys[size] = key;
    if (++size == keys.length) {
      makeRoom();
    }
  }

  private void makeRoom() {
    if (strip == 0) {
      turnPage();
    } else {
      keys = Arrays.copyOf(keys, 2 * size);
    }
  }

  /** The keys of a strip come after those of all strips before it, whenever they are added. */
  void turnTo(int next) {
    strips[strip] = keys;
    stripSizes[strip] = size;
    strip = next;
    keys = strips[next];
    size = stripSizes[next];
  }

  /** Ends the strips, so that what is added next comes after them all. */
  void joinStrips() {
    turnTo(0);
    for (int other = 1; other < STRIPS; other++) {
      for (int done = 0, count; done < stripSizes[other]; done += count) {
        count = Math.min(stripSizes[other] - done, keys.length - size);
        System.arraycopy(strips[other], done, keys, size, count);
        size += count;
        if (size == keys.length) {
          turnPage();
        }
      }
      stripSizes[other] = 0;
    }
  }

  private void turnPage() {
    held.add(keys);
    if (held.size() > mostHeld) {
      isWhole = false;
      handOn(overflow);
    }
    keys = page();
    size = 0;
  }

  /** Whether it has handed on nothing so far. */
  public boolean isWhole() {
    return isWhole;
  }

  private void handOn(Results results) {
    held.forEach(page -> sort(page, page.length, results));
    held.clear();
  }

  /** Hands on all that it holds. */
  public void finish(Results results) {
    handOn(results);
    sort(keys, size, results);
    for (int block = 0; block < pages.length; block++) {
      write(pages[block], sizes[block], results);
    }
  }

  private void sort(long[] some, int count, Results results) {
    if (pages.length == 1) {
      write(some, count, results);
    } else {
      deal(some, count, results);
    }
    spare.add(some);
  }

  private void deal(long[] some, int count, Results results) {
    long base = layout.of(corner);
    int start = layout.blockStart();
    for (int next = deal(some, 0, count, base, start);
        next < count;
        next = deal(some, next, count, base, start)) {
      makeRoom((int) ((some[next] - base) >>> start) & (pages.length - 1), results);
    }
  }

  /**
   * Stops at the first key whose page is full. With no call in it, the loop keeps its arrays at
   * hand.
   */
  private int deal(long[] some, int from, int to, long base, int start) {
    for (int i = from; i < to; i++) {
      int block = (int) ((some[i] - base) >>> start) & (pages.length - 1);
      long[] page = pages[block];
      int at = sizes[block];
      if (at == page.length) {
        return i;
      }
      page[at] = some[i];
      sizes[block] = at + 1;
    }
    return to;
  }

  private void makeRoom(int block, Results results) {
    if (sizes[block] == Results.PAGE_ROWS) {
      write(pages[block], sizes[block], results);
      sizes[block] = 0;
    } else {
      pages[block] =
          Arrays.copyOf(
              pages[block], Math.min(Math.max(Long.SIZE, 32 * sizes[block]), Results.PAGE_ROWS));
    }
  }

  private void write(long[] some, int count, Results results) {
    Cancellation.check();
    if (count > 0 && results != Results.DISCARDED) {
      for (int heap = 0; heap < columns.length; heap++) {
        columns[heap] = LongArrays.ensureCapacity(columns[heap], count, 0);
        layout.unpack(some, count, heap, corner, columns[heap]);
      }
      results.rows(
          Part.P_POSITIONS,
          Stream.of(columns).map(column -> Ids.ofNumbers(column, count)).toList());
    }
  }
}
