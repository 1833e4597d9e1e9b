package dev.nimbus.family.rulefile.rules;

import dev.nimbus.core.arithmetic.Expression;
import dev.nimbus.core.arithmetic.Operator;
import dev.nimbus.core.arithmetic.Place;
import dev.nimbus.core.polyhedra.Linear;
import dev.nimbus.core.polyhedra.Polyhedron;
import dev.nimbus.engine.linear.Piece;
import dev.nimbus.family.rulefile.rules.RuleFile.MoveLine;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.collections4.ListUtils;

/**
 * The pieces of one line {@code move}, in one order of the heaps.
 *
 * @param options the cases in which it gives an option, with that option
 * @param suspects points at which it may give a fraction, or leave the positions
 */
record MovePieces(RuleFile file, MoveLine line, List<Option> options, List<Polyhedron> suspects) {
  /** The heaps of all parts stand end to end. */
  record Option(Case where, List<Linear> heaps) {
    Option and(Case.Value heap) {
      return new Option(
          heap.where().and(heap.above()), ListUtils.union(heaps, List.of(heap.above())));
    }
  }

  static MovePieces of(RuleFile file, MoveLine line) {
    Cases cases = new Cases(file.variables(line));
    Place place = line.place();
    List<Option> options =
        cases.where(guard(file, line), Case.of(cases.names().size())).stream()
            .map(each -> new Option(each, List.of()))
            .toList();
    List<Expression> heaps = line.parts().stream().flatMap(List::stream).toList();
    for (Expression heap : heaps) {
      options =
          Cases.each(
              options,
              option ->
                  cases.floors(heap, option.where).stream()
                      .map(option::and)
                      .filter(each -> each.where.isPossible())
                      .toList(),
              place);
    }
    List<Polyhedron> suspects = new ArrayList<>();
    for (Option option : options) {
      Stream.concat(
              heaps.stream().flatMap(heap -> cases.fractions(heap, option.where).stream()),
              line.parts().stream()
                  .map(part -> file.at(file.positions(), part).negated())
                  .flatMap(outside -> cases.where(outside, option.where).stream()))
          .forEach(suspect -> suspects.add(suspect.points()));
    }
    return new MovePieces(file, line, options, suspects);
  }

  /** All that a position and the choices must meet, in the order in which it is tested. */
  static Expression guard(RuleFile file, MoveLine line) {
    return file.positions()
        .with(Operator.AND, file.terminal().negated())
        .with(Operator.AND, line.condition());
  }

  boolean isExact() {
    return suspects.isEmpty() && options.stream().allMatch(option -> option.where.isExact());
  }

  private Piece piece(Option option, Case where) {
    int heaps = file.heaps().size();
    List<List<Linear>> parts =
        ListUtils.partition(option.heaps, heaps).stream().map(List::copyOf).toList();
    return new Piece(heaps, where.points(), parts);
  }

  /** With no piece that another one holds. */
  List<Piece> pieces() {
    List<Piece> pieces = new ArrayList<>();
    for (Option option : options) {
      Piece next = piece(option, option.where).simplified();
      if (pieces.stream().noneMatch(known -> holds(known, next))) {
        pieces.removeIf(known -> holds(next, known));
        pieces.add(next);
      }
    }
    return pieces;
  }

  private static boolean holds(Piece outer, Piece inner) {
    return outer.parts().equals(inner.parts()) && inner.points().implies(outer.points());
  }

  /** The pieces at which the move lowers a rank or, if not {@code lowers}, fails to. */
  List<Piece> ranked(Expression rank, boolean lowers) {
    Expression descends =
        line.parts().stream()
            .map(part -> file.at(rank, part).with(Operator.LESS, rank))
            .reduce((a, b) -> a.with(Operator.AND, b))
            .orElseThrow();
    Cases cases = new Cases(file.variables(line));
    return Cases.each(
        options,
        option ->
            cases.where(lowers ? descends : descends.negated(), option.where).stream()
                .map(where -> piece(option, where))
                .toList(),
        line.place());
  }

  /** It is the same for two orders of the heaps that give the same options. */
  Object key() {
    return isExact() ? Set.copyOf(pieces()) : line.key();
  }
}
