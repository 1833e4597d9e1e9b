package dev.nimbus.family.rulefile.rules;

import dev.nimbus.core.arithmetic.Operator;
import dev.nimbus.core.polyhedra.Linear;
import java.util.ArrayList;
import java.util.List;

/**
 * Linear bounds on a term that is not linear. They show that its choices are finite, and which way
 * its move leads: for k and y from 1, the product k*y is at least k + y - 1.
 *
 * @param term its variable
 */
record TermBounds(Case where, Linear term, Linear left, Linear right) {
  /** Larger bounds would only risk an overflow. */
  private static final long LARGEST = 1 << 16;

  /** {@link Operator#DIVIDE} stands for a quotient that is rounded down. */
  List<Linear> of(Operator operator) {
    long a = Math.min(where.least(left), LARGEST);
    long b = Math.min(where.least(right), LARGEST);
    List<Linear> facts = new ArrayList<>();
    if (operator != Operator.MULTIPLY && operator != Operator.DIVIDE && operator != Operator.POW) {
      facts.add(term);
    }
    if (operator == Operator.REMAINDER && b > 0) {
      facts.add(right.minus(term).plus(-1));
    }
    if (a >= 0 && b >= 0) {
      facts.add(term);
      facts.addAll(ofNaturals(operator, a, b));
    }
    return facts;
  }

  /** The operands are at least a and b. */
  private List<Linear> ofNaturals(Operator operator, long a, long b) {
    return switch (operator) {
      case MULTIPLY ->
          List.of(
              term.combine(1, right, -a).combine(1, left, -b).plus(a * b),
              left.equals(right) ? term.minus(left) : term);
      case DIVIDE -> List.of(left.combine(1, term, -Math.max(b, 1)));
      case REMAINDER ->
          List.of(
              left.minus(term).minus(where.least(left.minus(right)) >= 0 ? right : Linear.ZERO));
      case XOR ->
          List.of(
              left.plus(right).minus(term),
              term.plus(left).minus(right),
              term.plus(right).minus(left));
      case POW ->
          List.of(
              a > 1 ? term.minus(right).plus(-1) : term.plus(-a), b > 0 ? term.minus(left) : term);
      case ISQRT -> List.of(left.minus(term), term.plus(-Math.min(a, 1)));
      default -> ofDivisor(a, b);
    };
  }

  private List<Linear> ofDivisor(long a, long b) {
    return List.of(
        term.plus(-Math.min(a + b, 1)),
        a > 0 ? left.minus(term) : term,
        b > 0 ? right.minus(term) : term);
  }
}
