package dev.nimbus.core.arithmetic;

import static dev.nimbus.core.arithmetic.Expression.number;

import dev.nimbus.core.arithmetic.Lexer.Token;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

/** Parses an {@link Expression}. */
public final class Arithmetic {
  private static final int DEEPEST = 100;

  private static final Map<String, Operator> FUNCTIONS =
      Map.of(
          "min", Operator.MIN,
          "max", Operator.MAX,
          "xor", Operator.XOR,
          "gcd", Operator.GCD,
          "pow", Operator.POW);

  private final Lexer tokens;

  /** In the braces of a spec, a quotient is rounded down and ^ is a power. */
  private final boolean inBraces;

  private int depth;

  private Arithmetic(Lexer tokens, boolean inBraces) {
    this.tokens = tokens;
    this.inBraces = inBraces;
  }

  public static Arithmetic ofRules(Lexer tokens) {
    return new Arithmetic(tokens, false);
  }

  /** Reads all that stands in the braces of a spec. */
  public static Expression inBraces(String text) {
    Lexer tokens = new Lexer(text, false);
    Expression number = new Arithmetic(tokens, true).readNumber();
    if (!tokens.isAtEnd()) {
      throw tokens.missing("an operator");
    }
    return number;
  }

  public Expression readNumber() {
    return numeric(sum());
  }

  public Expression readCondition() {
    return logical(either());
  }

  private static Expression numeric(Expression found) {
    if (found.operator().isCondition()) {
      throw found.place().mistake("a number is needed here, but this is a condition");
    }
    return found;
  }

  private static Expression logical(Expression found) {
    if (!found.operator().isCondition()) {
      throw found
          .place()
          .mistake("a condition such as k >= 1 is needed here, but this is a number");
    }
    return found;
  }

  private Expression either() {
    Expression either = both();
    while (tokens.takes("or")) {
      either = logical(either).with(Operator.OR, logical(both()));
    }
    return either;
  }

  private Expression both() {
    Expression both = comparison();
    while (tokens.takes("and")) {
      both = logical(both).with(Operator.AND, logical(comparison()));
    }
    return both;
  }

  private Expression comparison() {
    if (tokens.takes("not")) {
      return logical(nested(this::comparison)).negated();
    }
    Expression left = sum();
    Expression chain = null;
    while (tokens.sees("=", "!=", "<", "<=", ">", ">=")) {
      Token sign = tokens.take();
      Expression right = readNumber();
      Expression link = compare(sign, numeric(left), right);
      chain = chain == null ? link : chain.with(Operator.AND, link);
      left = right;
    }
    return chain == null ? left : chain;
  }

  private static Expression compare(Token sign, Expression left, Expression right) {
    return switch (sign.text()) {
      case "=" -> Expression.of(Operator.EQUAL, sign.place(), left, right);
      case "!=" -> Expression.of(Operator.EQUAL, sign.place(), left, right).negated();
      case "<" -> Expression.of(Operator.LESS, sign.place(), left, right);
      case "<=" -> Expression.of(Operator.AT_MOST, sign.place(), left, right);
      case ">" -> Expression.of(Operator.LESS, sign.place(), right, left);
      default -> Expression.of(Operator.AT_MOST, sign.place(), right, left);
    };
  }

  private Expression sum() {
    Expression sum = product();
    while (tokens.sees("+", "-")) {
      Token sign = tokens.take();
      Operator operator = sign.text().equals("+") ? Operator.ADD : Operator.SUBTRACT;
      sum = Expression.of(operator, sign.place(), numeric(sum), numeric(product()));
    }
    return sum;
  }

  private Expression product() {
    Expression product = factor(false);
    while (tokens.sees("*", "/", "%", "mod")) {
      Token sign = tokens.take();
      Operator operator =
          switch (sign.text()) {
            case "*" -> Operator.MULTIPLY;
            case "/" -> Operator.DIVIDE;
            default -> Operator.REMAINDER;
          };
      Expression factor = numeric(factor(operator != Operator.MULTIPLY));
      product = Expression.of(operator, sign.place(), numeric(product), factor);
      product = inBraces && operator == Operator.DIVIDE ? floor(product) : product;
    }
    return product;
  }

  private Expression factor(boolean isDivisor) {
    Token first = tokens.peek();
    if (tokens.takes("-")) {
      return negative(numeric(nested(() -> factor(isDivisor))));
    }
    Expression base = atom();
    if (first.isNumber() && !inBraces && isUnwrittenProduct()) {
      if (isDivisor) {
        throw first.place().mistake("a / 2k could be a / (2*k) or (a / 2)*k; write the brackets");
      }
      return base.with(Operator.MULTIPLY, numeric(factor(false)));
    }
    if (inBraces && tokens.takes("^")) {
      return numeric(base).with(Operator.POW, numeric(nested(() -> factor(false))));
    }
    if (tokens.sees("^", "**", "⊕")) {
      Token sign = tokens.peek();
      throw sign.place().mistake(sign + " could mean two things; write pow(a, b) or xor(a, b)");
    }
    return base;
  }

  private boolean isUnwrittenProduct() {
    return !tokens.beginsLine() && (tokens.peek().isName() || tokens.sees("(", "⌊", "⌈"));
  }

  private Expression atom() {
    Token first = tokens.peek();
    if (first.isNumber()) {
      return literal(tokens.take());
    }
    if (first.isName()) {
      tokens.take();
      return !tokens.beginsLine() && tokens.takes("(")
          ? nested(() -> call(first))
          : Expression.name(first.text(), first.place());
    }
    return switch (first.text()) {
      case "(" -> enclosed(this::either, ")");
      case "|" -> absolute(enclosed(this::readNumber, "|"));
      case "⌊" -> floor(enclosed(this::readNumber, "⌋"));
      case "⌈" -> ceiling(enclosed(this::readNumber, "⌉"));
      default -> throw tokens.missing("a number");
    };
  }

  private Expression literal(Token digits) {
    if (!inBraces && digits.text().matches("0[0-9].*")) {
      throw digits.place().mistake(digits + " begins with 0; write a number with no separators");
    }
    BigDecimal value = new BigDecimal(digits.text());
    Expression whole = number(value.unscaledValue(), digits.place());
    return value.scale() == 0
        ? whole
        : whole.with(Operator.DIVIDE, number(BigInteger.TEN.pow(value.scale()), digits.place()));
  }

  private Expression enclosed(Supplier<Expression> inside, String closing) {
    tokens.take();
    Expression inner = nested(inside);
    tokens.expect(closing);
    return inner;
  }

  private Expression nested(Supplier<Expression> inside) {
    if (++depth > DEEPEST) {
      throw tokens.peek().place().mistake("it is too long, or nested too deeply");
    }
    Expression inner = inside.get();
    depth--;
    return inner;
  }

  private Expression call(Token function) {
    String name = function.text().toLowerCase(Locale.ROOT);
    Operator joint = FUNCTIONS.get(name);
    if (joint == null && !List.of("floor", "ceil", "abs", "isqrt").contains(name)) {
      throw function
          .place()
          .mistake(
              "%s is not one of the functions floor, ceil, abs, min, max, xor, pow, isqrt and gcd; for a product, write %s*(...)"
                  .formatted(function, function.text()));
    }
    List<Expression> arguments = new ArrayList<>();
    do {
      arguments.add(readNumber());
    } while (tokens.takes(","));
    tokens.expect(")");
    int count = arguments.size();
    if (joint == null ? count != 1 : count < 2 || (joint == Operator.POW && count > 2)) {
      throw function
          .place()
          .mistake(name + (joint == null ? " takes one number" : " takes two numbers"));
    }
    return joint == null
        ? unary(name, function.place(), arguments.get(0))
        : arguments.stream()
            .reduce((a, b) -> Expression.of(joint, function.place(), a, b))
            .orElseThrow();
  }

  private static Expression unary(String name, Place place, Expression argument) {
    return switch (name) {
      case "floor" -> floor(argument);
      case "ceil" -> ceiling(argument);
      case "abs" -> absolute(argument);
      default -> Expression.of(Operator.ISQRT, place, argument);
    };
  }

  private static Expression negative(Expression number) {
    return number(0, number.place()).with(Operator.SUBTRACT, number);
  }

  private static Expression floor(Expression number) {
    return Expression.of(Operator.FLOOR, number.place(), number);
  }

  private static Expression ceiling(Expression number) {
    return negative(floor(negative(number)));
  }

  private static Expression absolute(Expression number) {
    return number.with(Operator.MAX, negative(number));
  }
}
