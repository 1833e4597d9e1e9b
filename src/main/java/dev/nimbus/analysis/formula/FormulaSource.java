package dev.nimbus.analysis.formula;

import static java.util.Map.entry;
import static java.util.stream.Collectors.joining;

import dev.nimbus.engine.linear.JavaSource;
import dev.nimbus.table.format.Column;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.RaiseError;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.FractionalType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.LongType;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Writes a formula as the Java of a {@link BatchFormula}. It knows whole numbers, fractions of them
 * and truths, none of which is null. No text of a user's is in what it writes.
 */
final class FormulaSource {
  private static final String ONE = "1L";

  /** A fraction repeats its parts, so a deep one has a long text. */
  private static final int LONGEST = 4000;

  /** By the names of Catalyst's classes, for whole numbers. Each # stands for the next child. */
  private static final Map<String, String> OF_WHOLES =
      Map.ofEntries(
          entry("Remainder", "(# % #)"),
          entry("Pmod", "positiveRemainder(#, #)"),
          entry("IntegralDivide", "quotient(#, #)"),
          entry("BitwiseAnd", "(# & #)"),
          entry("BitwiseOr", "(# | #)"),
          entry("BitwiseXor", "(# ^ #)"),
          entry("BitwiseNot", "(~#)"),
          entry("ShiftLeft", "(# << #)"),
          entry("ShiftRight", "(# >> #)"),
          entry("ShiftRightUnsigned", "(# >>> #)"),
          entry("And", "(# == 0L ? 0L : #)"),
          entry("Or", "(# != 0L ? 1L : #)"),
          entry("Not", "(1L - #)"),
          entry("If", "(# != 0L ? # : #)"),
          entry("IsNotNull", "(# & 0L | 1L)"),
          entry("IsNull", "(# & 0L)"),
          entry("FLOOR_PHI", "floorPhi(#)"),
          entry("ISQRT", "isqrt(#)"),
          entry("V2", "v2(#)"));

  private static final Map<String, String> COMPARISONS =
      Map.of(
          "EqualTo", "==",
          "LessThan", "<",
          "LessThanOrEqual", "<=",
          "GreaterThan", ">",
          "GreaterThanOrEqual", ">=");

  /** Two Java expressions. */
  private record Fraction(String top, String bottom) {
    Fraction {
      require(top.length() + bottom.length() <= LONGEST);
    }

    Fraction(String whole) {
      this(whole, ONE);
    }

    String whole() {
      require(bottom.equals(ONE));
      return top;
    }

    /** Its numerator, over the product of both denominators. */
    String beside(Fraction other) {
      return times(top, other.bottom);
    }
  }

  private final List<Column> columns;

  private FormulaSource(List<Column> columns) {
    this.columns = columns;
  }

  /** Nothing, if the formula has anything else. */
  static Optional<BatchFormula> compile(Expression formula, List<Column> columns) {
    Fraction value;
    try {
      value = new FormulaSource(columns).of(formula);
    } catch (UnsupportedOperationException | ArithmeticException other) {
      return Optional.empty();
    }
    boolean isWhole = value.bottom.equals(ONE);
    JavaSource source =
        new JavaSource()
            .line("protected boolean isWhole() { return %; }", isWhole)
            .line("protected void fill(long[][] all, int rows, long[] tops, long[] bottoms) {");
    IntStream.range(0, columns.size())
        .filter(column -> (value.top + value.bottom).contains("c" + column + "["))
        .forEach(column -> source.line("long[] c% = all[%];", column, column));
    return Optional.of(
        source
            .line("for (int i = 0; i < rows; i++) { tops[i] = %;", value.top)
            .line("% } }", isWhole ? "" : "bottoms[i] = " + value.bottom + ";")
            .compile(BatchFormula.class));
  }

  private static void require(boolean isKnown) {
    if (!isKnown) {
      throw new UnsupportedOperationException();
    }
  }

  private static String times(String a, String b) {
    return a.equals(ONE) ? b : b.equals(ONE) ? a : call("Math.multiplyExact", a, b);
  }

  private static String call(String function, String... arguments) {
    return function + "(" + String.join(", ", arguments) + ")";
  }

  private Fraction of(Expression node) {
    if (node instanceof RaiseError
        || (node instanceof Cast cast && cast.child() instanceof RaiseError)) {
      return new Fraction("fail()");
    }
    DataType type = node.dataType();
    require(
        type instanceof LongType
            || type instanceof IntegerType
            || type instanceof BooleanType
            || type instanceof FractionalType);
    if (node instanceof BoundReference column) {
      require(columns.get(column.ordinal()).kind() == Column.Kind.NUMBER);
      return new Fraction("c" + column.ordinal() + "[i]");
    }
    if (node instanceof Literal literal) {
      return constant(literal.value());
    }
    Fraction value =
        combine(node, CollectionConverters.asJava(node.children()).stream().map(this::of).toList());
    return type instanceof IntegerType
        ? new Fraction("((long) Math.toIntExact(" + value.whole() + "))")
        : value;
  }

  private static Fraction constant(@Nullable Object value) {
    if (value instanceof Boolean truth) {
      return new Fraction(truth ? ONE : "0L");
    }
    require(value instanceof Long || value instanceof Integer || value instanceof Decimal);
    BigDecimal number = new BigDecimal(String.valueOf(value)).stripTrailingZeros();
    int places = Math.max(0, number.scale());
    long top = number.movePointRight(places).longValueExact();
    require(top != Long.MIN_VALUE);
    return new Fraction(
        top < 0 ? "(" + top + "L)" : top + "L", BigDecimal.TEN.pow(places).longValueExact() + "L");
  }

  private static Fraction combine(Expression node, List<Fraction> x) {
    String name =
        node instanceof RealCall call
            ? "" + call.productElement(2)
            : node.getClass().getSimpleName();
    if (OF_WHOLES.containsKey(name)) {
      require(!name.startsWith("Shift") || node.dataType() instanceof LongType);
      return new Fraction(
          x.stream()
              .map(Fraction::whole)
              .reduce(
                  OF_WHOLES.get(name),
                  (text, child) ->
                      StringUtils.overlay(text, child, text.indexOf('#'), text.indexOf('#') + 1)));
    }
    if (COMPARISONS.containsKey(name)) {
      return new Fraction(compare(x.get(0), COMPARISONS.get(name), x.get(1)));
    }
    return switch (name) {
      case "Alias", "UnaryPositive" -> x.get(0);
      case "Cast" -> cast(node, x.get(0));
      case "Least", "Greatest" -> extreme(name.equals("Least") ? "Math.min" : "Math.max", x);
      case "In" ->
          new Fraction(
              x.stream()
                  .skip(1)
                  .map(member -> compare(x.get(0), "==", member))
                  .collect(joining(" | ", "(", ")")));
      case "CaseWhen" -> new Fraction(cases(x));
      default -> arithmetic(name, x);
    };
  }

  private static String compare(Fraction a, String operator, Fraction b) {
    return "(%s %s %s ? 1L : 0L)".formatted(a.beside(b), operator, b.beside(a));
  }

  private static Fraction cast(Expression node, Fraction number) {
    require(!(node.dataType() instanceof BooleanType));
    return node.dataType() instanceof FractionalType || number.bottom.equals(ONE)
        ? number
        : new Fraction(call("quotient", number.top, number.bottom));
  }

  private static Fraction extreme(String function, List<Fraction> x) {
    return new Fraction(
        x.stream().map(Fraction::whole).reduce((a, b) -> call(function, a, b)).orElseThrow());
  }

  /** Conditions and their values in turn, and then the value of {@code else}. */
  private static String cases(List<Fraction> x) {
    require(x.size() % 2 == 1);
    return x.size() == 1
        ? x.get(0).whole()
        : "(%s != 0L ? %s : %s)"
            .formatted(x.get(0).whole(), x.get(1).whole(), cases(x.subList(2, x.size())));
  }

  private static Fraction arithmetic(String name, List<Fraction> x) {
    require(!x.isEmpty());
    Fraction a = x.get(0);
    Fraction b = x.get(x.size() - 1);
    String sign = call("signOfDivisor", b.top);
    return switch (name) {
      case "Add", "Subtract" ->
          new Fraction(
              call(
                  name.equals("Add") ? "Math.addExact" : "Math.subtractExact",
                  a.beside(b),
                  b.beside(a)),
              times(a.bottom, b.bottom));
      case "Multiply" -> new Fraction(times(a.top, b.top), times(a.bottom, b.bottom));
      case "Divide" -> new Fraction(times(a.beside(b), sign), times(b.beside(a), sign));
      case "UnaryMinus" -> new Fraction(call("Math.negateExact", a.top), a.bottom);
      case "Abs" -> new Fraction(call("Math.absExact", a.top), a.bottom);
      case "Floor" -> new Fraction(call("Math.floorDiv", a.top, a.bottom));
      case "Ceil" ->
          new Fraction(
              call(
                  "Math.negateExact",
                  call("Math.floorDiv", call("Math.negateExact", a.top), a.bottom)));
      default -> throw new UnsupportedOperationException();
    };
  }
}
