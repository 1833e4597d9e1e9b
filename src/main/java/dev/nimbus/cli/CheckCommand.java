package dev.nimbus.cli;

import static java.util.Objects.requireNonNull;

import dev.nimbus.error.Failure;
import dev.nimbus.formula.Formula;
import dev.nimbus.plan.Problem;
import dev.nimbus.spark.CheckJob;
import dev.nimbus.spark.Cluster;
import dev.nimbus.spark.Progress;
import dev.nimbus.storage.Folder;
import dev.nimbus.table.Manifest;
import dev.nimbus.table.Positions;
import dev.nimbus.table.Recipe;
import dev.nimbus.table.Table;
import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** {@code nimbus check}. */
@Command(
    name = "check",
    description = "Test a formula, in Spark SQL, on every position of a table.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  nimbus check tables/nim3 --p-iff '(h0 ^ h1 ^ h2) = 0'",
      "  nimbus check tables/euclid --grundy 'abs(h0*h0 - h1*h1) div (h0*h1)'",
      "  nimbus check tables/wythoff --grundy 'h0 + h1' --where 'h0 = 0'",
      "",
      "Exit status: 0 it holds, 1 it is refuted, 2 it is bad or has no exact value."
    })
final class CheckCommand implements Callable<Integer> {
  @ParentCommand private Nimbus nimbus;
  @Mixin private SparkOptions spark;

  @Parameters(paramLabel = "DIR", converter = TablePath.class, description = "The table's folder.")
  private String directory;

  @Option(
      names = "--p-iff",
      paramLabel = "SQL",
      order = 1,
      description = "A condition that should hold at the P-positions, and nowhere else.")
  private @Nullable String condition;

  @Option(
      names = "--grundy",
      paramLabel = "SQL",
      order = 2,
      description = "A number that should be the value of every position.")
  private @Nullable String value;

  @Option(
      names = "--where",
      paramLabel = "SQL",
      order = 3,
      description = "Test only the positions at which this holds.")
  private @Nullable String where;

  @Option(
      names = "--overwrite",
      order = 24,
      description = "Replace the file of --report, whatever it holds.")
  boolean overwrite;

  @Override
  public Integer call() throws IOException {
    return spark.run(nimbus, this::check);
  }

  private int check(Cluster cluster, Progress progress, Consumer<Report> answer)
      throws IOException {
    if ((condition == null) == (value == null)) {
      throw Failure.refused("give one of --p-iff and --grundy; see 'nimbus check --help'");
    }
    Folder folder = cluster.settings().folder(directory);
    Manifest manifest = Table.manifest(folder);
    Positions positions = Positions.of(folder, manifest);
    if (value != null && !positions.hasValues()) {
      throw Failure.refused(
          "--grundy needs values, but %s holds %s; try --p-iff"
              .formatted(folder.path(""), manifest.job().recipe().describe()));
    }
    String sql = value == null ? requireNonNull(condition) : value;
    CheckJob.Result result =
        new CheckJob(
                positions,
                Formula.parse(
                    value == null ? "--p-iff" : "--grundy",
                    sql,
                    positions.columns(),
                    value == null),
                value != null,
                where == null ? null : Formula.parse("--where", where, positions.columns(), true))
            .run(cluster, progress, manifest.job().positions());
    if (result.checked() == 0) {
      throw Failure.refused(
          "no position %s, so nothing was tested"
              .formatted(where == null ? "is in the table" : "meets --where"));
    }
    answer.accept(report(manifest.job().recipe(), sql, result));
    return result.violations() == 0 ? 0 : Failure.Kind.DAMAGED.exitStatus();
  }

  private Report report(Recipe recipe, String sql, CheckJob.Result result) {
    CheckJob.Violation first = result.first();
    String claim =
        (value == null ? "P exactly if " : Problem.grundyColumn(recipe.misere()) + " = ")
            + sql
            + (where == null ? "" : ", where " + where);
    Report report =
        new Report((first == null ? "holds on this table: " : "refuted: ") + claim)
            .data("holds", first == null)
            .line("table", recipe.describe())
            .count("checked", "checked", result.checked())
            .count("violations", "violations", result.violations())
            .data("counterexample", first == null ? null : first.position())
            .data("table_gives", first == null ? null : truth(first))
            .data("formula_gives", first == null ? null : first.claimed());
    return first == null
        ? report
        : report.line(
            "the first",
            "%s: the table gives %s, and the formula %s"
                .formatted(first.position(), truth(first), first.claimed()));
  }

  private Object truth(CheckJob.Violation violation) {
    return value != null
        ? (Object) violation.value()
        : violation.value() == 0 ? "P" : violation.value() < 0 ? "D" : "N";
  }
}
