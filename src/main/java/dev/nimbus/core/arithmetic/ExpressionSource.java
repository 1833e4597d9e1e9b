package dev.nimbus.core.arithmetic;

import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** Writes expressions as Java statements that work them out exactly, by calls of {@link Whole}. */
public final class ExpressionSource {
  private static final String ONE = "1L";

  private Map<String, String> variables;
  private final StringBuilder statements = new StringBuilder();
  private int temporaries;

  /** Two Java variables or constants, of which the second is positive. */
  public record Fraction(String above, String below) {}

  /** {@code variables} has the Java variable for each name. */
  public ExpressionSource(Map<String, String> variables) {
    this.variables = variables;
  }

  /** From here on the names stand for other variables. */
  public void rename(Map<String, String> others) {
    variables = others;
  }

  public void statement(String text) {
    statements.append(text).append('\n');
  }

  /** All that it has written since the last call. */
  public String take() {
    String text = statements.toString();
    statements.setLength(0);
    return text;
  }

  private String declare(String type, String value) {
    statement(type + " t" + temporaries + " = " + value + ";");
    return "t" + temporaries++;
  }

  /** A call of one of the methods of {@link Whole}. */
  public static String call(String method, Place place, String... arguments) {
    return "Whole.%s(%s, %d, %d)"
        .formatted(method, String.join(", ", arguments), place.line(), place.column());
  }

  private String result(String method, Place place, String... arguments) {
    return declare("long", call(method, place, arguments));
  }

  private String times(String a, String b, Place place) {
    return a.equals(ONE) ? b : b.equals(ONE) ? a : result("multiply", place, a, b);
  }

  /** Returns the variable that says whether it holds. */
  public String condition(Expression condition) {
    if (condition.operator() == Operator.AND || condition.operator() == Operator.OR) {
      String holds = declare("boolean", condition(condition.left()));
      statement("if (" + (condition.operator() == Operator.OR ? "!" : "") + holds + ") {");
      statement(holds + " = " + condition(condition.right()) + "; }");
      return holds;
    }
    Fraction[] both = overOne(condition);
    String sign =
        switch (condition.operator()) {
          case EQUAL -> " == ";
          case LESS -> " < ";
          default -> " <= ";
        };
    return declare("boolean", both[0].above + sign + both[1].above);
  }

  /** The two operands, over one denominator. */
  private Fraction[] overOne(Expression pair) {
    Fraction left = number(pair.left());
    Fraction right = number(pair.right());
    if (left.below.equals(right.below)) {
      return new Fraction[] {left, right};
    }
    String below = times(left.below, right.below, pair.place());
    return new Fraction[] {
      new Fraction(times(left.above, right.below, pair.place()), below),
      new Fraction(times(right.above, left.below, pair.place()), below)
    };
  }

  public String whole(Fraction number, Place place) {
    return number.below.equals(ONE)
        ? number.above
        : result("of", place, number.above, number.below);
  }

  public String whole(Expression number) {
    return whole(number(number), number.place());
  }

  public Fraction number(Expression number) {
    if (number.isConstant()) {
      long[] value = Constants.fraction(number);
      return new Fraction(value[0] < 0 ? "(" + value[0] + "L)" : value[0] + "L", value[1] + "L");
    }
    String method = number.operator().name().toLowerCase(Locale.ROOT);
    return switch (number.operator()) {
      case NAME -> new Fraction(Objects.requireNonNull(variables.get(number.atom())), ONE);
      case ADD, SUBTRACT -> {
        Fraction[] both = overOne(number);
        yield new Fraction(
            result(method, number.place(), both[0].above, both[1].above), both[0].below);
      }
      case MIN, MAX -> {
        Fraction[] both = overOne(number);
        String extreme = "Math." + method + "(" + both[0].above + ", " + both[1].above + ")";
        yield new Fraction(declare("long", extreme), both[0].below);
      }
      case MULTIPLY -> product(number(number.left()), number(number.right()), number.place());
      case DIVIDE -> product(number(number.left()), inverse(number), number.place());
      case FLOOR -> {
        Fraction inner = number(number.left());
        yield new Fraction(
            declare("long", "Math.floorDiv(" + inner.above + ", " + inner.below + ")"), ONE);
      }
      default -> {
        String[] operands = number.operands().stream().map(this::whole).toArray(String[]::new);
        yield new Fraction(result(method, number.place(), operands), ONE);
      }
    };
  }

  private Fraction product(Fraction left, Fraction right, Place place) {
    return new Fraction(
        times(left.above, right.above, place), times(left.below, right.below, place));
  }

  /** Of the divisor of a quotient. */
  private Fraction inverse(Expression quotient) {
    Place place = quotient.place();
    if (quotient.right().isConstant()) {
      return number(
          Expression.of(Operator.DIVIDE, place, Expression.number(1, place), quotient.right()));
    }
    Fraction divisor = number(quotient.right());
    String sign = result("sign", place, divisor.above);
    return new Fraction(times(divisor.below, sign, place), times(divisor.above, sign, place));
  }
}
