package dev.nimbus.family.board.space;

import dev.nimbus.core.Failure;
import dev.nimbus.core.SplitMix;
import dev.nimbus.core.space.Box;
import dev.nimbus.core.space.Numbering;
import dev.nimbus.core.space.Space;
import dev.nimbus.core.space.Tuples;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every set of taken squares of a board, with the piece, if there is one, on each free square.
 *
 * @param ids of the squares, if they are the vertices of a graph; otherwise none
 */
public record BoardSpace(int rows, int width, boolean hasPiece, List<String> ids) implements Space {
  public BoardSpace(int rows, int width, boolean hasPiece) {
    this(rows, width, hasPiece, List.of());
  }

  /** {@code sides} is how many positions each board makes. */
  public static BoardSpace of(String spec, int rows, int columns, boolean hasPiece, int sides) {
    long squares = (long) rows * columns;
    long factor = (hasPiece ? squares : 1) * sides;
    long exponent = hasPiece ? squares - 1 : squares;
    if (exponent >= Long.numberOfLeadingZeros(factor)) {
      throw Space.uncountable(spec, (factor == 1 ? "" : factor + " x ") + "2^" + exponent);
    }
    return new BoardSpace(rows, columns, hasPiece);
  }

  public int squares() {
    return rows * width;
  }

  /** How many places the piece has; 1 if there is none. */
  public int places() {
    return hasPiece ? squares() : 1;
  }

  /** The columns of a position. The square is left out if there is no piece. */
  public long[] position(long square, long taken) {
    return hasPiece ? new long[] {square, taken} : new long[] {taken};
  }

  long taken(long[] position) {
    return position[hasPiece ? 1 : 0];
  }

  @Override
  public List<String> columns() {
    return hasPiece ? List.of("square", "taken") : List.of("taken");
  }

  @Override
  public Box box() {
    return new Box(position(0, 0), position(squares() - 1, (1L << squares()) - 1));
  }

  @Override
  public long size() {
    return hasPiece ? (long) squares() << (squares() - 1) : 1L << squares();
  }

  @Override
  public BoardTiling tiling(long[] shape) {
    return new BoardTiling(this, shape);
  }

  @Override
  public List<long[]> shapes() {
    return IntStream.range(0, squares())
        .mapToObj(high -> position(squares(), 1L << (squares() - high)))
        .toList();
  }

  @Override
  public Optional<Numbering> numbering() {
    return Optional.of(new BoardNumbering(this, new long[1]));
  }

  @Override
  public boolean looksLikePosition(String line) {
    return BoardText.isMeant(line) || line.equals("#".repeat(squares()));
  }

  @Override
  public boolean contains(long[] position) {
    long square = position[0];
    return taken(position) >>> squares() == 0
        && (!hasPiece || (square >= 0 && square < squares() && (position[1] >>> square & 1) == 0));
  }

  @Override
  public String limits() {
    return "the board has squares 0 to "
        + (squares() - 1)
        + (hasPiece ? ", and the piece needs a free one" : "");
  }

  @Override
  public @Nullable String ascent(long[] from, long[] to) {
    return (taken(from) & ~taken(to)) == 0 ? null : "it frees a square";
  }

  @Override
  public long[] sample(SplittableRandom random) {
    int square = random.nextInt(squares());
    return position(square, random.nextLong(1L << squares()) & ~(hasPiece ? 1L << square : 0));
  }

  /** With about half as many free squares. */
  @Override
  public long[] halved(long[] position) {
    long others = ((1L << squares()) - 1) & ~(hasPiece ? 1L << position[0] : 0);
    return position(position[0], taken(position) | (SplitMix.mix(taken(position) + 1) & others));
  }

  /** Takes a picture, {@code start}, or the numbers of a row of the table. */
  @Override
  public long[] parse(String text) {
    if (!ids.isEmpty()) {
      return new long[] {
        box().high()[0] ^ Arrays.copyOf(new VertexList(ids).parse(text).toLongArray(), 1)[0]
      };
    }
    if (Tuples.isStart(text)) {
      return start();
    }
    return Tuples.parse(text)
        .filter(numbers -> numbers.length == columns().size() && contains(numbers))
        .orElseGet(() -> parsePicture(text));
  }

  private long[] start() {
    return position(rows / 2 * width + width / 2, 0);
  }

  private long[] parsePicture(String text) {
    String cells = BoardText.cells(text, rows, width).orElse("");
    if (!cells.matches(hasPiece ? "[.x]*A[.x]*" : "[.x]+")) {
      throw Failure.refused(
          "bad position '%s': write start, or %d rows of %d squares joined by /, with . free and x taken%s, as in %s"
              .formatted(text, rows, width, hasPiece ? " and one A" : "", format(start())));
    }
    long taken = 0;
    for (int square = 0; square < squares(); square++) {
      taken |= cells.charAt(square) == 'x' ? 1L << square : 0;
    }
    return position(cells.indexOf('A'), taken);
  }

  @Override
  public String format(long[] position) {
    if (!ids.isEmpty() && contains(position)) {
      return new VertexList(ids).format(BitSet.valueOf(new long[] {box().high()[0] ^ position[0]}));
    }
    return contains(position)
        ? String.join("/", picture(position, position))
        : Tuples.format(position);
  }

  @Override
  public List<String> draw(long[] from, long[] to) {
    return ids.isEmpty()
        ? Stream.concat(Stream.of(""), picture(from, to).stream()).toList()
        : List.of();
  }

  private List<String> picture(long[] from, long[] to) {
    StringBuilder cells = new StringBuilder();
    for (int square = 0; square < squares(); square++) {
      boolean free = (taken(to) >>> square & 1) == 0;
      boolean wasFree = (taken(from) >>> square & 1) == 0;
      cells.append(hasPiece && square == to[0] ? 'A' : free ? '.' : wasFree ? 'o' : 'x');
    }
    return BoardText.rows(cells, width);
  }
}
