package dev.nimbus.family.chomp.space;

import dev.nimbus.core.Failure;
import dev.nimbus.core.space.Box;
import dev.nimbus.core.space.Numbering;
import dev.nimbus.core.space.SortedTile;
import dev.nimbus.core.space.Space;
import dev.nimbus.core.space.Tiling;
import dev.nimbus.core.space.Tuples;
import dev.nimbus.engine.plan.Planner;
import dev.nimbus.game.BarGame;
import dev.nimbus.game.HeapGame;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The bars within a rectangle: row lengths, longest first, and not all zero. */
public record BarSpace(Box box) implements Space {
  /** A block keeps a table with an entry for each length of a row. */
  private static final int MOST_COLUMNS = 1_000_000;

  private static final int WIDEST_PICTURE = 200;

  public static BarSpace of(BarGame game) {
    int rows = game.rows();
    if (rows > HeapGame.MOST_HEAPS || game.columns() > MOST_COLUMNS) {
      throw Failure.refused(
          "%s is too large: a bar has at most %d rows and %,d columns"
              .formatted(game.spec(), HeapGame.MOST_HEAPS, MOST_COLUMNS));
    }
    long[] high = new long[rows];
    Arrays.fill(high, game.columns());
    BarSpace space = new BarSpace(new Box(new long[rows], high));
    if (space.count().bitLength() >= Long.SIZE) {
      throw Space.uncountable(game.spec(), "%.3g".formatted(new BigDecimal(space.count())));
    }
    return space;
  }

  public int rows() {
    return box.axes();
  }

  public long width() {
    return box.high()[0];
  }

  @Override
  public BigInteger count() {
    return SortedTile.binomial(rows() + width(), rows()).subtract(BigInteger.ONE);
  }

  @Override
  public long size() {
    return count().longValueExact();
  }

  @Override
  public long positionsIn(Tiling tiling, long tile) {
    return new BarTile(tiling.tile(tile)).positions();
  }

  @Override
  public Tiling tiling(long[] shape) {
    return new BarTiling(box, shape);
  }

  /**
   * A few rows, spread out and finely cut, divide the bars most evenly. Few moves cross two of
   * them.
   */
  @Override
  public List<long[]> shapes() {
    List<long[]> shapes = new ArrayList<>(List.of(box.sides()));
    for (int cuts = 1; cuts <= rows(); cuts++) {
      for (long side = Math.max(1, (width() + 1) / (cuts + 1)); side > 0; side = side * 3 / 4) {
        long[] shape = box.sides();
        for (int cut = 1; cut <= cuts; cut++) {
          shape[cut * (rows() + 1) / (cuts + 1) - 1] = side;
        }
        Tiling tiling = tiling(shape);
        if (tiling.isCountable() && tiling.blocks() <= Planner.MOST_BLOCKS) {
          shapes.add(shape);
        }
      }
    }
    shapes.sort(Comparator.comparingLong(shape -> tiling(shape).blocks()));
    return shapes;
  }

  @Override
  public Optional<Numbering> numbering() {
    return size() > Integer.MAX_VALUE ? Optional.empty() : Optional.of(BarNumbering.of(this));
  }

  @Override
  public boolean isOfSizes() {
    return true;
  }

  @Override
  public boolean contains(long[] position) {
    long above = width();
    for (long length : position) {
      if (length > above) {
        return false;
      }
      above = length;
    }
    return above >= 0 && position[0] > 0;
  }

  @Override
  public String limits() {
    return "a bar has 1 to %d rows of at most %d squares, longest first".formatted(rows(), width());
  }

  @Override
  public long most(long[] position, int row) {
    return row == 0 ? width() : position[row - 1];
  }

  @Override
  public @Nullable String ascent(long[] from, long[] to) {
    for (int row = 0; row < from.length; row++) {
      if (to[row] > from[row]) {
        return "it lengthens a row";
      }
    }
    return null;
  }

  @Override
  public long[] sample(SplittableRandom random) {
    long[] bar = random.longs(rows(), -width(), 1).sorted().map(length -> -length).toArray();
    bar[0] = Math.max(bar[0], 1);
    return bar;
  }

  @Override
  public long[] halved(long[] position) {
    long[] half = Space.super.halved(position);
    half[0] = Math.max(half[0], 1);
    return half;
  }

  @Override
  public long[] parse(String text) {
    if (Tuples.isStart(text)) {
      return box.high().clone();
    }
    long[] lengths =
        Tuples.parse(text)
            .orElseThrow(
                () ->
                    Failure.refused(
                        "bad position '%s': write start, or the lengths of the rows, as in %s"
                            .formatted(text, format(box.high()))));
    long[] bar = Arrays.copyOf(lengths, rows());
    if (!contains(bar) || LongStream.of(lengths).skip(rows()).anyMatch(length -> length != 0)) {
      throw Failure.refused(
          "position %s is outside the table: %s".formatted(Tuples.bare(text), limits()));
    }
    return bar;
  }

  /** The caption of a bite is its corner, as (row, column) from 1. */
  @Override
  public List<String> draw(long[] from, long[] to) {
    int bitten = Arrays.mismatch(from, to);
    List<String> lines = new ArrayList<>();
    boolean isBite =
        bitten >= 0
            && IntStream.range(bitten, rows())
                .allMatch(row -> to[row] == Math.min(from[row], to[bitten]));
    lines.add(!isBite ? "" : "bite (%d,%d)".formatted(bitten + 1, to[bitten] + 1));
    for (int row = 0; row < rows() && from[row] > 0 && from[0] <= WIDEST_PICTURE; row++) {
      lines.add(".".repeat((int) to[row]) + "o".repeat((int) Math.max(0, from[row] - to[row])));
    }
    return lines;
  }
}
