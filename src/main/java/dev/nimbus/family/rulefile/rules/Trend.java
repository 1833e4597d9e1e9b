package dev.nimbus.family.rulefile.rules;

import dev.nimbus.core.arithmetic.Expression;
import dev.nimbus.core.arithmetic.Operator;
import dev.nimbus.core.polyhedra.Polyhedron;
import java.util.List;
import java.util.Map;

/**
 * Tells how a number changes as the last of some variables rises.
 *
 * @param range holds all the points that matter
 */
record Trend(List<String> names, Polyhedron range) {
  boolean neverRises(Expression number) {
    return moves(number, -1);
  }

  /** Whether it is shown to move only upwards or, with the sign -1, only downwards. */
  private boolean moves(Expression number, int sign) {
    if (isLevel(number)) {
      return true;
    }
    return switch (number.operator()) {
      case NAME -> sign > 0;
      case SUBTRACT -> moves(number.left(), sign) && moves(number.right(), -sign);
      case ADD, MIN, MAX, FLOOR, ISQRT -> allMove(number, sign);
      case MULTIPLY ->
          allMove(number, sign) && number.operands().stream().allMatch(each -> isAtLeast(each, 0));
      case DIVIDE ->
          isLevel(number.right()) && moves(number.left(), sign) && isAtLeast(number.right(), 0);
      case POW ->
          allMove(number, sign) && isAtLeast(number.left(), isLevel(number.right()) ? 0 : 1);
      default -> false;
    };
  }

  private boolean allMove(Expression number, int sign) {
    return number.operands().stream().allMatch(operand -> moves(operand, sign));
  }

  private boolean isLevel(Expression number) {
    return number.names().noneMatch(name -> name.atom().equals(names.get(names.size() - 1)));
  }

  private boolean isAtLeast(Expression number, long least) {
    Expression below = number.with(Operator.LESS, Expression.number(least, number.place()));
    return new Cases(names).where(below, new Case(range, names.size(), Map.of(), true)).isEmpty();
  }
}
