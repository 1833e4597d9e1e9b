package dev.nimbus.engine.sieve.solve;

import dev.nimbus.core.polyhedra.Linear;
import dev.nimbus.core.polyhedra.LoopNest;
import dev.nimbus.core.polyhedra.Polyhedron;
import dev.nimbus.engine.linear.JavaSource;
import dev.nimbus.engine.recurrence.derive.Mark;
import dev.nimbus.engine.recurrence.derive.RowLine;
import dev.nimbus.engine.recurrence.derive.RowSweep;
import dev.nimbus.engine.recurrence.derive.Rows;
import dev.nimbus.engine.sieve.lines.LineIndex;
import dev.nimbus.engine.sieve.lines.RowBatch;
import dev.nimbus.engine.sieve.lines.SieveLayout;
import dev.nimbus.engine.sieve.lines.SieveLines;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Writes the part of a kernel that takes rows in batches, by {@link FirstOpenPlaces}.
 *
 * @param followed the rows in which some line has more to do than to take the row's own P-positions
 */
record BatchSource(
    SieveLayout layout, List<LineSource> sets, List<Polyhedron> followed, JavaSource source) {
  /** Fewer rows are quicker one by one. */
  private static final int FEWEST_ROWS = 6;

  /**
   * Whether rows start alike, and a P-position ends its row and closes its place on a shared line.
   */
  static boolean suits(SieveLayout layout) {
    RowSweep sweep = layout.sweep();
    Rows table = sweep.table();
    List<LineIndex> indexes = layout.indexes();
    return layout.readsRowsTogether()
        && List.of(table.places().lower()).equals(List.of(Linear.variable(table.place())))
        && sweep.marks().stream().anyMatch(mark -> mark.isWithinRow() && mark.endsRow())
        && sweep.sets().stream()
            .allMatch(
                set ->
                    indexes.get(set).number().coefficient(table.fastest()) != 0
                        || closing(sweep.lines().get(set), table).isPresent());
  }

  /** The mark by which a line takes the very place of a P-position. */
  static Optional<Mark> closing(RowLine line, Rows table) {
    return line.marks().stream()
        .filter(mark -> line.isDirect(mark) && mark.keepsPlace(table))
        .findFirst();
  }

  /**
   * The method solves at least one row, and returns how many. {@code row} has its heaps as
   * arguments.
   */
  void write(String declared, String row) {
    Rows table = layout.table();
    source
        .line(
            "final FirstOpenPlaces guess = new FirstOpenPlaces(%); int patience = %;",
            sets.size(), RowBatch.MOST_ROWS)
        .line("int someRows(%, int most) { long count = Math.min(most, patience);", declared);
    irregular().forEach(rows -> source.line("count = Math.min(count, %);", rowsBefore(rows)));
    source
        .line("patience = Math.min(patience + 1, %);", RowBatch.MOST_ROWS)
        .line("if (count < %) { follow(%); search(%); return 1; }", FEWEST_ROWS, row, row);
    begin();
    sets.forEach(
        set -> source.line("guess.add(%, %, %);", set.set(), set.number(), set.isShared()));
    source
        .line(
            "long start = v%, v%; for (long rows = guess.find(); rows != 0; rows &= rows - 1) {",
            table.fastest(), table.place())
        .line(
            "int i = Long.numberOfTrailingZeros(rows); v% = start + i; v% = guess.place(i);",
            table.fastest(), table.place())
        // Where guesses fail often, batches get shorter, and then stop.
        .line(
            "if (!accept(%)) { search(%); patience = (patience + i) / 2; return i + 1; } }",
            JavaSource.list("v", table.box().axes()), row)
        .line("patience = Math.min(2 * patience, %); return (int) count; }", RowBatch.MOST_ROWS);
  }

  /** The rows that no batch may have. */
  private Stream<Polyhedron> irregular() {
    RowSweep sweep = layout.sweep();
    return Stream.of(
            followed.stream(),
            sweep.marks().stream().filter(mark -> !mark.isWithinRow()).map(Mark::rows),
            sets.stream()
                .filter(set -> SieveLines.hasEmptyLine(sweep, set.id()))
                .flatMap(set -> set.line().rows().constraints().stream())
                .map(guard -> Polyhedron.ALL.and(guard.opposite())))
        .flatMap(each -> each);
  }

  /** So many rows at least, from this one on, are outside a region. */
  private String rowsBefore(Polyhedron region) {
    String rows = "0L";
    for (Linear constraint : region.constraints()) {
      long rise = constraint.coefficient(layout.table().fastest());
      String value = LineSource.form(constraint);
      rows =
          "Math.max("
              + rows
              + ", "
              + (rise > 0 ? "-" + JavaSource.floor(value, rise) : value + " < 0 ? count : 0L")
              + ")";
    }
    return rows;
  }

  /** Any one bound of a row will do for a guess, but one that rises by a place a row is exact. */
  private void begin() {
    Rows table = layout.table();
    LoopNest.Loop places = table.places();
    int fastest = table.fastest();
    source.line(
        "long last = %;",
        JavaSource.last(
            places,
            bound ->
                "("
                    + LineSource.form(bound)
                    + " + "
                    + Math.max(0, bound.coefficient(fastest))
                    + "L * (count - 1))"));
    Stream.of(places.upper())
        .filter(bound -> bound.coefficient(fastest) == 1 && bound.coefficient(table.place()) == -1)
        .map(bound -> LineSource.form(bound.without(table.place())))
        .forEach(
            end ->
                source.line(
                    "if (% + count - 1 == last) guess.begin((int) count, %, true); else",
                    end, end));
    source.line("guess.begin((int) count, last, false);");
  }
}
