package dev.nimbus.family.oneheap.period;

import dev.nimbus.engine.period.PeriodRow;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Picks the rows of a survey that are worth showing, by their places in a list. Picking again among
 * the picks of its parts gives the same.
 */
public record Highlights(List<PeriodRow> rows) {
  private static final int MOST_OF_A_KIND = 5;

  /**
   * All, if the survey has few games. Otherwise the longest periods and preperiods, and the first
   * that are open.
   */
  public IntStream of(long games) {
    IntStream all = IntStream.range(0, rows.size());
    return games <= 3 * MOST_OF_A_KIND
        ? all
        : IntStream.concat(
                IntStream.concat(longest(PeriodRow::period), longest(PeriodRow::preperiod)),
                all.filter(at -> rows.get(at).period() == null).limit(MOST_OF_A_KIND))
            .distinct();
  }

  private IntStream longest(Function<PeriodRow, @Nullable Long> column) {
    long[] lengths =
        rows.stream()
            .mapToLong(row -> Objects.requireNonNullElse(column.apply(row), -1L))
            .toArray();
    IntArrayList best = new IntArrayList();
    for (int at = 0; at < lengths.length; at++) {
      int place = best.size();
      while (place > 0 && lengths[best.getInt(place - 1)] < lengths[at]) {
        place--;
      }
      if (place < MOST_OF_A_KIND && lengths[at] >= 0) {
        best.add(place, at);
        best.size(Math.min(best.size(), MOST_OF_A_KIND));
      }
    }
    return best.intStream();
  }

  /** In a survey of subsets: for each largest member, the first set with the longest period. */
  public SortedMap<Integer, Integer> longestByLargestMember() {
    SortedMap<Integer, Integer> longest = new TreeMap<>();
    for (int at = 0; at < rows.size(); at++) {
      String game = rows.get(at).game();
      if (period(at) > 0) {
        int member =
            Integer.parseInt(
                game, Math.max(game.lastIndexOf(','), game.indexOf(':')) + 1, game.length(), 10);
        longest.merge(member, at, (first, later) -> period(later) > period(first) ? later : first);
      }
    }
    return longest;
  }

  private long period(int at) {
    return Objects.requireNonNullElse(rows.get(at).period(), 0L);
  }
}
