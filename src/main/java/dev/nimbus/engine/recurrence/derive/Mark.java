package dev.nimbus.engine.recurrence.derive;

import dev.nimbus.core.polyhedra.Linear;
import dev.nimbus.core.polyhedra.LoopNest;
import dev.nimbus.core.polyhedra.Polyhedron;
import dev.nimbus.core.space.Box;
import dev.nimbus.engine.linear.Piece;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The places in one row that can move to a given position. For taking 1 from the first of two heaps
 * and any number from the second, the row is one further on, and the places are those from the
 * position's own.
 *
 * @param offset from the position's row to theirs
 * @param rows has every row that it can mark. The row that is an offset before one is a row too.
 * @param places loops over the choices, and last over the places. The first variables are the
 *     position.
 * @param leaves whether it takes them out of a window, and not into a set
 * @param endsRow whether the places go on to the end of their row
 */
public record Mark(long[] offset, Polyhedron rows, LoopNest places, boolean leaves, boolean endsRow)
    implements Serializable {
  private static final int MOST_OFFSETS = 64;

  /** Has all that a piece may take from the heaps of a row. */
  static Box offsets(Piece piece, int place) {
    List<Linear> taken = piece.taken(piece.parts().get(0));
    Box offsets = new Box(new long[piece.heaps()], new long[piece.heaps()]);
    for (int heap = 0; heap < piece.heaps(); heap++) {
      if (heap != place) {
        // No position of the table has an option in a later row.
        offsets.low()[heap] = Math.max(0, piece.points().least(taken.get(heap)).orElse(0));
        offsets.high()[heap] =
            Math.max(offsets.low()[heap], piece.points().greatest(taken.get(heap)).orElse(0));
      }
    }
    return offsets;
  }

  /**
   * One for each offset of a piece. It throws {@link ArithmeticException} if those are too many.
   */
  static List<Mark> of(Piece piece, Rows table, Use use) {
    Box offsets = offsets(piece, table.place());
    if (offsets.volume().doubleValue() > MOST_OFFSETS) {
      throw new ArithmeticException("too many rows to look back at");
    }
    List<Mark> marks = new ArrayList<>();
    long[] offset = offsets.low().clone();
    do {
      Piece parents = parents(piece, offset, table.place());
      if (!parents.and(table.hull()).isEmpty()) {
        // A window counts each choice, and must lose it as often as it gained it.
        marks.add(
            of(
                use == Use.SET ? parents.simplified() : parents.withoutFixedChoices(),
                offset.clone(),
                table,
                use));
      }
    } while (offsets.next(offset));
    return marks;
  }

  /** Where the places go. */
  enum Use {
    SET,
    INTO_WINDOW,
    OUT_OF_WINDOW
  }

  /** The same points, whose variables are the option, the parent's place, and the choices. */
  private static Piece parents(Piece piece, long[] offset, int place) {
    int heaps = piece.heaps();
    List<Linear> renamed = new ArrayList<>(Linear.shifted(offset, 1));
    renamed.set(place, Linear.variable(heaps));
    renamed.addAll(
        Linear.variables(piece.variables() + 1).subList(heaps + 1, piece.variables() + 1));
    Piece moved = piece.substitute(renamed);
    Polyhedron points = moved.points();
    for (int heap = 0; heap < heaps; heap++) {
      points = points.andZero(moved.parts().get(0).get(heap).minus(Linear.variable(heap)));
    }
    return new Piece(heaps + 1, points, List.of());
  }

  private static Mark of(Piece parents, long[] offset, Rows table, Use use) {
    int heaps = offset.length;
    int last = parents.variables() - 1;
    List<Linear> placeLast = new ArrayList<>(Linear.variables(last + 1));
    Collections.swap(placeLast, heaps, last);
    Polyhedron points = parents.points().substitute(placeLast);
    LoopNest places =
        Listing.of(new Piece(heaps, points, List.of()), table.hull(), table.box(), 0, 0).nest();

    List<Linear> parent = new ArrayList<>(Linear.shifted(offset, 1));
    parent.set(table.place(), Linear.variable(last));
    Polyhedron inRow = table.hull().substitute(parent);
    Polyhedron from =
        points.shadow(heaps).and(table.hull()).without(table.place()).and(table.rows());
    return new Mark(
        offset,
        from.shifted(offset, 1).given(table.rows()),
        places,
        use == Use.OUT_OF_WINDOW,
        Stream.of(places.loops().get(last - heaps).upper()).allMatch(inRow::implies));
  }

  /** The rows from which it is made. */
  public Polyhedron sources() {
    return rows.shifted(offset, -1);
  }

  /** The loop over the places. */
  public LoopNest.Loop range() {
    return places.loops().get(places.loops().size() - 1);
  }

  /** The guard, and the loops outside that one. */
  public LoopNest choices() {
    return new LoopNest(places.guard(), places.loops().subList(0, places.loops().size() - 1));
  }

  /** Whether it marks just the position's own place. */
  public boolean keepsPlace(Rows table) {
    return places.loops().size() == 1
        && range().isSingle()
        && range()
            .lower()[0]
            .equals(Linear.variable(range().variable()).minus(Linear.variable(table.place())));
  }

  public boolean isWithinRow() {
    return LongStream.of(offset).allMatch(each -> each == 0);
  }
}
