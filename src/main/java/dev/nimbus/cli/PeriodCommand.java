package dev.nimbus.cli;

import dev.nimbus.api.command.Period;
import dev.nimbus.api.command.RowPeriods;
import dev.nimbus.api.command.Session;
import dev.nimbus.core.Failure;
import dev.nimbus.core.Specs;
import dev.nimbus.family.oneheap.period.Periodicity;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code nimbus period}. */
@Command(
    name = "period",
    description =
        "Find, prove or refute the period of a one-heap game, or find those of a table's rows.",
    footer = {
      "  nimbus period kayles",
      "  nimbus period 0.6 --max 10000000 --out tables/officers",
      "  nimbus period 0.07 --claim period=34,from=53",
      "  nimbus period table:tables/wythoff --along h1",
      "",
      "Exit status: 0 proved or open, 1 the claim is refuted."
    })
final class PeriodCommand extends OneHeapCommand {
  @Parameters(
      paramLabel = "GAME",
      completionCandidates = CompletionCommand.GameNames.class,
      description = "A one-heap game, such as 0.77; or table:DIR.")
  private String game;

  @Option(
      names = "--max",
      paramLabel = "N",
      description = "The largest heap to compute. Default: as far as 20 seconds reach.")
  private @Nullable String max;

  @Option(
      names = "--claim",
      paramLabel = "period=P,from=I[,saltus=S]",
      description = "Test that G(n+P) = G(n) + S for all n >= I.")
  private @Nullable String claim;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Keep the values as a table, from which a later run goes on.")
  private @Nullable String out;

  @Option(
      names = "--along",
      paramLabel = "COLUMN",
      description = "For table:DIR, the heap that varies in a row: h0 or h1.")
  private @Nullable String along;

  @Override
  List<Report> answer(Session session) {
    Optional<String> table = Specs.path("table", game);
    return List.of(table.isPresent() ? ofRows(session, table.get()) : ofGame(session));
  }

  private Report ofGame(Session session) {
    if (along != null) {
      throw Failure.refused(
          "--along is for the rows of a table, as in: period table:DIR --along h1");
    }
    Period request =
        new Period(
            game,
            misere,
            remoteness,
            max == null ? null : bound(max),
            claim == null ? null : Periodicity.parse(claim),
            out,
            overwrite);
    return PeriodReport.of(request, request.run(session));
  }

  private Report ofRows(Session session, String table) {
    if (max != null || claim != null || out != null || misere) {
      throw Failure.refused(
          "--max, --claim, --out and --misere are for a game; a table's rows are read as they are");
    }
    return PeriodReport.ofRows(
        new RowPeriods(table, along == null ? "" : along, remoteness).run(session));
  }
}
