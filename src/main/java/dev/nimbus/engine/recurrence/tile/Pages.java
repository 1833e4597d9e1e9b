package dev.nimbus.engine.recurrence.tile;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.lang.ref.SoftReference;
import java.nio.LongBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The values that one task writes and reads. A page of an earlier tile is fetched when it is first
 * needed, so a task holds only what its options touch, however large the table is.
 */
public final class Pages implements AutoCloseable {
  /** Fresh memory costs more to touch than its values do to compute. */
  private static final ThreadLocal<SoftReference<Deque<int[]>>> SPARE =
      ThreadLocal.withInitial(() -> new SoftReference<>(null));

  private final PageGrid grid;
  private final IntFunction<LongBuffer> earlier;
  private final int[] @Nullable [] held;
  private final Deque<int[]> spare =
      Objects.requireNonNullElseGet(SPARE.get().get(), ArrayDeque::new);
  private final IntArrayList written = new IntArrayList();

  /** {@code earlier} gives a page as {@link #pack} left it. */
  Pages(PageGrid grid, IntFunction<LongBuffer> earlier) {
    this.grid = grid;
    this.earlier = earlier;
    held = new int[(int) grid.pages()][];
  }

  public PageGrid grid() {
    return grid;
  }

  public int[] page(int number) {
    int[] page = held[number];
    return page == null ? fetch(number) : page;
  }

  public int get(long[] point) {
    return page(grid.pageOf(point))[grid.offsetOf(point)];
  }

  /** The page of a point that this task solves. */
  int[] toWrite(long[] point) {
    int number = grid.pageOf(point);
    int[] page = held[number];
    if (page == null) {
      page = allocate(number);
      // Points outside the table are packed too.
      Arrays.fill(page, 0);
      written.add(number);
    }
    return page;
  }

  int[] written() {
    return written.toIntArray();
  }

  private int[] allocate(int number) {
    int[] page = spare.poll();
    page = page != null && page.length == grid.cells() ? page : new int[grid.cells()];
    held[number] = page;
    return page;
  }

  /** In as few bits a value as hold them all, if that is a power of two. */
  void pack(int number, LongArrayList out) {
    int[] page = page(number);
    int any = 0;
    for (int value : page) {
      any |= value;
    }
    int bits =
        any >>> Byte.SIZE == 0 ? Byte.SIZE : any >>> Short.SIZE == 0 ? Short.SIZE : Integer.SIZE;
    int length = (page.length * bits + Long.SIZE - 1) / Long.SIZE;
    out.clear();
    out.size(length + 1);
    long[] words = out.elements();
    words[length] = bits;
    // Each word takes a value from each stretch of the page, so that these loops are plain.
    for (int from = 0, shift = 0; from < page.length; from += length, shift += bits) {
      for (int i = 0, count = Math.min(length, page.length - from); i < count; i++) {
        words[i] |= (long) page[from + i] << shift;
      }
    }
  }

  private int[] fetch(int number) {
    LongBuffer words = earlier.apply(number);
    int[] page = allocate(number);
    int length = words.limit() - 1;
    int bits = (int) words.get(length);
    int mask = -1 >>> -bits;
    for (int from = 0, shift = 0; from < page.length; from += length, shift += bits) {
      for (int i = 0, count = Math.min(length, page.length - from); i < count; i++) {
        page[from + i] = (int) (words.get(i) >>> shift) & mask;
      }
    }
    return page;
  }

  /** Leaves its arrays to this thread's next task. */
  @Override
  public void close() {
    Stream.of(held).filter(Objects::nonNull).forEach(spare::add);
    SPARE.set(new SoftReference<>(spare));
  }
}
