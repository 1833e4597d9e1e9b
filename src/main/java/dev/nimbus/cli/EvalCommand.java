package dev.nimbus.cli;

import dev.nimbus.error.Failure;
import dev.nimbus.period.Proof;
import dev.nimbus.plan.Problem;
import dev.nimbus.sum.Ordinal;
import dev.nimbus.sum.Sum;
import dev.nimbus.sum.Term;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** {@code nimbus eval}. */
@Command(
    name = "eval",
    description = "Give the value and the winning moves of a sum of games.",
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  nimbus eval 'nim(3,5,6) + wythoff(3,4) + kayles(1000000000000)'",
      "  nimbus eval '{*1,{*1},*2} + *(w^2*3+w+4)'",
      "  nimbus eval 'table:tables/wythoff(100,200) + chomp:3x4(start)'",
      "  nimbus eval --misere 'nim(1,1,3)'"
    })
final class EvalCommand implements Callable<Integer> {
  private static final int LONGEST_INPUT = 10_000_000;
  private static final int WIDEST_COLUMN = 40;

  @ParentCommand private Nimbus nimbus;
  @Mixin private SumOptions options;

  @Parameters(
      arity = "1..*",
      paramLabel = "EXPRESSION",
      description =
          "Terms joined by +: GAME(POSITION), table:DIR(POSITION), a nimber such as *5 or *w, or a set of options in { }. Or - to read it from standard input.")
  private List<String> words;

  @Option(
      names = "--moves",
      paramLabel = "N",
      order = 1,
      description = "List at most so many winning moves. Default: 100.")
  private int most = 100;

  @Override
  public Integer call() throws IOException {
    if (most < 0) {
      throw Failure.refused("--moves cannot be negative, but is " + most);
    }
    Sum sum =
        options
            .calculator()
            .evaluate(words.equals(List.of("-")) ? standardInput() : String.join(" ", words));
    Sum.Moves moves = sum.winningMoves(most);
    List<String> texts = moves.sums().stream().map(Sum::text).toList();
    Ordinal value = sum.value();
    nimbus.print(
        new Report(describe(sum, texts, moves.complete()))
            .data("expression", sum.text())
            .data("value", options.misere ? null : value.nimber())
            .data(Problem.grundyColumn(options.misere), value.finite().orElse(null))
            .data("outcome", value.isZero() ? "P" : "N")
            .data("winning_moves", texts)
            .data("winning_moves_complete", moves.complete())
            .data("terms", sum.terms().stream().map(this::fields).toList()));
    return 0;
  }

  private String standardInput() throws IOException {
    TextLines lines = new TextLines(nimbus.in, "standard input", LONGEST_INPUT);
    StringJoiner text = new StringJoiner(" ");
    for (String line = lines.next(); line != null; line = lines.next()) {
      if (text.add(line).length() > LONGEST_INPUT) {
        throw lines.refused(
            "the expression is longer than %,d characters".formatted(LONGEST_INPUT));
      }
    }
    return text.toString();
  }

  private Map<String, @Nullable Object> fields(Term term) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    fields.put("term", term.text());
    fields.put("value", options.misere ? null : term.value().nimber());
    fields.put("theorem", term.proof().map(Proof::theorem).orElse(null));
    return fields;
  }

  private List<String> describe(Sum sum, List<String> moves, boolean complete) {
    List<String> text = new ArrayList<>();
    Ordinal value = sum.value();
    text.add(
        sum.text() + (options.misere ? " has the misere value " + value : " = " + value.nimber()));
    int width =
        sum.terms().stream()
            .mapToInt(term -> Math.min(term.text().length(), WIDEST_COLUMN))
            .max()
            .orElseThrow();
    for (Term term : sum.terms()) {
      String proof =
          term.proof()
              .map(
                  found ->
                      "  by the proved %s (%s)"
                          .formatted(found.repeat().describe(), found.theorem()))
              .orElse("");
      if (!proof.isEmpty() || (sum.terms().size() > 1 && !options.misere)) {
        String name = term.text();
        text.add(
            "  "
                + name
                + " ".repeat(Math.max(0, width - name.length()))
                + (options.misere ? "" : "  " + term.value().nimber())
                + proof);
      }
    }
    text.add(
        value.isZero()
            ? "P: the player to move loses"
            : "N: the player to move wins"
                + (!moves.isEmpty() ? " by moving to" : complete ? ", having no move" : ""));
    moves.forEach(move -> text.add("  " + move));
    if (!complete) {
      text.add(
          "  ... the list is cut after "
              + moves.size()
              + (moves.size() < most
                  ? ": so huge a heap splits in countless ways"
                  : "; --moves N gives more"));
    }
    return text;
  }
}
