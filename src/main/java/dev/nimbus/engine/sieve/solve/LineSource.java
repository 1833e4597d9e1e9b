package dev.nimbus.engine.sieve.solve;

import dev.nimbus.core.polyhedra.Linear;
import dev.nimbus.core.polyhedra.Polyhedron;
import dev.nimbus.engine.linear.JavaSource;
import dev.nimbus.engine.recurrence.derive.RowLine;
import dev.nimbus.engine.recurrence.derive.Rows;
import dev.nimbus.engine.sieve.lines.LineIndex;

/**
 * Expressions for one line in the row {@code v0, v1, ...}.
 *
 * @param id tells its fields and variables from those of other lines
 */
record LineSource(RowLine line, LineIndex index, int id, Rows table, int stride) {
  static String form(Linear form) {
    return form.source(variable -> "v" + variable);
  }

  static String test(Polyhedron points) {
    return JavaSource.test(points, LineSource::form);
  }

  String set() {
    return "set" + id;
  }

  /** The arguments by which a kernel reaches its words. */
  String words() {
    return "words" + id + ", " + stride;
  }

  private String at(Linear form, long[] offset) {
    String steps =
        JavaSource.floor(
            form(Linear.variable(index.lead()).plus(offset[index.lead()])), index.stride());
    return form.substitute(Linear.shifted(offset, 1))
        .source(variable -> variable < offset.length ? "v" + variable : steps);
  }

  /** Of the line through the row that is an offset further on. */
  String number(long[] offset) {
    return index.count() == 1 ? "0" : "(base" + id + " + (int) " + at(index.number(), offset) + ")";
  }

  String shift(long[] offset) {
    return at(index.shift(), offset);
  }

  String number() {
    return number(new long[line.step().length]);
  }

  String shift() {
    return shift(new long[line.step().length]);
  }

  /** Whether neighbouring rows are on one line. */
  boolean isShared() {
    return index.number().coefficient(table.fastest()) == 0;
  }

  /** The first place that the set may have. */
  String first() {
    return line.places().lower().length == 0
        ? "0L"
        : "Math.max(0L, " + JavaSource.first(line.places(), LineSource::form) + ")";
  }

  String last() {
    return "Math.min("
        + table.box().high()[table.place()]
        + "L, "
        + JavaSource.last(line.places(), LineSource::form)
        + ")";
  }
}
