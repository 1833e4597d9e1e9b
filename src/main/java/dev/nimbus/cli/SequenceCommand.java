package dev.nimbus.cli;

import dev.nimbus.api.command.Sequence;
import dev.nimbus.api.command.Session;
import dev.nimbus.core.Progress;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code nimbus sequence}. */
@Command(
    name = "sequence",
    description = "Print the values of a one-heap game as an OEIS b-file: n and its value a line.",
    footer = {
      "  nimbus sequence kayles --max 100",
      "  nimbus sequence grundy --max 1000000 > b002188.txt",
      "  nimbus sequence subtract:squares --max 10000 --remoteness"
    })
final class SequenceCommand extends OneHeapCommand {
  @Parameters(
      paramLabel = "GAME",
      completionCandidates = CompletionCommand.GameNames.class,
      description = "A one-heap game, such as 0.77. See 'nimbus games'.")
  private String game;

  @Option(
      names = "--max",
      paramLabel = "N",
      required = true,
      description = "The largest heap, inclusive.")
  private String bound = "";

  @Override
  List<Report> answer(Session session) {
    Sequence request = new Sequence(game, bound(bound), misere, remoteness);
    if (nimbus.json || report != null) {
      Sequence.Result result = request.run(session);
      String text = nimbus.json ? "" : lines(0, result.values(), result.values().length);
      return List.of(new Report(text.lines().toList()).data(result));
    }
    // On a terminal the values show the progress, and a bar would be drawn among them.
    Progress shown =
        NimbusCommand.printsToTerminal() ? Progress.SILENT : session.cluster().progress();
    request.stream(
        session,
        shown,
        (first, values, count) -> {
          nimbus.out.print(lines(first, values, count));
          nimbus.flushResults();
        });
    return List.of();
  }

  private static String lines(long first, long[] values, int count) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < count; i++) {
      text.append(first + i).append(' ').append(values[i]).append('\n');
    }
    return text.toString();
  }
}
