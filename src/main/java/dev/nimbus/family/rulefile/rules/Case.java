package dev.nimbus.family.rulefile.rules;

import dev.nimbus.core.polyhedra.Linear;
import dev.nimbus.core.polyhedra.Polyhedron;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Points on which some expressions are linear. Each quotient that is rounded has a further
 * variable, and so has each term that is not linear at all.
 *
 * @param terms those further variables, by what they stand for
 * @param isExact false if something is known only by bounds, so that there are points too many
 */
record Case(Polyhedron points, int variables, Map<String, Linear> terms, boolean isExact) {
  /** A number within a case: a linear form over a positive denominator. */
  record Value(Case where, Linear above, long below) {}

  /** So many variables, each a whole number from 0. */
  static Case of(int variables) {
    return new Case(Polyhedron.of(Linear.variables(variables)), variables, Map.of(), true);
  }

  Case and(Linear... constraints) {
    return new Case(points.and(constraints), variables, terms, isExact);
  }

  Case inexact() {
    return new Case(points, variables, terms, false);
  }

  boolean isPossible() {
    return !points.isEmpty();
  }

  /** The variable for a term. {@code facts} gives its constraints, if it is new. */
  Value term(String name, Function<Linear, List<Linear>> facts) {
    Linear known = terms.get(name);
    if (known != null) {
      return new Value(this, known, 1);
    }
    Linear term = Linear.variable(variables);
    Map<String, Linear> more = new HashMap<>(terms);
    more.put(name, term);
    Polyhedron bounded = points.and(Polyhedron.of(facts.apply(term)));
    return new Value(new Case(bounded, variables + 1, more, isExact), term, 1);
  }

  Value floor(Linear above, long below) {
    if (below == 1) {
      return new Value(this, above, 1);
    }
    return term(
        above + "/" + below,
        quotient -> {
          Linear remainder = above.combine(1, quotient, -below);
          return List.of(remainder, remainder.times(-1).plus(below - 1));
        });
  }

  /** The least that a form can be, or -1 if that is below 0 or unknown. */
  long least(Linear form) {
    return Math.max(-1, points.least(form).orElse(-1));
  }
}
