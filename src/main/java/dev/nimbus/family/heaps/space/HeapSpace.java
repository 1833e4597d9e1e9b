package dev.nimbus.family.heaps.space;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Setting;
import dev.nimbus.core.WholeNumbers;
import dev.nimbus.core.Words;
import dev.nimbus.core.polyhedra.Linear;
import dev.nimbus.core.polyhedra.PointCount;
import dev.nimbus.core.polyhedra.Polyhedron;
import dev.nimbus.core.space.Box;
import dev.nimbus.core.space.BoxTiling;
import dev.nimbus.core.space.Numbering;
import dev.nimbus.core.space.SortedTile;
import dev.nimbus.core.space.Space;
import dev.nimbus.core.space.Tiling;
import dev.nimbus.core.space.Tuples;
import dev.nimbus.engine.linear.LinearGame;
import dev.nimbus.game.HeapGame;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * All heaps within bounds or, if sorted, only those in which no heap exceeds the next.
 *
 * @param growing a bit for each heap that a move may enlarge
 */
public record HeapSpace(Box box, boolean sorted, long growing, List<String> columns)
    implements Space {
  /** Keeps the word index of any Grundy value within an int. */
  public static final long LARGEST_HEAP = 1L << 32;

  /** A single heap's values are few, or stream past. Tiles are exact far beyond this. */
  private static final long LARGEST_SINGLE_HEAP = 1L << 44;

  /** The numbering of sorted heaps has a weight for each size of each. */
  private static final long LARGEST_WEIGHED = 1 << 22;

  /** The space for one bound, or one bound a heap. */
  public static HeapSpace of(HeapGame game, List<Long> bounds, boolean sorted) {
    if (bounds.isEmpty()) {
      throw Failure.refused(
          "%s needs %s, the largest heap, as in %s 100, or a position for %s"
              .formatted(game.spec(), Setting.MAX, Setting.MAX, Setting.FROM));
    }
    HeapSpace space =
        within(
            game,
            bounds,
            sorted,
            game.heaps() == 1 && game.moves().isEmpty() ? LARGEST_SINGLE_HEAP : LARGEST_HEAP);
    if (game.heaps() > 2 && space.count().bitLength() >= Long.SIZE) {
      throw Failure.refused(
          "%s has %.3g positions within these bounds, more than 64 bits can count; lower %s"
              .formatted(game.spec(), new BigDecimal(space.count()), Setting.MAX));
    }
    return space;
  }

  /**
   * The largest heap of a position that is in no box. The sum of such heaps, which is their rank,
   * cannot overflow.
   */
  public static long largestFree(int heaps) {
    return heaps <= 9 ? 1_000_000_000_000_000_000L : 100_000_000_000_000_000L;
  }

  /** The same, however many positions that makes, and with no bounds if none are given. */
  public static HeapSpace uncounted(HeapGame game, List<Long> bounds, boolean sorted) {
    long largest = largestFree(game.heaps());
    return within(game, bounds.isEmpty() ? List.of(largest) : bounds, sorted, largest);
  }

  private static HeapSpace within(HeapGame game, List<Long> bounds, boolean sorted, long largest) {
    int heaps = game.heaps();
    if (bounds.size() != 1 && bounds.size() != heaps) {
      throw Failure.refused(
          "%s has %d bounds, but %s has %s: give one bound, or one a heap"
              .formatted(Setting.MAX, bounds.size(), game.spec(), Words.count(heaps, "heap")));
    }
    if (sorted && !game.symmetric()) {
      throw Failure.refused(
          Setting.SORTED
              + " needs a symmetric game, but the order of the heaps matters in "
              + game.spec());
    }
    long[] low = new long[heaps];
    long[] high = new long[heaps];
    for (int heap = heaps - 1; heap >= 0; heap--) {
      low[heap] = game.smallestHeap();
      high[heap] = checkBound(game, bounds.get(bounds.size() == 1 ? 0 : heap), largest);
      if (sorted && heap + 1 < heaps) {
        high[heap] = Math.min(high[heap], high[heap + 1]);
      }
    }
    return of(game, new Box(low, high), sorted);
  }

  /** The heaps of a box, however many they are. */
  public static HeapSpace of(HeapGame game, Box box, boolean sorted) {
    long growing =
        IntStream.range(0, box.axes()).filter(game::mayGrow).mapToLong(heap -> 1L << heap).sum();
    return new HeapSpace(box, sorted, growing, LinearGame.namesOf(game));
  }

  /** So many heaps from 0 to one bound, however many positions that makes. */
  public static HeapSpace cube(int heaps, long bound) {
    long[] high = new long[heaps];
    Arrays.fill(high, bound);
    return new HeapSpace(new Box(new long[heaps], high), false, 0, Space.numberedHeaps(heaps));
  }

  public static long checkBound(HeapGame game, long bound, long largest) {
    if (bound < 0) {
      throw Failure.refused(
          Setting.MAX + " is the largest heap and cannot be negative, but is " + bound);
    }
    if (bound < game.smallestHeap()) {
      throw Failure.refused(
          "%s is %d, but the heaps of %s are at least %d"
              .formatted(Setting.MAX, bound, game.spec(), game.smallestHeap()));
    }

    if (bound > largest) {
      throw Failure.refused(
          "%s is %d, but a heap is at most %d".formatted(Setting.MAX, bound, largest));
    }
    return bound;
  }

  public boolean mayGrow(int heap) {
    return (growing >>> heap & 1) != 0;
  }

  @Override
  public long size() {
    return WholeNumbers.atMostLong(count());
  }

  @Override
  public BigInteger count() {
    return sorted ? SortedTile.count(box) : box.volume();
  }

  @Override
  public long positionsIn(Tiling tiling, long id) {
    Box tile = tiling.tile(id);
    if (sorted && tile.axes() == 2) {
      // Its sides may be too long for a table of counts.
      return new PointCount(Polyhedron.ALL.and(Linear.variable(1).minus(Linear.variable(0))), tile)
          .count();
    }
    return sorted ? new SortedTile(tile).positions() : tile.volume().longValueExact();
  }

  @Override
  public List<long[]> shapes() {
    return sorted ? cubes() : halves(box.axes());
  }

  /** Strips of whole rows, as far as they go, so that a file is a range of the table's order. */
  @Override
  public List<long[]> shapesInAnyOrder() {
    if (sorted) {
      return new HeapSpace(box, true, 0, columns).cubes();
    }
    long[] shape = box.sides();
    List<long[]> shapes = new ArrayList<>(List.of(shape.clone()));
    for (int axis = 0; axis < shape.length; axis++) {
      while (shape[axis] > 1) {
        shape[axis] = (shape[axis] + 1) / 2;
        shapes.add(shape.clone());
      }
    }
    return shapes;
  }

  @Override
  public Optional<Numbering> numbering() {
    if (!sorted || box.axes() == 1) {
      return Optional.of(HeapNumbering.of(this));
    }
    return size() > Integer.MAX_VALUE || box.largest() > LARGEST_WEIGHED
        ? Optional.empty()
        : Optional.of(SortedNumbering.of(this));
  }

  public Numbering.Drift drift() {
    return growing == 0 ? Numbering.Drift.FALLS : Numbering.Drift.UNKNOWN;
  }

  private List<long[]> cubes() {
    long[] extents = box.sides();
    return LongStream.iterate(extents[extents.length - 1], side -> side > 0, side -> side * 3 / 4)
        .limit(growing == 0 ? Long.MAX_VALUE : 1)
        .mapToObj(side -> LongStream.of(extents).map(extent -> side).toArray())
        .toList();
  }

  /** Blocks near to cubes have the least boundary. Only so many axes are cut. */
  public List<long[]> halves(int cuttable) {
    List<long[]> shapes = new ArrayList<>();
    for (long[] shape = box.sides(); ; ) {
      shapes.add(shape);
      int longest = -1;
      for (int axis = 0; axis < cuttable; axis++) {
        if (!mayGrow(axis) && shape[axis] > (longest < 0 ? 1 : shape[longest])) {
          longest = axis;
        }
      }
      if (longest < 0) {
        return shapes;
      }
      shape = shape.clone();
      shape[longest] = (shape[longest] + 1) / 2;
    }
  }

  @Override
  public boolean isOfSizes() {
    return true;
  }

  /** Heaps that are worked out on the spot have no table, whose bounds a message could name. */
  @Override
  public String canonical(String text) {
    return format(
        Tuples.parse(text)
            .filter(heaps -> heaps.length == box.axes() && !box.contains(heaps))
            .orElseGet(() -> parse(text)));
  }

  @Override
  public Tiling tiling(long[] shape) {
    return new BoxTiling(box, shape, sorted);
  }

  @Override
  public String limits() {
    if (box.high()[0] == largestFree(box.axes())) {
      return "a heap is from %d to 10^%.0f"
          .formatted(box.low()[0], Math.log10((double) box.high()[0]));
    }
    return "heaps run from %s to %s %s"
        .formatted(format(box.low()), Setting.MAX, format(box.high()));
  }

  @Override
  public int[] sortedColumns() {
    return IntStream.range(0, sorted ? box.axes() : 0).toArray();
  }

  @Override
  public HeapSpace unsorted() {
    return new HeapSpace(box, false, growing, columns);
  }

  @Override
  public @Nullable String ascent(long[] from, long[] to) {
    for (int heap = 0; heap < from.length; heap++) {
      if (to[heap] > from[heap] && !mayGrow(heap)) {
        return "it enlarges " + columns.get(heap) + ", which the game's mayGrow does not allow";
      }
    }
    return null;
  }

  @Override
  public boolean contains(long[] position) {
    return box.contains(position) && (!sorted || SortedTile.isSorted(position));
  }

  @Override
  public long[] stored(long[] position, long[] buffer) {
    if (!sorted) {
      return position;
    }
    // Insertion sort: there are few heaps, and an option is nearly sorted already.
    for (int heap = 0; heap < position.length; heap++) {
      int at = heap;
      for (; at > 0 && buffer[at - 1] > position[heap]; at--) {
        buffer[at] = buffer[at - 1];
      }
      buffer[at] = position[heap];
    }
    return buffer;
  }

  @Override
  public long[] sample(SplittableRandom random) {
    long[] heaps = new long[box.axes()];
    Arrays.setAll(heaps, heap -> random.nextLong(box.low()[heap], box.high()[heap] + 1));
    return stored(heaps, new long[heaps.length]);
  }

  /** If the text has more heaps than this space, a space of so many, each as large as any here. */
  public HeapSpace widenedFor(String text) {
    int heaps = Tuples.parse(text).map(position -> position.length).orElse(0);
    return heaps > box.axes() ? cube(heaps, box.largest()) : this;
  }

  /** Reads so many heaps as it has, of any size. */
  public long[] read(String text) {
    long[] position = Tuples.parse(text).orElse(null);
    if (position == null) {
      throw Failure.refused(
          "bad position '%s': write whole numbers with commas between them, as in %s"
              .formatted(text, format(box.high())));
    }
    if (position.length != box.axes()) {
      throw Failure.refused(
          "position '%s' has %s, but the table has %d"
              .formatted(text, Words.count(position.length, "heap"), box.axes()));
    }
    return position;
  }

  @Override
  public long[] parse(String text) {
    long[] position = read(text);
    if (!contains(stored(position, new long[position.length]))) {
      throw Failure.refused(
          "position %s is outside the table, whose %sheaps run from %s to %s"
              .formatted(
                  Tuples.bare(text),
                  sorted ? "sorted " : "",
                  format(box.low()),
                  format(box.high())));
    }
    return position;
  }
}
