package dev.nimbus.engine.read;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Values;
import dev.nimbus.core.space.OptionList;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.game.Game;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** A position of a game that has rules. */
public record RulePosition(
    Problem problem, ValueSource values, long[] columns, long value, OptionalLong remoteness)
    implements SolvedPosition {
  private static final int MOST_WORDS = 1 << 22;

  public static RulePosition of(Problem problem, ValueSource values, long[] columns) {
    return of(problem, values, columns, values.of(List.of(columns)), 0);
  }

  /** Of a position whose values are in a row already. */
  public static RulePosition of(
      Problem problem, ValueSource values, long[] columns, Values known, int row) {
    return new RulePosition(problem, values, columns, known.grundy(row), known.remoteness(row));
  }

  @Override
  public String position() {
    return problem.space().format(columns);
  }

  @Override
  public List<List<SolvedPosition>> options() {
    Game game = problem.game();
    List<List<long[]>> options =
        OptionList.of(game, columns, MOST_WORDS, part -> {})
            .orElseThrow(
                () -> Failure.refused("position " + position() + " has too many moves to list"))
            .stream()
            .map(
                option ->
                    game.splits() ? OptionList.parts(option, columns.length) : List.of(option))
            .toList();
    Values found = values.of(options.stream().flatMap(List::stream).toList());
    List<List<SolvedPosition>> sums = new ArrayList<>();
    if (problem.pliesToWinOutright(columns) == 1) {
      sums.add(List.of());
    }
    int row = 0;
    for (List<long[]> parts : options) {
      List<SolvedPosition> sum = new ArrayList<>();
      for (long[] part : parts) {
        sum.add(of(problem, values, part, found, row++));
      }
      sums.add(sum);
    }
    return sums;
  }

  @Override
  public String canonical(String text) {
    return problem.space().canonical(text);
  }

  @Override
  public List<String> draw(SolvedPosition to) {
    return problem.space().draw(columns, ((RulePosition) to).columns);
  }

  @Override
  public List<String> sides() {
    return problem.sides(columns);
  }
}
