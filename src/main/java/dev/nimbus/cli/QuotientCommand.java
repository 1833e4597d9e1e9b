package dev.nimbus.cli;

import static java.util.stream.Collectors.joining;

import dev.nimbus.api.command.Quotient;
import dev.nimbus.api.command.Session;
import dev.nimbus.engine.period.Periodicity;
import dev.nimbus.family.oneheap.quotient.MisereQuotient;
import dev.nimbus.family.oneheap.quotient.Presentation;
import dev.nimbus.family.oneheap.quotient.QuotientRow;
import dev.nimbus.family.oneheap.quotient.QuotientSearch;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.text.WordUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code nimbus quotient}. */
@Command(
    name = "quotient",
    description =
        "Find the misere quotient of a one-heap game, which says who wins any sum of its heaps.",
    footer = {
      "  nimbus quotient kayles",
      "  nimbus quotient nim --max 8",
      "  nimbus quotient 0.07 --max 33 --certificate 0.07.txt",
      "  nimbus quotient 0.07 --seconds 3600 --out quotients/dawson"
    })
final class QuotientCommand extends SparkCommand {
  private static final int WIDTH = 80;
  private static final int MOST_SHOWN = 240;

  @Parameters(
      paramLabel = "GAME",
      completionCandidates = CompletionCommand.GameNames.class,
      description = "A one-heap game, such as 0.77, subtract:2,3 or nim.")
  private String game;

  @Option(
      names = "--max",
      paramLabel = "N",
      description = "The largest heap. Default: until the quotient is proved whole.")
  private @Nullable String max;

  @Option(names = "--seconds", paramLabel = "N", description = "How long to search. Default: 60.")
  private @Nullable Integer seconds;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Keep the search there, and go on from it.")
  private @Nullable String out;

  @Option(
      names = "--certificate",
      paramLabel = "FILE",
      description = "Write the proof, for verify to check.")
  private @Nullable String certificate;

  @Override
  List<Report> answer(Session session) {
    Quotient.Result result =
        new Quotient(
                game,
                max == null ? null : bound(max),
                seconds == null ? null : Duration.ofSeconds(seconds),
                out)
            .run(session, certificate, outputs(session, overwrite));
    MisereQuotient quotient = result.quotient();
    QuotientRow row = QuotientRow.of(result.game(), quotient);
    Presentation words = quotient.presentation();
    Report report =
        new Report(result.game() + ": " + describe(row))
            .data(row)
            .data(words)
            .data("p_heaps", quotient.losingHeaps())
            .data("certificate", result.certificate());
    list(report, "generators", words.generators());
    list(report, "relations", words.relations());
    list(report, "P-portion", words.pElements());
    Periodicity period = quotient.period();
    list(
        report,
        "heaps from 0",
        words
            .pretending()
            .subList(
                0,
                (int)
                    (period == null ? row.computed() + 1 : period.preperiod() + period.period())));
    list(report, "P-heaps", quotient.losingHeaps());
    report.line("checked", "every sum of the heaps 0 to %,d", row.computed());
    report.line(period == null ? "ended" : "theorem", ending(result));
    return List.of(
        result.certificate() == null ? report : report.line("certificate", result.certificate()));
  }

  static String describe(QuotientRow row) {
    String size = "order %,d, with %,d in its P-portion".formatted(row.order(), row.pPortion());
    return row.period() == null
        ? "partial, up to heap %,d: %s".formatted(row.computed(), size)
        : "proved, %s, and period %,d from heap %,d".formatted(size, row.period(), row.preperiod());
  }

  private static String ending(Quotient.Result result) {
    return switch (result.end()) {
      case PROVED -> "Plambeck-Siegel";
      case HEAPS ->
          result.hasTheorem() ? "at --max" : "at --max; no theorem can prove a period of this game";
      case TIME -> "the time ran out; --seconds gives more, and --out keeps the work";
      case ORDER ->
          "the next heap needs a monoid of more than %,d elements"
              .formatted(QuotientSearch.largestOrder());
    };
  }

  private static void list(Report report, String label, List<?> items) {
    String text =
        items.isEmpty()
            ? "none"
            : items.stream().limit(MOST_SHOWN).map(String::valueOf).collect(joining(", "))
                + (items.size() > MOST_SHOWN
                    ? ", and %,d more, which --json lists".formatted(items.size() - MOST_SHOWN)
                    : "");
    List<String> lines = WordUtils.wrap(text, WIDTH).lines().toList();
    IntStream.range(0, lines.size())
        .forEach(line -> report.line(line == 0 ? label : "", lines.get(line)));
  }
}
