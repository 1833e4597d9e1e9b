package dev.nimbus.table;

import dev.nimbus.duel.Duel;
import dev.nimbus.error.Failure;
import dev.nimbus.plan.Problem;
import dev.nimbus.space.OptionList;
import dev.nimbus.space.Space;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Answers for a partizan game: who wins, how soon, and by which moves. */
final class DuelInquiry implements Inquiry {
  /** The move of a piece that leaves the board, which leads to no position. */
  private static final String ESCAPE = "escape";

  private static final int MOST_WORDS = 1 << 21;
  private static final int MOST_PICTURES = 24;
  private static final long UNKNOWN = -1;

  private final Problem problem;
  private final Duel game;
  private final Space space;
  private final Lookup lookup;

  private record Result(long[] position, boolean moverWins, long plies) {}

  DuelInquiry(Table table) {
    problem = table.problem();
    game = (Duel) problem.game();
    space = problem.space();
    lookup = new Lookup(table, Part.VALUES);
  }

  @Override
  public boolean passesOver(String line) {
    return Inquiry.isNoPosition(line, space);
  }

  @Override
  public void check(String text) {
    space.parse(text);
  }

  @Override
  public Answer answer(String text) throws IOException {
    long[] position = space.parse(text);
    Result own = find(List.of(position)).get(0);
    List<Result> options =
        find(
            OptionList.of(game, position, MOST_WORDS, option -> {})
                .orElseThrow(
                    () ->
                        Failure.refused(
                            "position "
                                + text
                                + " has too many moves to list; query the table's Parquet files instead")));
    List<String> outright = game.pliesToWinOutright(position) == 1 ? List.of(ESCAPE) : List.of();
    List<long[]> winning = positions(options.stream().filter(option -> !option.moverWins));
    List<long[]> best =
        own.plies == UNKNOWN
            ? (outright.isEmpty() ? winning : List.of())
            : positions(
                options.stream()
                    .filter(
                        option ->
                            option.moverWins != own.moverWins && option.plies == own.plies - 1));
    int mover = (int) position[position.length - 1];
    return new Answer(
        space.format(position),
        own.moverWins ? "N" : "P",
        null,
        own.plies == UNKNOWN ? null : own.plies,
        null,
        names(outright, winning),
        Stream.concat(Stream.of(position), best.stream().limit(MOST_PICTURES))
            .map(option -> space.draw(position, option))
            .toList(),
        new Answer.Sides(
            game.sides().get(own.moverWins ? mover : 1 - mover), names(outright, best)));
  }

  private static List<long[]> positions(Stream<Result> results) {
    return results.map(Result::position).sorted(Arrays::compare).toList();
  }

  private List<String> names(List<String> outright, List<long[]> moves) {
    return Stream.concat(outright.stream(), moves.stream().map(space::format)).toList();
  }

  private List<Result> find(List<long[]> positions) throws IOException {
    int keys = space.columns().size();
    Result[] results = new Result[positions.size()];
    lookup.find(
        LongArrayList.toList(positions.stream().flatMapToLong(LongStream::of)),
        (index, page, row) ->
            results[index] =
                new Result(
                    positions.get(index),
                    page.get(keys, row) == page.get(keys - 1, row),
                    page.get(keys + 1, row)));
    for (int index = 0; index < results.length; index++) {
      long[] position = positions.get(index);
      if (results[index] == null && problem.valueOfAbsent(position) < 0) {
        throw Failure.damaged(
            "the table is wrong: position " + space.format(position) + " has no row");
      }
      if (results[index] == null) {
        results[index] = new Result(position, problem.valueOfAbsent(position) > 0, UNKNOWN);
      }
    }
    return List.of(results);
  }
}
