package dev.nimbus.core.arithmetic;

/** What a node of an {@link Expression} is. The parser writes all else in terms of these. */
public enum Operator {
  NUMBER,
  NAME,
  ADD,
  SUBTRACT,
  MULTIPLY,
  /** It is exact, and so may give a fraction. */
  DIVIDE,
  /** It is never negative. */
  REMAINDER,
  FLOOR,
  MIN,
  MAX,
  XOR,
  POW,
  ISQRT,
  GCD,
  EQUAL,
  LESS,
  AT_MOST,
  AND,
  OR;

  /** Whether it gives true or false, and not a number. */
  public boolean isCondition() {
    return switch (this) {
      case EQUAL, LESS, AT_MOST, AND, OR -> true;
      default -> false;
    };
  }

  /** Whether its operands may be grouped and ordered in any way. */
  boolean isCommutative() {
    return switch (this) {
      case ADD, MULTIPLY, MIN, MAX, XOR, GCD, EQUAL, AND, OR -> true;
      default -> false;
    };
  }
}
