package dev.nimbus.engine.recurrence.derive;

import dev.nimbus.core.polyhedra.Linear;
import dev.nimbus.core.polyhedra.LoopNest;
import dev.nimbus.core.polyhedra.Polyhedron;
import dev.nimbus.engine.linear.LinearGame;
import dev.nimbus.engine.linear.LinearMove;
import dev.nimbus.engine.linear.Piece;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;

/**
 * What the compiler makes of a game's moves for finding its P-positions a row at a time. A place
 * loses if no set has it, and no mark.
 *
 * @param sets the indexes of the lines that hold a row's own options
 * @param marks those that go straight into a row, from itself or from one a little before it
 * @param moves for each piece, the loops over a position's options
 */
public record RowSweep(
    Rows table, List<RowLine> lines, List<Integer> sets, List<Mark> marks, List<LoopNest> moves)
    implements Serializable {
  /** The JIT leaves a method alone that names more. */
  public static final int MOST_LINES = 40;

  private static final int MOST_MARKS = 128;

  /**
   * Nothing, unless the moves are linear, let no heap grow, and have recurrences for whole rows.
   */
  public static Optional<RowSweep> of(LinearGame game, Rows table) {
    try {
      return pieces(game, table.hull())
          .map(pieces -> derive(pieces, table))
          .filter(
              sweep -> sweep.lines.size() <= MOST_LINES && sweep.allMarks().count() <= MOST_MARKS);
    } catch (ArithmeticException tooLarge) {
      return Optional.empty();
    }
  }

  private static Optional<List<Piece>> pieces(LinearGame game, Polyhedron hull) {
    if (!game.isConvex() || !game.linearMoves().stream().allMatch(LinearMove::isExact)) {
      return Optional.empty();
    }
    List<Piece> pieces =
        game.linearMoves().stream()
            .flatMap(move -> move.pieces().stream())
            .map(piece -> piece.and(hull))
            .filter(piece -> !piece.isEmpty())
            .toList();
    return Optional.of(pieces)
        .filter(
            all ->
                all.size() <= MOST_MARKS && all.stream().allMatch(piece -> descends(piece, hull)));
  }

  private static boolean descends(Piece piece, Polyhedron hull) {
    List<Linear> taken = piece.taken(piece.parts().get(0));
    return piece.points().implies(Polyhedron.of(taken).and(sum(taken).plus(-1)))
        && piece.leaving(hull).findAny().isEmpty();
  }

  private static Linear sum(List<Linear> forms) {
    return forms.stream().reduce(Linear.ZERO, Linear::plus);
  }

  private static RowSweep derive(List<Piece> pieces, Rows table) {
    int place = table.place();
    Polyhedron wholeRows = table.rows().and(Polyhedron.of(table.box()));
    List<Mark> marks = new ArrayList<>();
    List<Derivation.Source> across = new ArrayList<>();
    List<LoopNest> moves = new ArrayList<>();
    for (Piece piece : pieces) {
      List<Linear> taken = piece.taken(piece.parts().get(0));
      Linear leavesRow = sum(taken).minus(taken.get(place)).plus(-1);
      Piece within = piece.with(piece.points().and(leavesRow.opposite()));
      if (!within.isEmpty()) {
        marks.addAll(Mark.of(within, table, Mark.Use.SET));
      }
      Piece other = piece.with(piece.points().and(leavesRow));
      if (!other.isEmpty()) {
        across.add(new Derivation.Source(widened(other, table, wholeRows), 0));
      }
      moves.add(Listing.of(piece.simplified(), table.hull(), table.box(), 0, 0).nest());
    }
    List<Linear> heaps = Linear.variables(table.box().axes());
    Derivation derivation =
        new RowDerivation(
            new SweepOrder(ArrayUtils.add(table.axes(), place), heaps, heaps, table.box()),
            wholeRows);
    Derivation.Sets own = derivation.derive(across);
    own.listed()
        .forEach(
            listing ->
                Mark.of(listing.piece(), table, Mark.Use.SET).stream()
                    .filter(mark -> !mark.isWithinRow())
                    .forEach(marks::add));
    List<RowLine> lines =
        derivation.recurrences().stream().map(each -> RowLine.of(each, table)).toList();
    return new RowSweep(table, lines, own.recurrences(), marks, moves);
  }

  /**
   * Lets a piece go on past the ends of its rows, where nothing is read. Otherwise an end that
   * moves from row to row would be a face, with work in every row.
   */
  private static Piece widened(Piece piece, Rows table, Polyhedron wholeRows) {
    return wholeRows.implies(table.hull())
        ? piece
        : piece.with(
            piece
                .points()
                .given(table.hull())
                .and(piece.points().without(table.place()))
                .and(wholeRows));
  }

  public Stream<Mark> allMarks() {
    return Stream.concat(marks.stream(), lines.stream().flatMap(line -> line.marks().stream()));
  }

  /** The marks that must wait for their row. */
  public List<Mark> delayed() {
    return Stream.concat(
            marks.stream().filter(mark -> !mark.isWithinRow()),
            lines.stream()
                .flatMap(line -> line.marks().stream().filter(mark -> !line.isDirect(mark))))
        .toList();
  }

  /** Whether some of a row's marks need a bit for each place. */
  public boolean marksPlaces() {
    return !marks.stream().allMatch(Mark::endsRow);
  }

  public boolean isGathered(int line) {
    return lines.stream().anyMatch(each -> each.gathered().contains(line));
  }
}
