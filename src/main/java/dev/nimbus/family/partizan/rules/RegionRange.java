package dev.nimbus.family.partizan.rules;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Specs;
import dev.nimbus.game.Game;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The regions that a spec with ranges stands for, such as {@code angel:5..12x5..12,piece=duke}. */
public record RegionRange(
    int leastRows, int mostRows, int leastColumns, int mostColumns, String settings) {
  private static final String RANGE = "([0-9]{1,3})(?:\\.\\.([0-9]{1,3}))?";
  private static final Pattern SPEC = Pattern.compile("angel:" + RANGE + "[x×]" + RANGE + "(,.*)?");

  /** Nothing, if the spec has no range. */
  public static Optional<RegionRange> of(String spec) {
    if (!spec.contains("..")) {
      return Optional.empty();
    }
    Matcher matcher = SPEC.matcher(Specs.tidy(spec));
    if (!matcher.matches()
        || bound(matcher, 1) > bound(matcher, 2)
        || bound(matcher, 3) > bound(matcher, 4)) {
      throw Failure.refused(
          "bad ranges '%s': write them from small to large, as in angel:5..12x5..12,piece=duke"
              .formatted(spec));
    }
    Game one = AngelRules.ENTRY.parse("angel:1x1" + Objects.toString(matcher.group(5), ""));
    String settings = one.spec().substring("angel:1x1".length());
    return Optional.of(
        new RegionRange(
            bound(matcher, 1), bound(matcher, 2), bound(matcher, 3), bound(matcher, 4), settings));
  }

  private static int bound(Matcher matcher, int group) {
    return Integer.parseInt(matcher.group(matcher.group(group) == null ? group - 1 : group));
  }

  public String spec() {
    return "angel:%d..%dx%d..%d%s"
        .formatted(leastRows, mostRows, leastColumns, mostColumns, settings);
  }

  /** By rows, and then by columns. */
  public List<AngelRules> regions() {
    return IntStream.rangeClosed(leastRows, mostRows)
        .boxed()
        .flatMap(
            rows ->
                IntStream.rangeClosed(leastColumns, mostColumns)
                    .mapToObj(columns -> region(rows, columns)))
        .toList();
  }

  public AngelRules largest() {
    return region(mostRows, mostColumns);
  }

  private AngelRules region(int rows, int columns) {
    return (AngelRules) AngelRules.ENTRY.parse("angel:" + rows + "x" + columns + settings);
  }
}
