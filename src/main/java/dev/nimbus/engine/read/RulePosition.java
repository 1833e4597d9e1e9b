package dev.nimbus.engine.read;

import dev.nimbus.core.Failure;
import dev.nimbus.core.space.OptionList;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.game.Game;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** A position of a game that has rules. */
public record RulePosition(
    Problem problem, ValueSource values, long[] columns, long value, long remoteness)
    implements SolvedPosition {
  private static final int MOST_WORDS = 1 << 22;

  public static RulePosition of(Problem problem, ValueSource values, long[] columns) {
    ValueSource.Value known = values.of(List.of(columns)).get(0);
    return new RulePosition(problem, values, columns, known.value(), known.remoteness());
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
    Iterator<ValueSource.Value> found =
        values.of(options.stream().flatMap(List::stream).toList()).iterator();
    List<List<SolvedPosition>> sums = new ArrayList<>();
    if (problem.pliesToWinOutright(columns) == 1) {
      sums.add(List.of());
    }
    for (List<long[]> parts : options) {
      sums.add(parts.stream().map(part -> at(part, found.next())).toList());
    }
    return sums;
  }

  private SolvedPosition at(long[] other, ValueSource.Value known) {
    return new RulePosition(problem, values, other, known.value(), known.remoteness());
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
