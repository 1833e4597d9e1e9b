package dev.nimbus.engine.sieve.lines;

import dev.nimbus.core.Cancellation;
import dev.nimbus.core.ReusedArray;
import dev.nimbus.core.polyhedra.Linear;
import dev.nimbus.core.polyhedra.LoopNest;
import dev.nimbus.core.polyhedra.Polyhedron;
import dev.nimbus.core.space.Box;
import dev.nimbus.engine.recurrence.derive.Mark;
import dev.nimbus.engine.recurrence.derive.RowLine;
import dev.nimbus.engine.recurrence.derive.RowSweep;
import dev.nimbus.engine.recurrence.derive.RowSymmetry;
import dev.nimbus.engine.recurrence.derive.Rows;
import dev.nimbus.table.format.Results;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.LongBuffer;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** All that the rows of a tile hand on to later ones, and its way into and out of a message. */
public final class SieveLines {
  private static final List<ReusedArray<long[]>> WORDS =
      Stream.generate(() -> new ReusedArray<>(long[]::new)).limit(RowSweep.MOST_LINES).toList();

  private final SieveLayout layout;
  private final List<RowLine> lines;
  private final List<LineIndex> indexes;
  private final BitLines[] sets;
  private final long[] bases;
  private final RowMarks marks;
  private final Linear earlierNumber;
  private EarlierRows earlier = new EarlierRows(0);
  private long earlierBase;

  /** For a tile, or for the first band and all that follow. */
  public SieveLines(SieveLayout layout, Box tile) {
    this.layout = layout;
    RowSweep sweep = layout.sweep();
    lines = sweep.lines();
    indexes = layout.indexes();
    sets = new BitLines[lines.size()];
    for (int i = 0; i < sets.length; i++) {
      sets[i] =
          new BitLines(
              (int) indexes.get(i).count() + (hasEmptyLine(sweep, i) ? 1 : 0),
              bits(i, tile),
              sweep.isGathered(i),
              lines.get(i).isWindow(),
              layout.hasBands() ? long[]::new : WORDS.get(i)::atLeast);
    }
    bases = indexes.stream().mapToLong(index -> index.baseOf(tile.low())).toArray();
    marks = new RowMarks(sweep.marksPlaces() ? tile.high()[layout.table().place()] + 1 : 0);
    earlierNumber = layout.earlierNumber();
    beginRows(tile);
  }

  /**
   * A line that only ever holds places of its own rows needs no more, if those rows all end alike.
   */
  private long bits(int index, Box tile) {
    RowSweep sweep = layout.sweep();
    RowLine line = lines.get(index);
    long bits = (long) indexes.get(index).bits();
    if (layout.hasBands()
        || line.lift() > 0
        || sweep.isGathered(index)
        || !line.marks().stream()
            .allMatch(mark -> line.isDirect(mark) && mark.keepsPlace(layout.table()))) {
      return bits;
    }
    return Stream.of(layout.table().places().upper())
        .filter(
            end ->
                IntStream.range(0, line.step().length)
                    .allMatch(heap -> line.step()[heap] * end.coefficient(heap) == 0))
        .mapToLong(end -> Math.max(0, end.without(layout.table().place()).greatestIn(tile)) + 1)
        .reduce(bits, Math::min);
  }

  /**
   * Whether one more line stays empty, to be read in the rows that a set has left, or that have no
   * line of it.
   */
  public static boolean hasEmptyLine(RowSweep sweep, int index) {
    RowLine line = sweep.lines().get(index);
    return sweep.sets().contains(index)
        && (line.pinned().length > 0
            || line.rows().constraints().stream().anyMatch(each -> each.along(line.step()) < 0));
  }

  private void beginRows(Box tile) {
    Box rows =
        new Box(
            tile.shifted(layout.delay(), -1).intersection(layout.table().box()).low(), tile.high());
    boolean areRead =
        layout.sweep().delayed().stream().anyMatch(mark -> mark.sources().mayMeet(rows));
    earlier = new EarlierRows(areRead ? (int) layout.earlierRows() : 0);
    earlierBase = -earlierNumber.at(rows.low());
  }

  public SieveLayout layout() {
    return layout;
  }

  public List<LineIndex> indexes() {
    return indexes;
  }

  public BitLines set(int line) {
    return sets[line];
  }

  /** What is added to {@link LineIndex#number}. */
  public long base(int line) {
    return bases[line];
  }

  public RowMarks marks() {
    return marks;
  }

  public EarlierRows earlier() {
    return earlier;
  }

  /** What is added to {@link SieveLayout#earlierNumber}. */
  public long earlierBase() {
    return earlierBase;
  }

  /** Goes on from one band to the next. */
  public void advance(Box from, Box to) {
    LongArrayList message = new LongArrayList();
    eachEarlierRow(from, to, row -> earlier.write(earlierRow(row), message));
    beginRows(to);
    LongBuffer words = LongBuffer.wrap(message.elements());
    eachEarlierRow(from, to, row -> earlier.read(earlierRow(row), words));
  }

  /** Writes what passes from an image of this tile, or from itself, to another tile. */
  public void write(RowSymmetry symmetry, Box image, Box to, LongArrayList message) {
    for (int i = 0; i < sets.length; i++) {
      int own = symmetry.lines()[i];
      eachLine(
          i,
          image,
          to,
          row -> number(own, symmetry.original(row)),
          (some, count) -> sets[own].write(some, count, message));
    }
    eachEarlierRow(image, to, row -> earlier.write(earlierRow(symmetry.original(row)), message));
  }

  public void read(Box from, Box tile, LongBuffer message) {
    for (int i = 0; i < sets.length; i++) {
      int own = i;
      eachLine(
          i,
          from,
          tile,
          row -> number(own, row),
          (some, count) -> sets[own].read(some, count, message));
    }
    eachEarlierRow(from, tile, row -> earlier.read(earlierRow(row), message));
  }

  /** A line has the same number a step further on, so one row gives it in both tiles. */
  private int number(int line, long[] row) {
    LineIndex index = indexes.get(line);
    return (int) (bases[line] + index.at(index.number(), row));
  }

  private int earlierRow(long[] row) {
    return (int) (earlierBase + earlierNumber.at(row));
  }

  private void eachLine(
      int line, Box from, Box to, ToIntFunction<long[]> number, SomeLines receiver) {
    IntArrayList some = new IntArrayList();
    eachRow(
        lines.get(line).onward(),
        crossing(from, to, lines.get(line).step()),
        row -> {
          some.add(number.applyAsInt(row));
          if (some.size() == Long.SIZE) {
            receiver.accept(some.elements(), some.size());
            some.clear();
          }
        });
    if (!some.isEmpty()) {
      receiver.accept(some.elements(), some.size());
    }
  }

  private interface SomeLines {
    void accept(int[] lines, int count);
  }

  private void eachEarlierRow(Box from, Box to, Consumer<long[]> receiver) {
    for (Mark mark : layout.sweep().delayed()) {
      Box sources = crossing(from, to, mark.offset());
      if (!sources.isEmpty() && mark.sources().mayMeet(sources)) {
        eachRow(layout.table().loops(mark.sources()), sources, receiver);
      }
    }
  }

  private static Box crossing(Box from, Box to, long[] step) {
    return from.intersection(to.shifted(step, -1));
  }

  private static void eachRow(LoopNest rows, Box part, Consumer<long[]> receiver) {
    int heap = rows.loops().get(rows.loops().size() - 1).variable();
    rows.runs(
        part,
        (row, count) -> {
          for (long end = row[heap] + count; row[heap] < end; row[heap]++) {
            receiver.accept(row);
          }
        });
  }

  /** Shows a sieve all the rows of a tile. */
  public void sweep(Box tile, RowSieve sieve, LossKeys losses) {
    Rows table = layout.table();
    LoopNest rows = table.loops(Polyhedron.ALL);
    if (table.longHeaps().length >= 3
        && table.shortHeaps().length == 0
        && layout.readsRowsTogether()) {
      sweepInStrips(tile, rows, sieve, losses);
      return;
    }
    int heap = table.fastest();
    rows.runs(
        tile,
        (row, count) -> {
          long first = row[heap];
          for (long done = 0; done < count; done += Results.PAGE_ROWS) {
            Cancellation.check();
            row[heap] = first + done;
            sieve.run(row, (int) Math.min(count - done, Results.PAGE_ROWS));
          }
        });
  }

  /**
   * The lines along the first heap outgrow the cache, so each is used for several sizes of that
   * heap at a time.
   */
  private void sweepInStrips(Box tile, LoopNest rows, RowSieve sieve, LossKeys losses) {
    Box part = new Box(tile.low().clone(), tile.high().clone());
    for (long first = tile.low()[0]; first <= tile.high()[0]; first += LossKeys.STRIPS) {
      long start = first;
      part.low()[0] = first;
      part.high()[0] = Math.min(first + LossKeys.STRIPS - 1, tile.high()[0]);
      for (long second = tile.low()[1]; second <= tile.high()[1]; second++) {
        Cancellation.check();
        part.low()[1] = second;
        part.high()[1] = second;
        rows.runs(
            part,
            (row, count) -> {
              losses.turnTo((int) (row[0] - start));
              sieve.run(row, (int) count);
            });
      }
      losses.joinStrips();
    }
  }
}
