package dev.nimbus.cli;

import dev.nimbus.api.command.Session;
import dev.nimbus.api.command.Survey;
import dev.nimbus.table.commit.SurveyFolder;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code nimbus survey}. */
@Command(
    name = "survey",
    description = "Run period on a family of games. Run the same command again to resume it.",
    footer = {
      "  nimbus survey '0.???' --max 65536 --out surveys/octal",
      "  nimbus survey subtract:subsets=12 --max 10000 --out surveys/subtraction"
    })
final class SurveyCommand extends OneHeapCommand {
  @Parameters(
      paramLabel = "PATTERN",
      description =
          "A code with ? for each free octal digit, subtract:subsets=N or allbut:subsets=N.")
  private String pattern;

  @Option(
      names = "--max",
      paramLabel = "N",
      required = true,
      description = "The largest heap to compute.")
  private String bound = "";

  @Option(
      names = "--out",
      paramLabel = "DIR",
      required = true,
      description = "The verdicts go to DIR/periods, as Parquet.")
  private String out = "";

  @Override
  List<Report> answer(Session session) {
    Survey.Result result =
        new Survey(pattern, bound(bound), misere, remoteness, out, overwrite).run(session);
    SurveyFolder.Summary summary = result.summary();
    return List.of(
        new Report(summary.topic().describe())
            .data("pattern", summary.topic().pattern())
            .data("max", summary.topic().max())
            .count("games", "games", summary.games())
            .count("proved", "proved", summary.proved())
            .count("open", "open", summary.games() - summary.proved())
            .data("path", result.path())
            .line("verdicts", result.verdicts()));
  }
}
