package dev.nimbus.core.arithmetic;

import static java.util.stream.Collectors.joining;

import java.io.Serializable;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A number or a condition, as a tree.
 *
 * @param atom the digits of a whole number, or a name; otherwise it is empty
 * @param size how many nodes it has
 */
public record Expression(
    Operator operator, String atom, List<Expression> operands, Place place, int size)
    implements Serializable {
  /** Every walk of the tree is recursive. */
  private static final int LARGEST = 2000;

  public static Expression number(BigInteger value, Place place) {
    return new Expression(Operator.NUMBER, value.toString(), List.of(), place, 1);
  }

  public static Expression number(long value, Place place) {
    return number(BigInteger.valueOf(value), place);
  }

  public static Expression name(String name, Place place) {
    return new Expression(Operator.NAME, name, List.of(), place, 1);
  }

  public static Expression of(Operator operator, Place place, Expression... operands) {
    int size = 1 + Stream.of(operands).mapToInt(Expression::size).sum();
    if (size > LARGEST) {
      throw place.mistake("it is too long");
    }
    return new Expression(operator, "", List.of(operands), place, size);
  }

  /** A condition that always holds, or never. */
  public static Expression truth(boolean holds, Place place) {
    return of(holds ? Operator.AT_MOST : Operator.LESS, place, number(0, place), number(0, place));
  }

  public Expression left() {
    return operands.get(0);
  }

  public Expression right() {
    return operands.get(1);
  }

  /** This as the left operand. */
  public Expression with(Operator joint, Expression other) {
    return of(joint, place, this, other);
  }

  /** The condition that holds where this one fails. */
  public Expression negated() {
    return switch (operator) {
      case LESS -> of(Operator.AT_MOST, place, right(), left());
      case AT_MOST -> of(Operator.LESS, place, right(), left());
      case EQUAL ->
          of(Operator.LESS, place, left(), right())
              .with(Operator.OR, of(Operator.LESS, place, right(), left()));
      case AND -> of(Operator.OR, place, left().negated(), right().negated());
      case OR -> of(Operator.AND, place, left().negated(), right().negated());
      default -> throw new IllegalStateException(operator.name());
    };
  }

  /** The names in it, in the order in which they are written. */
  public Stream<Expression> names() {
    return operator == Operator.NAME
        ? Stream.of(this)
        : operands.stream().flatMap(Expression::names);
  }

  public boolean isConstant() {
    return operator != Operator.NAME && operands.stream().allMatch(Expression::isConstant);
  }

  /** With other expressions in place of some names. */
  public Expression substitute(Map<String, Expression> values) {
    if (operands.isEmpty()) {
      Expression value = operator == Operator.NAME ? values.get(atom) : null;
      return value == null
          ? this
          : new Expression(value.operator, value.atom, value.operands, place, value.size);
    }
    return of(
        operator,
        place,
        operands.stream().map(each -> each.substitute(values)).toArray(Expression[]::new));
  }

  /** The operands of a chain such as a + b + c; or itself, if it has another operator. */
  public Stream<Expression> terms(Operator joint) {
    return operator == joint
        ? operands.stream().flatMap(each -> each.terms(joint))
        : Stream.of(this);
  }

  /** It is the same for expressions that differ only in the order of a sum or the like. */
  @Override
  public String toString() {
    Stream<String> parts =
        operator.isCommutative()
            ? terms(operator).map(Expression::toString).sorted()
            : operands.stream().map(Expression::toString);
    return operands.isEmpty() ? atom : parts.collect(joining(",", operator + "(", ")"));
  }
}
