package dev.nimbus.engine.recurrence.solve;

import static java.util.stream.Collectors.joining;

import dev.nimbus.core.polyhedra.Linear;
import dev.nimbus.core.polyhedra.LoopNest;
import dev.nimbus.core.polyhedra.Polyhedron;
import dev.nimbus.engine.linear.JavaSource;
import dev.nimbus.engine.recurrence.derive.Listing;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Writes the code for one listing. A row is solved in stretches, along which no guard changes and
 * no option without a choice leaves its page. So a method that begins a stretch tests the guard and
 * finds the page, and each position then costs one load.
 *
 * @param id tells its fields and methods from those of other listings
 */
record ListingSource(Listing listing, int id, PageSource pages, JavaSource source) {
  static String form(Linear form) {
    return form.source(variable -> "v" + variable);
  }

  /** Whether a position has at most one of its options. */
  boolean isSingle() {
    return listing.nest().loops().isEmpty();
  }

  /** The flag that says whether the guard holds in the stretch. */
  String isOn() {
    return "on" + id;
  }

  /** Writes the method that shortens a stretch of {@code n} positions, and returns its name. */
  String begin(int rowAxis) {
    source.line("boolean %;", isOn());
    List<List<Linear>> parts = isSingle() ? listing.piece().parts() : List.of();
    IntStream.range(0, parts.size())
        .forEach(part -> source.line("int[] page%; int offset%;", name(part), name(part)));
    source.line("int begin%(%, int n) { % = false;", id, declared(), isOn());
    shorten(listing.nest().guard(), rowAxis, source);
    for (int part = 0; part < parts.size(); part++) {
      pages.follow(parts.get(part), rowAxis, "page" + name(part), "offset" + name(part));
    }
    source.line("% = true; return n; }", isOn());
    return "begin" + id;
  }

  /** Returns where the guard fails, and in any case keeps {@code n} to where that stays so. */
  static void shorten(Polyhedron guard, int rowAxis, JavaSource source) {
    for (Linear constraint : guard.constraints()) {
      long rise = constraint.coefficient(rowAxis);
      String value = form(constraint);
      String until = "(int) Math.min(n, -" + JavaSource.floor(value, Math.max(rise, 1)) + ")";
      source.line("if (% < 0) return %;", value, rise > 0 ? until : "n");
      if (rise < 0) {
        source.line("n = (int) Math.min(n, % + 1);", JavaSource.floor(value, -rise));
      }
    }
  }

  private String name(int part) {
    return id + "_" + part;
  }

  private String declared() {
    return JavaSource.list("long v", listing.piece().heaps());
  }

  /** The value of a single option, at position {@code i} of the stretch. */
  String value(int rowAxis) {
    List<List<Linear>> parts = listing.piece().parts();
    return IntStream.range(0, parts.size())
        .mapToObj(
            part ->
                "page"
                    + name(part)
                    + "[offset"
                    + name(part)
                    + " + i * "
                    + pages.stride(parts.get(part), rowAxis)
                    + "]")
        .collect(joining(" ^ ", "(", ")"));
  }

  /**
   * A statement that gives each option's value to the receiver.
   *
   * @param set the type of the variable {@code set} that the receiver uses, or nothing
   */
  String each(UnaryOperator<String> receiver, String set, int rowAxis) {
    if (isSingle()) {
      return "if (" + isOn() + ") " + receiver.apply(value(rowAxis));
    }
    source.line("void list%(%%) {", id, declared(), set.isEmpty() ? "" : ", " + set + " set");
    LoopNest loops = new LoopNest(Polyhedron.ALL, listing.nest().loops());
    String closing = source.open(loops, variable -> "v" + variable, ListingSource::form);
    String value =
        listing.piece().parts().stream()
            .map(
                part -> part.stream().map(ListingSource::form).collect(joining(", ", "read(", ")")))
            .collect(joining(" ^ "));
    source.line("% % }", receiver.apply(value), closing);
    String point = JavaSource.list("v", listing.piece().heaps());
    return "if (" + isOn() + ") list" + id + "(" + point + (set.isEmpty() ? ");" : ", set);");
  }
}
