package dev.nimbus.core.space;

import dev.nimbus.core.Failure;
import java.io.Serializable;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The positions that a table covers. No move leads out of it. */
public interface Space extends Serializable {
  /** The refusal of a game that has so many positions. */
  static Failure uncountable(String spec, String positions) {
    return Failure.refused(spec + " has " + positions + " positions, more than 64 bits can count");
  }

  /** The names of the position columns. */
  default List<String> columns() {
    return numberedHeaps(box().axes());
  }

  static List<String> numberedHeaps(int count) {
    return IntStream.range(0, count).mapToObj(heap -> "h" + heap).toList();
  }

  /** Whether each column is a size, and so can be the axis of a picture. */
  default boolean isOfSizes() {
    return false;
  }

  /** The bounds of each column. */
  Box box();

  long size();

  /**
   * The exact {@link #size}. Only a table of P-positions can have more than a long counts, and its
   * size is then the greatest long.
   */
  default BigInteger count() {
    return BigInteger.valueOf(size());
  }

  /** The space in tiles of this shape. */
  Tiling tiling(long[] shape);

  /** The shapes that tiles could have, from one tile down to the smallest. */
  List<long[]> shapes();

  /** The same for tiles that need not depend on each other in any order. */
  default List<long[]> shapesInAnyOrder() {
    return shapes();
  }

  /** A new one, unless the positions are too many. */
  default Optional<Numbering> numbering() {
    return BlockNumbering.of(this, shapes().get(0), Numbering.Drift.UNKNOWN);
  }

  /** How many of its positions a tile holds. */
  default long positionsIn(Tiling tiling, long tile) {
    return tiling.block(tile).size();
  }

  /** Whether the table has a row for exactly this position. */
  boolean contains(long[] position);

  /** What a position must be, for one that is not in the space. */
  default String limits() {
    return "the table has no such position";
  }

  /** The largest value of a column that may follow the earlier columns of a position. */
  default long most(long[] position, int column) {
    return box().high()[column];
  }

  /** The equivalent position that the table stores: the argument itself, or else the buffer. */
  default long[] stored(long[] position, long[] buffer) {
    return position;
  }

  /** The columns that the table keeps in ascending order. */
  default int[] sortedColumns() {
    return new int[0];
  }

  /** Whether some heaps within its bounds are no position, in any order. */
  default boolean hasGaps() {
    return false;
  }

  /** The same positions, with those that the table stores in another order. */
  default Space unsorted() {
    return this;
  }

  /** How a move goes against the order of the waves, if it does. */
  @Nullable String ascent(long[] from, long[] to);

  /** A stored position; each has a chance. */
  long[] sample(SplittableRandom random);

  /** A position nearer to the end of play, which is likely to have fewer options. */
  default long[] halved(long[] position) {
    long[] low = box().low();
    long[] half = new long[position.length];
    Arrays.setAll(half, column -> low[column] + (position[column] - low[column]) / 2);
    return half;
  }

  /** Reads a position, and refuses one that the table does not cover. */
  long[] parse(String text);

  /** Whether a line that begins like a comment is a position all the same. */
  default boolean looksLikePosition(String line) {
    return false;
  }

  /** The canonical text of a position, which need not be within the bounds of a table. */
  default String canonical(String text) {
    return format(parse(text));
  }

  default String format(long[] position) {
    return Tuples.format(position);
  }

  /** A caption, and the rows of a picture of a move; or of a position, if it is both arguments. */
  default List<String> draw(long[] from, long[] to) {
    return List.of();
  }
}
