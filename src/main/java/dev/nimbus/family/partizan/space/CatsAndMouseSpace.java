package dev.nimbus.family.partizan.space;

import dev.nimbus.core.Failure;
import dev.nimbus.core.space.Box;
import dev.nimbus.core.space.SortedTile;
import dev.nimbus.core.space.Space;
import dev.nimbus.core.space.Tiling;
import dev.nimbus.core.space.Tuples;
import dev.nimbus.family.board.space.BoardText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every way to put a mouse and {@code side / 2} cats on the dark squares of a board. */
public record CatsAndMouseSpace(int side) implements Space {
  public static CatsAndMouseSpace of(String spec, int side) {
    CatsAndMouseSpace space = new CatsAndMouseSpace(side);
    BigInteger positions = space.count().shiftLeft(1);
    if (positions.bitLength() >= Long.SIZE) {
      throw Space.uncountable(spec, "%.3g".formatted(new BigDecimal(positions)));
    }
    return space;
  }

  public int cats() {
    return side / 2;
  }

  int squares() {
    return side * side;
  }

  boolean isDark(long square) {
    return square >= 0 && square < squares() && (((int) square / side + square) & 1) == 1;
  }

  @Override
  public BigInteger count() {
    return SortedTile.binomial(squares() / 2 - 1L, cats())
        .multiply(BigInteger.valueOf(squares() / 2));
  }

  @Override
  public List<String> columns() {
    return IntStream.rangeClosed(0, cats())
        .mapToObj(piece -> piece == 0 ? "square" : "c" + (piece - 1))
        .toList();
  }

  @Override
  public Box box() {
    return new Box(
        new long[cats() + 1],
        LongStream.rangeClosed(0, cats()).map(piece -> squares() - 1L).toArray());
  }

  @Override
  public long size() {
    return count().longValueExact();
  }

  @Override
  public List<long[]> shapes() {
    return IntStream.range(0, side).mapToObj(fewer -> shape(side - fewer)).toList();
  }

  /** The shape of blocks in which each cat stays within so many rows. */
  public long[] shape(int rows) {
    return LongStream.rangeClosed(0, cats())
        .map(piece -> piece == 0 ? squares() : (long) rows * side)
        .toArray();
  }

  @Override
  public Tiling tiling(long[] shape) {
    return new CatsAndMouseTiling(this, shape);
  }

  @Override
  public boolean contains(long[] position) {
    for (int cat = 1; cat <= cats(); cat++) {
      if (!isDark(position[cat])
          || position[cat] == position[0]
          || (cat > 1 && position[cat] <= position[cat - 1])) {
        return false;
      }
    }
    return isDark(position[0]);
  }

  @Override
  public @Nullable String ascent(long[] from, long[] to) {
    for (int cat = 1; cat <= cats(); cat++) {
      if (to[cat] < from[cat]) {
        return "a cat goes back";
      }
    }
    return null;
  }

  @Override
  public long[] sample(SplittableRandom random) {
    long[] position =
        random.longs(0, squares()).filter(this::isDark).distinct().limit(cats() + 1L).toArray();
    Arrays.sort(position, 1, position.length);
    return position;
  }

  /** No position has many options. */
  @Override
  public long[] halved(long[] position) {
    return position;
  }

  private long[] start() {
    long mouse = squares() - side + cats() / 2 * 2L;
    return LongStream.rangeClosed(0, cats())
        .map(piece -> piece == 0 ? mouse : 2 * piece - 1)
        .toArray();
  }

  /** Takes a picture, {@code start}, or the numbers of a row of the table. */
  @Override
  public long[] parse(String text) {
    if (Tuples.isStart(text)) {
      return start();
    }
    return BoardText.cells(text, side, side)
        .filter(cells -> cells.matches("[.C]*M[.C]*"))
        .map(cells -> LongStream.concat(squaresOf('M', cells), squaresOf('C', cells)).toArray())
        .or(() -> Tuples.parse(text))
        .filter(position -> position.length == cats() + 1 && contains(position))
        .orElseThrow(
            () ->
                Failure.refused(
                    "bad position '%s': write start, or %d rows of %d squares joined by /, with one M and %d C where row + column is odd, as in %s"
                        .formatted(text, side, side, cats(), format(start()))));
  }

  private static LongStream squaresOf(char piece, String cells) {
    return IntStream.range(0, cells.length())
        .filter(at -> cells.charAt(at) == piece)
        .asLongStream();
  }

  @Override
  public String format(long[] position) {
    return String.join("/", picture(position, position));
  }

  @Override
  public List<String> draw(long[] from, long[] to) {
    return Stream.concat(Stream.of(""), picture(from, to).stream()).toList();
  }

  private List<String> picture(long[] from, long[] to) {
    StringBuilder cells = new StringBuilder(".".repeat(squares()));
    IntStream.rangeClosed(0, cats()).forEach(piece -> cells.setCharAt((int) from[piece], 'o'));
    IntStream.rangeClosed(0, cats())
        .forEach(piece -> cells.setCharAt((int) to[piece], piece == 0 ? 'M' : 'C'));
    return BoardText.rows(cells, side);
  }
}
