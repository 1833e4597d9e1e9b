package dev.nimbus.cli;

import dev.nimbus.error.Failure;
import dev.nimbus.plan.Problem;
import dev.nimbus.rules.Catalogue;
import dev.nimbus.storage.Folder;
import dev.nimbus.table.Prober;
import dev.nimbus.table.Table;
import java.io.IOException;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** {@code nimbus probe}. */
@Command(
    name = "probe",
    description = "Look up positions: who wins, the value, and every winning move.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  nimbus probe tables/wythoff 3,5 100,200",
      "  nimbus probe tables/wythoff --json - < positions.txt"
    })
final class ProbeCommand implements Callable<Integer> {
  private static final String STANDARD_INPUT = "-";

  /** Comments, and the empty rows of a spreadsheet. */
  private static final Pattern IGNORED = Pattern.compile("(?U)\\s*#.*|[\\s,;\"]*");

  @ParentCommand private Nimbus nimbus;

  @Parameters(index = "0", paramLabel = "DIR", description = "The table's folder.")
  private String directory;

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "POSITION",
      description = "Heaps, as in 3,5,6; or - to read one position a line from standard input.")
  private List<String> positions;

  @Override
  public Integer call() throws IOException {
    Logs.configure(nimbus.verbose);
    Stream.concat(Stream.of(directory), positions.stream())
        .filter(argument -> argument.startsWith("--"))
        .findFirst()
        .ifPresent(
            option -> {
              throw Failure.refused("unknown option '" + option + "'; see 'nimbus probe --help'");
            });
    Folder folder = Nimbus.folder(directory);
    Table table = Table.of(folder, Table.manifest(folder), Catalogue::game);
    Problem problem = table.problem();
    Prober prober = Prober.of(table);
    // A mistake in any argument is found before the first answer is printed.
    positions.stream().filter(text -> !text.equals(STANDARD_INPUT)).forEach(prober::parse);
    for (String text : positions) {
      if (text.equals(STANDARD_INPUT)) {
        probeLines(problem, prober);
      } else {
        answer(problem, prober, prober.parse(text));
      }
    }
    return 0;
  }

  private void probeLines(Problem problem, Prober prober) throws IOException {
    TextLines lines = new TextLines(nimbus.in, "standard input");
    String header = String.join("", problem.space().columns());
    for (String line = lines.next(); line != null; line = lines.next()) {
      if (IGNORED.matcher(line).matches()
          || line.replaceAll("[\\s,;\"]", "").equalsIgnoreCase(header)) {
        continue;
      }
      long[] position;
      try {
        position = prober.parse(line);
      } catch (Failure e) {
        throw lines.refused(e.getMessage());
      }
      answer(problem, prober, position);
      // A program at the other end of the pipe may wait for each answer.
      nimbus.out.flush();
    }
  }

  private void answer(Problem problem, Prober prober, long[] position) throws IOException {
    Prober.Answer answer = prober.probe(position);
    String name = problem.space().format(position);
    String outcome = answer.losing() ? "P" : "N";
    List<String> moves = answer.winningMoves().stream().map(problem.space()::format).toList();
    StringJoiner text = new StringJoiner("  ").add(name).add(outcome);
    if (answer.grundy() != null) {
      text.add(problem.grundyColumn() + " " + answer.grundy());
    }
    if (answer.remoteness() != null) {
      text.add("remoteness " + answer.remoteness());
    }
    if (!answer.losing()) {
      text.add(
          moves.isEmpty()
              ? "wins, having no move"
              : "wins by moving to " + String.join(" or ", moves));
    }
    nimbus.print(
        new Report(text.toString())
            .data("position", name)
            .data("outcome", outcome)
            .data(problem.grundyColumn(), answer.grundy())
            .data("remoteness", answer.remoteness())
            .data("winning_moves", moves));
  }
}
