package dev.nimbus.core;

import static dev.nimbus.core.ValueColumn.REMOTENESS;
import static java.util.stream.Collectors.joining;

import java.io.Serializable;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a table is to say of each of its positions.
 *
 * @param columns those beside the Grundy value, in the table's order
 * @param pOnly whether it lists the P-positions, and no values
 * @param loopy whether play may go round for ever, which is a draw
 * @param loopyValues whether such a table has values as well as outcomes
 * @param winner the side whose wins alone are kept
 */
public record Goal(
    boolean misere,
    List<ValueColumn> columns,
    boolean pOnly,
    boolean loopy,
    boolean loopyValues,
    @Nullable String winner)
    implements Serializable {
  /** The Grundy values, and nothing else. */
  public static Goal values(boolean misere) {
    return new Goal(misere, List.of(), false, false, false, null);
  }

  /** From switches that go by the names of their options, such as misere and p-only. */
  public static Goal of(Predicate<String> isOn, @Nullable String winner) {
    boolean loopyValues = isOn.test(Words.label(Setting.LOOPY_VALUES));
    boolean loopy = loopyValues || isOn.test(Words.label(Setting.LOOPY));
    // With cycles, only the remoteness shows a winner the way to the end.
    return new Goal(
        isOn.test(Words.label(Setting.MISERE)),
        ValueColumn.ALL.stream()
            .filter(column -> isOn.test(column.label()) || (loopy && column.equals(REMOTENESS)))
            .toList(),
        isOn.test(Words.label(Setting.P_ONLY)),
        loopy,
        loopyValues,
        winner);
  }

  public Goal withRemoteness(boolean kept) {
    Stream<ValueColumn> first = kept ? Stream.of(REMOTENESS) : Stream.empty();
    List<ValueColumn> all = Stream.concat(first, uncommonColumns()).toList();
    return new Goal(misere, all, pOnly, loopy, loopyValues, winner);
  }

  public boolean remoteness() {
    return columns.contains(REMOTENESS);
  }

  private Stream<ValueColumn> uncommonColumns() {
    return columns.stream().filter(column -> !column.equals(REMOTENESS));
  }

  /**
   * Whether it has no column but the remoteness, which the fast kernels find in ways of their own.
   */
  public boolean isCommon() {
    return columns.size() == (remoteness() ? 1 : 0);
  }

  /** For a game that only such kernels solve. */
  public void requireCommon(String game) {
    if (!isCommon()) {
      throw Failure.refused(
          "%s does not work with %s".formatted(typed(uncommonColumns()).strip(), game));
    }
  }

  /** Refuses switches that contradict each other. */
  public void requireConsistent() {
    if (misere && loopyValues) {
      throw Failure.refused(
          "%s is for normal play, since misere values do not add; with %s, use %s"
              .formatted(Setting.LOOPY_VALUES, Setting.MISERE, Setting.LOOPY));
    }
    if (pOnly && !columns.isEmpty()) {
      throw Failure.refused(
          "%s of the values, which %s leaves out; drop one of them"
              .formatted(
                  loopy
                      ? Setting.LOOPY + " keeps its draws in a column"
                      : Setting.option(columns.get(0).label()) + " is a column",
                  Setting.P_ONLY));
    }
  }

  /** Misere values do not add by XOR, so they never go by the plain name. */
  public String grundyColumn() {
    return misere ? "misere_grundy" : "grundy";
  }

  /** The names of the Grundy value and of the other columns. */
  public List<String> names() {
    return Stream.concat(Stream.of(grundyColumn()), columns.stream().map(ValueColumn::label))
        .toList();
  }

  /** The options that ask for its play and its columns, each after a space. */
  public String typedColumns() {
    return Setting.MISERE.typedIf(misere)
        + (loopyValues ? Setting.LOOPY_VALUES : Setting.LOOPY).typedIf(loopy)
        + typed(loopy ? uncommonColumns() : columns.stream());
  }

  private static String typed(Stream<ValueColumn> some) {
    return some.map(column -> " " + Setting.option(column.label())).collect(joining());
  }

  /** The same columns, of every position. */
  public Goal withValues() {
    return new Goal(misere, columns, false, false, false, null);
  }
}
