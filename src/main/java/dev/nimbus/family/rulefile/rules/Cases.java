package dev.nimbus.family.rulefile.rules;

import dev.nimbus.core.arithmetic.Constants;
import dev.nimbus.core.arithmetic.Expression;
import dev.nimbus.core.arithmetic.Operator;
import dev.nimbus.core.arithmetic.Place;
import dev.nimbus.core.polyhedra.Linear;
import dev.nimbus.engine.linear.LinearGame;
import dev.nimbus.family.rulefile.rules.Case.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.math3.util.ArithmeticUtils;

/**
 * Splits points into the cases in which an expression is linear: at each {@code or}, {@code !=},
 * {@code min}, {@code max} and {@code abs}.
 *
 * @param names of the first variables
 */
record Cases(List<String> names) {
  /** Where a condition holds. Its linear parts come first, since they bound the others. */
  List<Case> where(Expression condition, Case start) {
    List<Case> cases = List.of(start);
    for (Expression part :
        condition
            .terms(Operator.AND)
            .sorted(Comparator.comparing(each -> !isLinear(each)))
            .toList()) {
      cases = each(cases, one -> holding(part, one), part.place());
    }
    return cases;
  }

  /** Refuses rules that split into too many. */
  static <A, B> List<B> each(List<A> all, Function<A, List<B>> split, Place place) {
    List<B> found = new ArrayList<>();
    for (A one : all) {
      try {
        found.addAll(split.apply(one));
      } catch (ArithmeticException e) {
        throw place.mistake(
            "its numbers overflow 64 bits, or its conditions are too many to solve");
      }
      requireFew(found.size(), place);
    }
    return found;
  }

  static void requireFew(int pieces, Place place) {
    if (pieces > LinearGame.MOST_PIECES) {
      throw place.mistake(
          "the rules split into more than %d pieces, which is the limit; each or, !=, min, max, abs and order of symmetric heaps makes more"
              .formatted(LinearGame.MOST_PIECES));
    }
  }

  static boolean isLinear(Expression expression) {
    if (expression.isConstant()) {
      return true;
    }
    return expression.operands().stream().allMatch(Cases::isLinear)
        && switch (expression.operator()) {
          case MULTIPLY -> expression.left().isConstant() || expression.right().isConstant();
          case DIVIDE, REMAINDER -> expression.right().isConstant();
          case XOR, POW, ISQRT, GCD -> false;
          default -> true;
        };
  }

  /** Whether it may be a fraction with a denominator that is not constant. */
  private static boolean isRatio(Expression number) {
    return switch (number.operator()) {
      case DIVIDE -> !number.right().isConstant() || isRatio(number.left());
      case ADD, SUBTRACT, MULTIPLY, MIN, MAX -> isRatio(number.left()) || isRatio(number.right());
      default -> false;
    };
  }

  private List<Case> holding(Expression condition, Case start) {
    if (condition.operator() == Operator.OR) {
      return each(condition.operands(), either -> where(either, start), condition.place());
    }
    if (isRatio(condition.left()) || isRatio(condition.right())) {
      return List.of(start.inexact());
    }
    return overOne(
            condition,
            start,
            (left, right) -> {
              Linear room = right.above().minus(left.above());
              return List.of(
                  switch (condition.operator()) {
                    case EQUAL -> right.where().and(room, room.times(-1));
                    case LESS -> right.where().and(room.plus(-1));
                    default -> right.where().and(room);
                  });
            })
        .stream()
        .filter(Case::isPossible)
        .toList();
  }

  /** The case of the right operand is the one that holds for both. */
  private <T> List<T> both(Expression pair, Case start, BiFunction<Value, Value, List<T>> join) {
    Expression second = pair.operands().get(pair.operands().size() - 1);
    return each(
        values(pair.left(), start),
        left -> each(values(second, left.where()), right -> join.apply(left, right), pair.place()),
        pair.place());
  }

  private <T> List<T> overOne(Expression pair, Case start, BiFunction<Value, Value, List<T>> join) {
    return both(
        pair,
        start,
        (left, right) -> {
          long below = ArithmeticUtils.lcm(left.below(), right.below());
          return join.apply(
              new Value(left.where(), left.above().times(below / left.below()), below),
              new Value(right.where(), right.above().times(below / right.below()), below));
        });
  }

  /** Of a number that is rounded down. */
  List<Value> floors(Expression number, Case start) {
    if (!isRatio(number)) {
      return each(
          values(number, start),
          one -> List.of(one.where().floor(one.above(), one.below())),
          number.place());
    }
    return number.operator() == Operator.DIVIDE ? bounded(number, start) : unknown(number, start);
  }

  private List<Value> values(Expression number, Case start) {
    if (number.isConstant()) {
      long[] value = Constants.fraction(number);
      return List.of(new Value(start, Linear.constant(value[0]), value[1]));
    }
    return switch (number.operator()) {
      case NAME -> List.of(new Value(start, Linear.variable(names.indexOf(number.atom())), 1));
      case ADD, SUBTRACT -> {
        int sign = number.operator() == Operator.ADD ? 1 : -1;
        yield overOne(
            number,
            start,
            (a, b) ->
                List.of(new Value(b.where(), a.above().combine(1, b.above(), sign), b.below())));
      }
      case MULTIPLY -> both(number, start, (a, b) -> List.of(product(a, b)));
      case DIVIDE -> {
        Expression inverse =
            Expression.of(
                Operator.DIVIDE,
                number.place(),
                Expression.number(1, number.place()),
                number.right());
        yield values(number.left().with(Operator.MULTIPLY, inverse), start);
      }
      case MIN, MAX -> overOne(number, start, (a, b) -> extremes(number.operator(), a, b));
      case FLOOR -> floors(number.left(), start);
      default -> bounded(number, start);
    };
  }

  private static Value product(Value a, Value b) {
    long below = Math.multiplyExact(a.below(), b.below());
    if (a.above().isConstant() || b.above().isConstant()) {
      Linear above =
          a.above().isConstant()
              ? b.above().times(a.above().constant())
              : a.above().times(b.above().constant());
      return new Value(b.where(), above, below);
    }
    Value term = term(Operator.MULTIPLY, a, b);
    return new Value(term.where(), term.above(), below);
  }

  private static List<Value> extremes(Operator which, Value a, Value b) {
    Linear firstWins = b.above().minus(a.above()).times(which == Operator.MIN ? 1 : -1);
    Case where = b.where();
    // Where the two are equal either will do, and one case is better than two.
    if (where.points().implies(firstWins.times(-1))) {
      return List.of(b);
    }
    return Stream.of(
            new Value(where.and(firstWins), a.above(), a.below()),
            new Value(where.and(firstWins.opposite()), b.above(), b.below()))
        .filter(value -> value.where().isPossible())
        .toList();
  }

  /** Of a function of whole numbers. */
  private List<Value> bounded(Expression number, Case start) {
    if (number.operands().stream().anyMatch(Cases::isRatio)) {
      return unknown(number, start);
    }
    return both(
        number,
        start,
        (a, b) -> {
          if (a.below() != 1 || b.below() != 1) {
            return unknown(number, b.where());
          }
          long modulus = b.above().isConstant() ? Math.absExact(b.above().constant()) : 0;
          if (number.operator() != Operator.REMAINDER || modulus == 0) {
            return List.of(term(number.operator(), a, b));
          }
          Value quotient = b.where().floor(a.above(), modulus);
          return List.of(
              new Value(quotient.where(), a.above().combine(1, quotient.above(), -modulus), 1));
        });
  }

  private static Value term(Operator operator, Value a, Value b) {
    Case where = b.where().inexact();
    return where.term(
        operator + " " + a.above() + " " + b.above(),
        term -> new TermBounds(where, term, a.above(), b.above()).of(operator));
  }

  private static List<Value> unknown(Expression number, Case start) {
    return List.of(start.inexact().term(number.toString(), term -> List.of()));
  }

  /** Where a number that should be whole may be a fraction. */
  List<Case> fractions(Expression number, Case start) {
    return number.isConstant() || !isRatio(number)
        ? where(
            Expression.of(Operator.FLOOR, number.place(), number).with(Operator.LESS, number),
            start)
        : List.of(start.inexact());
  }
}
