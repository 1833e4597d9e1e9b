package dev.nimbus.table.format;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nimbus.core.Goal;
import dev.nimbus.core.Setting;
import dev.nimbus.core.ValueColumn;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a table holds, as a user states it. Two tables with equal specs hold the same rows. */
public record TableSpec(Source source, Extent extent, Goal goal) implements Serializable {
  /** A manifest has the keys of all three side by side: these first, and in this order. */
  private static final List<String> KEYS =
      List.of(
          "game heaps max misere remoteness sorted p_only loopy loopy_values input rules winner from"
              .split(" "));

  /**
   * Its game. The components are stored keys.
   *
   * @param rules of a user's game
   */
  public record Source(
      String game,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Input input,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable StoredRules rules)
      implements Serializable {}

  /** The files of a graph, and the options with which they are read. */
  public record Input(List<String> options, int files, long bytes, String checksum)
      implements Serializable {}

  public static TableSpec of(String game, Extent extent, Goal goal) {
    return new TableSpec(new Source(game, null, null), extent, goal);
  }

  /** Of all the positions within some bounds, or none. */
  public static TableSpec of(String game, List<Long> max, Goal goal) {
    return of(game, Extent.upTo(max), goal);
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static TableSpec fromJson(JsonNode json) {
    return new TableSpec(
        Json.convert(json, Source.class),
        Json.convert(json, Extent.class),
        new Goal(
            json.path("misere").asBoolean(),
            ValueColumn.ALL.stream()
                .filter(column -> json.path(column.label()).asBoolean())
                .toList(),
            json.path("p_only").asBoolean(),
            json.path("loopy").asBoolean(),
            json.path("loopy_values").asBoolean(),
            json.path("winner").asText(null)));
  }

  @JsonValue
  ObjectNode toJson() {
    ObjectNode all = Json.tree(source).setAll(Json.tree(extent));
    all.put("misere", goal.misere()).put("remoteness", false).put("p_only", goal.pOnly());
    goal.columns().forEach(column -> all.put(column.label(), true));
    if (goal.loopy()) {
      all.put("loopy", true);
    }
    if (goal.loopyValues()) {
      all.put("loopy_values", true);
    }
    if (goal.winner() != null) {
      all.put("winner", goal.winner());
    }
    ObjectNode ordered = all.objectNode();
    KEYS.stream().filter(all::has).forEach(ordered::putNull);
    return ordered.setAll(all);
  }

  public String game() {
    return source.game;
  }

  public @Nullable Input input() {
    return source.input;
  }

  public @Nullable StoredRules rules() {
    return source.rules;
  }

  public int heaps() {
    return extent.heaps();
  }

  public List<Long> max() {
    return extent.max();
  }

  public boolean sorted() {
    return extent.sorted();
  }

  public @Nullable String from() {
    return extent.from();
  }

  public boolean misere() {
    return goal.misere();
  }

  public TableSpec withGame(String name, @Nullable StoredRules rules) {
    return new TableSpec(new Source(name, input(), rules), extent, goal);
  }

  public TableSpec withBounds(int count, List<Long> bounds) {
    return new TableSpec(source, new Extent(count, bounds, sorted(), from()), goal);
  }

  public TableSpec withFrom(@Nullable String start) {
    return new TableSpec(source, new Extent(heaps(), max(), sorted(), start), goal);
  }

  public TableSpec withGoal(Goal other) {
    return new TableSpec(source, extent, other);
  }

  /** Whether the other is this table, or one that differs only by larger bounds. */
  public boolean begins(TableSpec other) {
    List<Long> max = max();
    return !max.isEmpty()
        && max.size() == other.max().size()
        && withBounds(heaps(), other.max()).equals(other)
        && IntStream.range(0, max.size()).allMatch(heap -> max.get(heap) <= other.max().get(heap));
  }

  /** The settings that it has, of those that are not for every game. */
  public List<Setting> special() {
    Map<Setting, Boolean> given =
        Map.of(
            Setting.MAX,
            !max().isEmpty(),
            Setting.SORTED,
            sorted(),
            Setting.HEAPS,
            heaps() != 0,
            Setting.WINNER,
            goal.winner() != null,
            Setting.LOOPY,
            goal.loopy(),
            Setting.LOOPY_VALUES,
            goal.loopyValues());
    return Stream.of(Setting.values()).filter(each -> given.getOrDefault(each, false)).toList();
  }

  /** As it would be typed after {@code solve}. */
  public String describe() {
    List<Long> bounds = Set.copyOf(max()).size() == 1 ? max().subList(0, 1) : max();
    Input input = input();
    return (input == null ? game() : quoted(game()))
        + Setting.HEAPS.typed(heaps() > 1 ? heaps() : null)
        + (input == null
            ? ""
            : input.options().stream().map(option -> " " + quoted(option)).collect(joining()))
        + Setting.MAX.typed(
            bounds.isEmpty() ? null : bounds.stream().map(String::valueOf).collect(joining(",")))
        + Setting.FROM.typed(from())
        + goal.typedColumns()
        + Setting.SORTED.typedIf(sorted())
        + Setting.P_ONLY.typedIf(goal.pOnly())
        + Setting.WINNER.typed(goal.winner());
  }

  /** A path or the name of a column must not read as a further option. */
  private static String quoted(String text) {
    return text.matches("(?sU).*\\s--.*") ? "'" + text.replace("'", "'\\''") + "'" : text;
  }
}
