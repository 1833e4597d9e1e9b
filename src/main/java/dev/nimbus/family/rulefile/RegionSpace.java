package dev.nimbus.family.rulefile;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Setting;
import dev.nimbus.core.Words;
import dev.nimbus.core.polyhedra.Linear;
import dev.nimbus.core.polyhedra.LoopNest;
import dev.nimbus.core.polyhedra.PointCount;
import dev.nimbus.core.polyhedra.Polyhedron;
import dev.nimbus.core.space.BlockNumbering;
import dev.nimbus.core.space.Box;
import dev.nimbus.core.space.Numbering;
import dev.nimbus.core.space.Space;
import dev.nimbus.core.space.Tiling;
import dev.nimbus.core.space.Tuples;
import dev.nimbus.engine.recurrence.derive.Sweep;
import dev.nimbus.family.heaps.space.HeapSpace;
import dev.nimbus.family.rulefile.rules.RuleGame;
import dev.nimbus.table.format.TableSpec;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.ObjLongConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The positions of a rule file within bounds, with some heaps perhaps in ascending order. */
final class RegionSpace implements Space {
  /**
   * Counting takes a step for each plane or row or, unless the positions are convex, for each
   * point.
   */
  private static final double MOST_STEPS = 1L << 33;

  private static final int MOST_DRAWS = 1 << 12;

  private final RuleGame game;

  /** All heaps within the bounds. */
  private final HeapSpace heaps;

  private final int[] sorted;

  /** Whether it is for the positions that play reaches, which are not counted or tiled. */
  private final boolean isOpen;

  private final Polyhedron hull;
  private final LoopNest nest;
  private long size = -1;

  private RegionSpace(RuleGame game, Box box, int[] sorted, boolean isOpen) {
    this.game = game;
    this.isOpen = isOpen;
    this.sorted = sorted;
    heaps = HeapSpace.of(game, box, false);
    // Bounds as large as those of open heaps would overflow in sums.
    hull =
        isOpen
            ? Polyhedron.of(box)
            : game.hull().and(Polyhedron.of(box)).and(Sweep.ascending(sorted));
    nest = LoopNest.of(hull, 0, box.axes(), Polyhedron.ALL);
  }

  /** With {@code isOpen}, heaps that nothing bounds may be as large as {@code largest}. */
  static RegionSpace of(RuleGame game, TableSpec spec, long largest, boolean isOpen) {
    int[] sorted = spec.sorted() ? game.sortable() : new int[0];
    if (spec.sorted() && sorted.length < 2 && game.heaps() > 1) {
      throw Failure.refused(
          "%s needs heaps that the line 'symmetric' names and that all other lines treat alike, but %s has none"
              .formatted(Setting.SORTED, game.spec()));
    }
    Polyhedron bounded =
        game.hull().and(Sweep.ascending(sorted)).and(typed(game, spec.max(), largest));
    if (bounded.isEmpty()) {
      throw Failure.refused("no position of %s is within %s".formatted(game.spec(), Setting.MAX));
    }
    long[] high = new long[game.heaps()];
    long[] last = {};
    // A bound that is rounded down may lower another, and the recorded ones must be final.
    while (!Arrays.equals(high, last)) {
      last = high.clone();
      for (int heap = 0; heap < high.length; heap++) {
        high[heap] = Math.max(0, bounded.greatest(Linear.variable(heap)).orElse(Long.MAX_VALUE));
        if (high[heap] > largest && !isOpen) {
          throw Failure.refused(
              "%s needs %s, the largest heap, as in %s 100, or a position for %s"
                  .formatted(game.spec(), Setting.MAX, Setting.MAX, Setting.FROM));
        }
        high[heap] = Math.min(high[heap], largest);
      }
      bounded = isOpen ? bounded : bounded.and(Polyhedron.of(new Box(new long[high.length], high)));
    }
    return new RegionSpace(game, new Box(new long[high.length], high), sorted, isOpen);
  }

  /** One bound, one for each heap that the file does not bound, or one for each heap. */
  private static Polyhedron typed(RuleGame game, List<Long> max, long largest) {
    int[] bounded =
        IntStream.range(0, game.heaps())
            .filter(heap -> max.size() == game.heaps() || !game.hasBound(heap))
            .toArray();
    if (max.size() > 1 && max.size() != bounded.length) {
      throw Failure.refused(
          "%s has %d bounds, but %s has %s to bound: give one bound, or one a heap"
              .formatted(
                  Setting.MAX, max.size(), game.spec(), Words.count(bounded.length, "heap")));
    }
    max.forEach(bound -> HeapSpace.checkBound(game, bound, largest));
    return Polyhedron.of(
        IntStream.range(0, max.isEmpty() ? 0 : bounded.length)
            .mapToObj(
                i -> Linear.variable(bounded[i]).times(-1).plus(max.get(max.size() == 1 ? 0 : i)))
            .toList());
  }

  /** The largest size of each heap. */
  List<Long> bounds() {
    return LongStream.of(box().high()).boxed().toList();
  }

  @Override
  public int[] sortedColumns() {
    return sorted;
  }

  @Override
  public boolean hasGaps() {
    return !game.isConvex() || !Polyhedron.of(box()).implies(game.hull());
  }

  /** A plain space of heaps, if one has the same positions. */
  Space simplest() {
    boolean isPlain = !game.isBounded() && (sorted.length == 0 || sorted.length == box().axes());
    return isPlain ? HeapSpace.of(game, box(), sorted.length > 0) : this;
  }

  Polyhedron hull() {
    return hull;
  }

  @Override
  public List<String> columns() {
    return game.names();
  }

  @Override
  public boolean isOfSizes() {
    return true;
  }

  @Override
  public Box box() {
    return heaps.box();
  }

  @Override
  public long size() {
    if (size < 0) {
      if ((game.isConvex() ? new PointCount(hull, box()).steps() : nest.estimate(box().axes()))
              > MOST_STEPS
          || box().volume().bitLength() >= Long.SIZE) {
        throw Failure.refused(
            "%s has some %.2g positions within these bounds, too many to count; lower %s"
                .formatted(game.spec(), nest.estimate(box().axes()), Setting.MAX));
      }
      size = count(box());
    }
    return size;
  }

  private long count(Box part) {
    if (game.isConvex()) {
      return new PointCount(hull, part).count();
    }
    long[] count = {0};
    runs(part, (first, length) -> count[0] += length);
    return count[0];
  }

  /** Shows the positions of a box in order, as runs along the last heap. The array is lent. */
  void runs(Box part, ObjLongConsumer<long[]> receiver) {
    if (hull.mayMeet(part)) {
      nest.runs(
          part, game.isConvex() ? receiver : (first, length) -> positions(first, length, receiver));
    }
  }

  /** The positions within a run of the hull. */
  private void positions(long[] position, long length, ObjLongConsumer<long[]> receiver) {
    int heap = position.length - 1;
    for (long next = position[heap], end = next + length; next < end; next++) {
      long first = next;
      for (position[heap] = next; next < end && game.isPosition(position); ) {
        position[heap] = ++next;
      }
      if (next > first) {
        position[heap] = first;
        receiver.accept(position, next - first);
      }
    }
  }

  @Override
  public long positionsIn(Tiling tiling, long tile) {
    return count(tiling.tile(tile));
  }

  @Override
  public Tiling tiling(long[] shape) {
    return new RegionTiling(this, shape);
  }

  /** Sorting may raise a heap that no move does, unless none grows. */
  @Override
  public List<long[]> shapes() {
    boolean grows = IntStream.of(sorted).anyMatch(heaps::mayGrow);
    return grows ? List.<long[]>of(box().sides()) : heaps.shapes();
  }

  @Override
  public List<long[]> shapesInAnyOrder() {
    return heaps.shapesInAnyOrder();
  }

  @Override
  public Optional<Numbering> numbering() {
    return BlockNumbering.of(this, box().sides(), heaps.drift());
  }

  @Override
  public boolean contains(long[] position) {
    if (!box().contains(position)) {
      return false;
    }
    for (int i = 1; i < sorted.length; i++) {
      if (position[sorted[i - 1]] > position[sorted[i]]) {
        return false;
      }
    }
    return (isOpen || !game.isConvex()) ? game.isPosition(position) : hull.contains(position);
  }

  @Override
  public String limits() {
    return heaps.limits() + ", and the rules say which of those are positions";
  }

  @Override
  public long[] stored(long[] position, long[] buffer) {
    if (sorted.length == 0) {
      return position;
    }
    System.arraycopy(position, 0, buffer, 0, position.length);
    Tuples.sort(buffer, sorted);
    return buffer;
  }

  @Override
  public Space unsorted() {
    return new RegionSpace(game, box(), new int[0], isOpen);
  }

  @Override
  public @Nullable String ascent(long[] from, long[] to) {
    return heaps.ascent(from, to);
  }

  @Override
  public long[] sample(SplittableRandom random) {
    long[] position = new long[box().axes()];
    for (int draw = 0; draw < MOST_DRAWS; draw++) {
      if (nest.draw(position, position.length, random) > 0 && contains(position)) {
        return position;
      }
    }
    return first();
  }

  private long[] first() {
    long[] position = new long[box().axes()];
    if (nest.walk(position, point -> !contains(point))) {
      throw Failure.refused("no position of %s is within %s".formatted(game.spec(), Setting.MAX));
    }
    return position;
  }

  @Override
  public long[] halved(long[] position) {
    long[] half = heaps.halved(position);
    while (!contains(half) && LongStream.of(half).anyMatch(heap -> heap > 0)) {
      half = heaps.halved(half);
    }
    return contains(half) ? half : first();
  }

  @Override
  public String canonical(String text) {
    return heaps.canonical(text);
  }

  @Override
  public long[] parse(String text) {
    long[] position = heaps.read(text);
    if (LongStream.of(position).allMatch(heap -> heap >= 0 && heap <= box().largest())
        && !game.isPosition(position)) {
      throw Failure.refused("%s is no position of %s".formatted(Tuples.bare(text), game.spec()));
    }
    if (!contains(stored(position, new long[position.length]))) {
      throw Failure.refused(
          "position %s is outside the table: %s".formatted(Tuples.bare(text), limits()));
    }
    return position;
  }
}
