package dev.nimbus.engine.plain.options;

import dev.nimbus.core.Goal;
import dev.nimbus.core.ValueRows;
import dev.nimbus.core.Values;
import dev.nimbus.core.storage.PackedLongs;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** The values of a finished block, by offset: all of them, or the few that another block needs. */
public record BlockValues(PackedLongs[] columns, @Nullable Int2IntOpenHashMap slots)
    implements ValueRows {
  /** What one entry of the map costs, in words, with its share of free slots. */
  private static final int WORDS_AN_ENTRY = 3;

  public static BlockValues of(Values values) {
    return of(values.goal(), column -> PackedLongs.of(values.column(column)));
  }

  private static BlockValues of(Goal goal, IntFunction<PackedLongs> column) {
    PackedLongs[] columns = new PackedLongs[1 + goal.columns().size()];
    Arrays.setAll(columns, column);
    return new BlockValues(columns, null);
  }

  /** A view of arrays that are still being filled. */
  public static BlockValues over(Values values) {
    return of(values.goal(), column -> PackedLongs.over(values.column(column)));
  }

  public static BlockValues read(LongBuffer in, Goal goal) {
    return of(goal, column -> PackedLongs.read(in));
  }

  public void write(LongArrayList out) {
    Stream.of(columns).forEach(column -> column.write(out));
  }

  /** Drops all but the needed offsets, if that saves memory. */
  BlockValues keep(RoaringBitmap needed) {
    if (needed.getLongCardinality() * WORDS_AN_ENTRY >= columns[0].words().length) {
      return this;
    }
    int[] offsets = needed.toArray();
    Int2IntOpenHashMap slotOf =
        new Int2IntOpenHashMap(offsets, IntStream.range(0, offsets.length).toArray());
    // An offset that was not kept must fail, and not read as slot 0.
    slotOf.defaultReturnValue(Integer.MIN_VALUE);
    return new BlockValues(
        Stream.of(columns).map(column -> select(column, offsets)).toArray(PackedLongs[]::new),
        slotOf);
  }

  private static PackedLongs select(PackedLongs values, int[] offsets) {
    return PackedLongs.of(IntStream.of(offsets).mapToLong(values::get).toArray());
  }

  @Override
  public long get(int column, int offset) {
    return columns[column].get(slot(offset));
  }

  private int slot(int offset) {
    return slots == null ? offset : slots.get(offset);
  }
}
