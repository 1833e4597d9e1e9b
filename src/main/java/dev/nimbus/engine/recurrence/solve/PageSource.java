package dev.nimbus.engine.recurrence.solve;

import static java.util.stream.Collectors.joining;

import dev.nimbus.core.polyhedra.Linear;
import dev.nimbus.engine.linear.JavaSource;
import dev.nimbus.engine.recurrence.tile.PageGrid;
import java.util.List;
import java.util.stream.IntStream;

/** Writes the code that finds values in the pages of a grid. */
record PageSource(PageGrid grid, JavaSource source) {
  /** Of a number that is not negative. */
  static String quotient(String number, long divisor) {
    return Long.bitCount(divisor) == 1
        ? JavaSource.floor(number, divisor)
        : "(" + number + " / " + divisor + ")";
  }

  private IntStream axes() {
    return IntStream.range(0, grid.sides().length);
  }

  private String within(String coordinate, int axis) {
    int side = grid.sides()[axis];
    String remainder = Integer.bitCount(side) == 1 ? " & " + (side - 1) : " % " + side;
    return "((int) " + coordinate + (grid.across(axis) > 1 ? remainder : "") + ")";
  }

  /** The array that holds the point whose coordinates have this prefix. */
  private String page(String prefix) {
    return axes()
        .filter(axis -> grid.across(axis) > 1)
        .mapToObj(
            axis ->
                " + "
                    + quotient("(int) " + prefix + axis, grid.sides()[axis])
                    + " * "
                    + grid.pageSteps()[axis])
        .collect(joining("", "pages.page(0", ")"));
  }

  private String offset(String prefix) {
    return axes()
        .mapToObj(axis -> within(prefix + axis, axis) + " * " + grid.offsetSteps()[axis])
        .collect(joining(" + "));
  }

  /** Writes the method {@code read}, for the value at any point. */
  void read() {
    source.line(
        "int read(%) { return %[%]; }",
        JavaSource.list("long v", grid.sides().length), page("v"), offset("v"));
  }

  /** Sets two fields to where an option is, and keeps {@code n} to the positions in that page. */
  void follow(List<Linear> option, int rowAxis, String page, String offset) {
    source.line("{");
    for (int axis = 0; axis < option.size(); axis++) {
      source.line("long q% = %;", axis, ListingSource.form(option.get(axis)));
      long rise = option.get(axis).coefficient(rowAxis);
      if (rise != 0 && grid.across(axis) > 1) {
        String room = (rise > 0 ? grid.sides()[axis] - 1 + " - " : "") + within("q" + axis, axis);
        source.line(
            "n = (int) Math.min(n, % + 1);", quotient("(long) (" + room + ")", Math.abs(rise)));
      }
    }
    source.line("% = %; % = %; }", page, page("q"), offset, offset("q"));
  }

  /** How an option's offset rises along a row. It overflows only if each leaves its page. */
  int stride(List<Linear> option, int rowAxis) {
    return (int)
        axes()
            .mapToLong(axis -> option.get(axis).coefficient(rowAxis) * grid.offsetSteps()[axis])
            .sum();
  }
}
