package dev.nimbus.core;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a user can set, for messages to name. The command line has an option for each. The order of
 * a graph's settings is the one in which its table records them.
 */
public enum Setting {
  MAX,
  SORTED,
  HEAPS,
  WINNER,
  LOOPY,
  LOOPY_VALUES,
  FORMAT,
  COLUMNS,
  HEADER,
  NO_HEADER,
  DELIMITER,
  SKIP_LINES,
  ENCODING,
  IDS,
  REVERSE,
  STRATEGY,
  ALONG,
  AS,
  BLOCK_SIZE,
  CERTIFICATE,
  CONF,
  FOR,
  FORCE,
  FROM,
  GRUNDY,
  HEX,
  KIND,
  LIMIT,
  MASTER,
  MISERE,
  MOVES,
  NODES,
  OFFSET,
  OUT,
  OVERWRITE,
  PART,
  PARTITIONS,
  P_IFF,
  P_IMPLIES,
  P_ONLY,
  QUOTIENT,
  REMOTENESS,
  ROW,
  SAMPLES,
  SECONDS,
  SELECT,
  SLICE,
  TRUST_RULES,
  WHERE,
  X,
  Y;

  /** With a space before it and its value after it, or nothing if the value is null. */
  public String typed(@Nullable Object value) {
    return value == null ? "" : " " + this + " " + value;
  }

  public String typedIf(boolean given) {
    return given ? " " + this : "";
  }

  /** Refuses a number below the least that it may be. */
  public long atLeast(long least, long value) {
    if (value < least) {
      throw Failure.refused(
          least == 0
              ? "%s cannot be negative, but is %d".formatted(this, value)
              : "%s must be at least %d, not %d".formatted(this, least, value));
    }
    return value;
  }

  /** The constant that a word names, in any letter case. */
  public <E extends Enum<E>> E choice(String word, E[] choices) {
    List<String> names = Stream.of(choices).map(Words::label).toList();
    int index = names.indexOf(word.strip().toLowerCase(Locale.ROOT));
    if (index < 0) {
      throw Failure.refused(
          "%s takes one of %s, not '%s'".formatted(this, String.join(", ", names), word));
    }
    return choices[index];
  }

  /** The refusal of a setting that is only for another kind of game. */
  public Failure notFor(String game) {
    String kind =
        this == WINNER ? "partizan games" : compareTo(WINNER) < 0 ? "games on heaps" : "graph:PATH";
    return Failure.refused("%s is for %s, and not for %s".formatted(this, kind, game));
  }

  /** The option of this name, as it is typed. */
  public static String option(String name) {
    return "--" + name;
  }

  @Override
  public String toString() {
    return option(Words.label(this));
  }
}
