package dev.nimbus.table.format;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.nimbus.core.Setting;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a table holds, as a user states it. Two tables with equal specs hold the same rows. The
 * components are keys of the manifest, so their names are fixed.
 *
 * @param heaps how many heaps of a one-heap game, if more than one, and otherwise 0
 * @param max empty unless the game is on heaps
 * @param loopyValues whether a loopy graph's table has values as well as outcomes
 * @param rules of a user's game
 * @param winner the side whose wins alone are kept
 * @param from the position from which play reaches all that the table has
 */
public record TableSpec(
    String game,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) int heaps,
    List<Long> max,
    boolean misere,
    boolean remoteness,
    boolean sorted,
    boolean pOnly,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean loopy,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean loopyValues,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Input input,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable StoredRules rules,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String winner,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String from)
    implements Serializable {
  /** The files of a graph, and the options with which they are read. */
  public record Input(List<String> options, int files, long bytes, String checksum)
      implements Serializable {}

  /** The values of a game, with nothing else. */
  public static TableSpec of(String game, List<Long> max, boolean misere, boolean remoteness) {
    return new TableSpec(
        game, 0, max, misere, remoteness, false, false, false, false, null, null, null, null);
  }

  public TableSpec withGame(String name, @Nullable StoredRules source) {
    return new TableSpec(
        name,
        heaps,
        max,
        misere,
        remoteness,
        sorted,
        pOnly,
        loopy,
        loopyValues,
        input,
        source,
        winner,
        from);
  }

  public TableSpec withBounds(int count, List<Long> bounds) {
    return new TableSpec(
        game,
        count,
        bounds,
        misere,
        remoteness,
        sorted,
        pOnly,
        loopy,
        loopyValues,
        input,
        rules,
        winner,
        from);
  }

  public TableSpec withFrom(@Nullable String start) {
    return new TableSpec(
        game,
        heaps,
        max,
        misere,
        remoteness,
        sorted,
        pOnly,
        loopy,
        loopyValues,
        input,
        rules,
        winner,
        start);
  }

  public TableSpec withRemoteness(boolean stored) {
    return new TableSpec(
        game,
        heaps,
        max,
        misere,
        stored,
        sorted,
        pOnly,
        loopy,
        loopyValues,
        input,
        rules,
        winner,
        from);
  }

  /** Whether the other is this table, or one that differs only by larger bounds. */
  public boolean begins(TableSpec other) {
    return !max.isEmpty()
        && max.size() == other.max.size()
        && withBounds(heaps, other.max).equals(other)
        && IntStream.range(0, max.size()).allMatch(heap -> max.get(heap) <= other.max.get(heap));
  }

  /** The settings that it has, of those that are not for every game. */
  public List<Setting> special() {
    Map<Setting, Boolean> given =
        Map.of(
            Setting.MAX,
            !max.isEmpty(),
            Setting.SORTED,
            sorted,
            Setting.HEAPS,
            heaps != 0,
            Setting.WINNER,
            winner != null,
            Setting.LOOPY,
            loopy,
            Setting.LOOPY_VALUES,
            loopyValues);
    return Stream.of(Setting.values()).filter(each -> given.getOrDefault(each, false)).toList();
  }

  /** Misere values do not add by XOR, so they never go by the plain name. */
  public static String grundyColumn(boolean misere) {
    return misere ? "misere_grundy" : "grundy";
  }

  /** As it would be typed after {@code solve}. */
  public String describe() {
    List<Long> bounds = Set.copyOf(max).size() == 1 ? max.subList(0, 1) : max;
    return (input == null ? game : quoted(game))
        + Setting.HEAPS.typed(heaps > 1 ? heaps : null)
        + (input == null
            ? ""
            : input.options().stream().map(option -> " " + quoted(option)).collect(joining()))
        + Setting.MAX.typed(
            max.isEmpty() ? null : bounds.stream().map(String::valueOf).collect(joining(",")))
        + Setting.FROM.typed(from)
        + Setting.MISERE.typedIf(misere)
        + (loopyValues ? Setting.LOOPY_VALUES : loopy ? Setting.LOOPY : Setting.REMOTENESS)
            .typedIf(loopy || remoteness)
        + Setting.SORTED.typedIf(sorted)
        + Setting.P_ONLY.typedIf(pOnly)
        + Setting.WINNER.typed(winner);
  }

  /** A path or the name of a column must not read as a further option. */
  private static String quoted(String text) {
    return text.matches("(?sU).*\\s--.*") ? "'" + text.replace("'", "'\\''") + "'" : text;
  }
}
