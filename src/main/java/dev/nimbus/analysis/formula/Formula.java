package dev.nimbus.analysis.formula;

import static java.util.stream.Collectors.joining;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Setting;
import dev.nimbus.table.format.Column;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.QueryPlanningTracker;
import org.apache.spark.sql.catalyst.analysis.SimpleAnalyzer;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAlias;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAttribute;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BindReferences;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.MutableProjection$;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.SpecificInternalRow;
import org.apache.spark.sql.catalyst.optimizer.ReplaceExpressions;
import org.apache.spark.sql.catalyst.parser.CatalystSqlParser$;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructField;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/**
 * A Spark SQL expression over the position columns, compiled by Catalyst. It has no session, so it
 * can reach no table or file, and no setting changes its meaning.
 */
public record Formula(Setting option, Expression expression) implements Serializable {
  /** {@code option} is the one that gave it. It must give truths, or else numbers. */
  public static Formula parse(Setting option, String sql, List<Column> columns, boolean truths) {
    Expression expression;
    try {
      expression = SQLConf.withExistingConf(conf(), () -> bind(sql, columns));
      SQLConf.withExistingConf(conf(), () -> ExactArithmetic.of(expression));
    } catch (Exception | StackOverflowError e) {
      String cause = e instanceof StackOverflowError ? "it nests too deeply" : brief(e);
      throw Failure.refused(
              "bad formula for %s: %s; it may use the position columns, %s"
                  .formatted(
                      option, cause, columns.stream().map(Column::name).collect(joining(", "))))
          .because(e);
    }
    DataType type = expression.dataType();
    if (truths ? !type.equals(DataTypes.BooleanType) : !(type instanceof NumericType)) {
      throw Failure.refused(
          "the formula for %s must give %s, but gives %s"
              .formatted(option, truths ? "true or false" : "a number", type.sql()));
    }
    return new Formula(option, expression);
  }

  private static SQLConf conf() {
    SQLConf conf = new SQLConf();
    conf.setConfString("spark.sql.ansi.enabled", "true");
    // A double would have lost digits of what was typed.
    conf.setConfString("spark.sql.legacy.exponentLiteralAsDecimal.enabled", "true");
    // A repeated division would otherwise be done once, before the condition that guards it.
    conf.setConfString("spark.sql.alwaysInlineCommonExpr", "true");
    conf.setConfString("spark.sql.subexpressionElimination.enabled", "false");
    return conf;
  }

  private static Expression bind(String sql, List<Column> columns) {
    StructField[] fields =
        columns.stream()
            .map(column -> DataTypes.createStructField(column.name(), typeOf(column), false))
            .toArray(StructField[]::new);
    Seq<Attribute> attributes =
        seq(Stream.of(fields).<Attribute>map(DataTypeUtils::toAttribute).toList());
    NamedExpression named =
        new UnresolvedAlias(withCheckedShifts(withRoundedCasts(parsed(sql))), scala.Option.empty());
    LogicalPlan plan =
        SimpleAnalyzer.executeAndCheck(
            new Project(
                seq(List.of(named)), LocalRelation.fromExternalRows(attributes, seq(List.of()))),
            new QueryPlanningTracker(scala.Option.empty()));
    if (!(ReplaceExpressions.apply(plan) instanceof Project project
        && project.child() instanceof LocalRelation
        && project.projectList().size() == 1
        && project.deterministic()
        && project.subqueries().isEmpty())) {
      throw Failure.refused("it must be one value that depends on one position alone");
    }
    return BindReferences.bindReference(
        (Expression) project.projectList().head(),
        org.apache.spark.sql.catalyst.expressions.package$.MODULE$.AttributeSeq(attributes),
        false);
  }

  private static Expression parsed(String sql) {
    return CatalystSqlParser$.MODULE$.parseExpression(sql);
  }

  /**
   * The casts that analysis adds must lose nothing, so a typed one to a decimal rounds by itself.
   */
  private static Expression withRoundedCasts(Expression expression) {
    Expression inner = expression.mapChildren(Formula::withRoundedCasts);
    return inner instanceof Cast && inner.dataType() instanceof DecimalType decimal
        ? filled(parsed("round(cast(x as double), " + decimal.scale() + ")"), inner.children())
        : inner;
  }

  /** Even in ANSI mode, Spark's shifts lose bits in silence and take their count modulo 64. */
  private static Expression withCheckedShifts(Expression expression) {
    Expression inner = expression.mapChildren(Formula::withCheckedShifts);
    String name =
        inner instanceof UnresolvedFunction call
            ? call.nameParts().last().toLowerCase(Locale.ROOT)
            : inner.prettyName();
    String shift =
        switch (name) {
          case "<<", "shiftleft" -> "(x | 0L) * shiftleft(1L, y)";
          case ">>", "shiftright" -> "shiftright(x | 0L, y)";
          case ">>>", "shiftrightunsigned" -> "shiftrightunsigned(x | 0L, y)";
          default -> null;
        };
    String guard = "if((y | 0L) < 0 or y > 62, raise_error('a shift must be by 0 to 62 places'), ";
    return shift == null || inner.children().size() != 2
        ? inner
        : filled(parsed(guard + shift + ")"), inner.children());
  }

  private static Expression filled(Expression template, Seq<Expression> xy) {
    return template instanceof UnresolvedAttribute name
        ? xy.apply(name.name().equals("x") ? 0 : 1)
        : template.mapChildren(child -> filled(child, xy));
  }

  static DataType typeOf(Column column) {
    return column.kind() == Column.Kind.NUMBER ? DataTypes.LongType : DataTypes.StringType;
  }

  static <T> Seq<T> seq(List<T> list) {
    return CollectionConverters.asScala(list).toSeq();
  }

  /** Spark's first sentence, without the advice to turn its checks off. */
  private static String brief(Throwable thrown) {
    return String.valueOf(thrown.getMessage())
        .strip()
        .lines()
        .findFirst()
        .orElse("")
        .replaceFirst("^\\[[A-Z_.0-9]+\\] ", "")
        .replaceFirst("\\.? (Use [`']try_|If necessary|SQLSTATE|Did you mean|Please ).*", "");
  }

  /** For one task. */
  public Evaluator evaluator() {
    return SQLConf.withExistingConf(conf(), () -> new Evaluator(ExactArithmetic.of(expression)));
  }

  /** Evaluates the formula, and fails where it has no value, or none that rounding leaves alone. */
  public final class Evaluator {
    private final scala.Function1<InternalRow, InternalRow> projection;
    private final DataType type;

    private Evaluator(Expression exact) {
      type = exact.dataType();
      projection =
          MutableProjection$.MODULE$
              .create(seq(List.of(exact)))
              .target(new SpecificInternalRow(seq(List.of(type))));
    }

    public boolean holds(InternalRow row) {
      return evaluate(row).getBoolean(0);
    }

    public boolean gives(InternalRow row, long value) {
      InternalRow result = evaluate(row);
      if (type instanceof LongType || type instanceof IntegerType) {
        return value == (type instanceof LongType ? result.getLong(0) : result.getInt(0));
      }
      try {
        return ExactArithmetic.real(result.get(0, type)).compare(Real.of(value)) == 0;
      } catch (ArithmeticException e) {
        throw failure(brief(e)).because(e);
      }
    }

    public BigDecimal number(InternalRow row) {
      return ExactArithmetic.real(evaluate(row).get(0, type)).shown();
    }

    private InternalRow evaluate(InternalRow row) {
      InternalRow result;
      try {
        result = projection.apply(row);
      } catch (RuntimeException e) {
        throw failure(brief(e)).because(e);
      }
      if (result.isNullAt(0)) {
        throw failure("it gives null");
      }
      return result;
    }

    private Failure failure(String cause) {
      return Failure.refused("the formula for " + option + " has no value: " + cause);
    }
  }
}
