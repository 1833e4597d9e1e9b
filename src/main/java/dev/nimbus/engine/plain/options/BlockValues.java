package dev.nimbus.engine.plain.options;

import dev.nimbus.core.PackedLongs;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.LongBuffer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** The values of a finished block, by offset: all of them, or the few that another block needs. */
public record BlockValues(
    PackedLongs grundy, PackedLongs remoteness, @Nullable Int2IntOpenHashMap slots) {
  /** What one entry of the map costs, in words, with its share of free slots. */
  private static final int WORDS_AN_ENTRY = 3;

  /** {@code remoteness} is empty unless it was asked for. */
  public static BlockValues of(long[] grundy, long[] remoteness) {
    return new BlockValues(PackedLongs.of(grundy), PackedLongs.of(remoteness), null);
  }

  /** A view of arrays that are still being filled. */
  public static BlockValues over(long[] grundy, long[] remoteness) {
    return new BlockValues(PackedLongs.over(grundy), PackedLongs.over(remoteness), null);
  }

  public static BlockValues read(LongBuffer in) {
    PackedLongs grundy = PackedLongs.read(in);
    return new BlockValues(grundy, PackedLongs.read(in), null);
  }

  public void write(LongArrayList out) {
    grundy.write(out);
    remoteness.write(out);
  }

  /** Drops all but the needed offsets, if that saves memory. */
  BlockValues keep(RoaringBitmap needed) {
    if (needed.getLongCardinality() * WORDS_AN_ENTRY >= grundy.words().length) {
      return this;
    }
    int[] offsets = needed.toArray();
    Int2IntOpenHashMap slotOf =
        new Int2IntOpenHashMap(offsets, IntStream.range(0, offsets.length).toArray());
    // An offset that was not kept must fail, and not read as slot 0.
    slotOf.defaultReturnValue(Integer.MIN_VALUE);
    return new BlockValues(select(grundy, offsets), select(remoteness, offsets), slotOf);
  }

  private static PackedLongs select(PackedLongs values, int[] offsets) {
    return values.words().length == 0
        ? values
        : PackedLongs.of(IntStream.of(offsets).mapToLong(values::get).toArray());
  }

  public long grundy(int offset) {
    return grundy.get(slot(offset));
  }

  /** 0 unless it was asked for. */
  public long remoteness(int offset) {
    return remoteness.words().length == 0 ? 0 : remoteness.get(slot(offset));
  }

  private int slot(int offset) {
    return slots == null ? offset : slots.get(offset);
  }
}
