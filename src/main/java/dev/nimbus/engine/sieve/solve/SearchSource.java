package dev.nimbus.engine.sieve.solve;

import dev.nimbus.engine.linear.JavaSource;
import java.util.List;

/**
 * Writes the statements that move a row's place on to the next one that no set has, and no mark.
 */
record SearchSource(List<LineSource> sets, boolean hasMarks, String place, JavaSource source) {
  /** For short rows whose places are the bits: tries only the words that are full in no set. */
  void bySummaries() {
    source.line("int group = (int) (% >>> 12); long full = 0L;", place);
    sets.forEach(
        set -> source.line("full |= fulls%[group * % + line%];", set.id(), set.stride(), set.id()));
    source
        .line(
            "long some = ~full >>> (% >>> 6); if (some == 0) { % = (% | 4095) + 1; continue; }",
            place, place, place)
        .line(
            "int word = (int) (% >>> 6) + Long.numberOfTrailingZeros(some); long start = (long) word << 6;",
            place)
        .line(
            "if (start > last) break; long won = (~(-1L << %) & -(some & 1))%;",
            place, hasMarks ? " | marks.from(start)" : "");
    sets.forEach(
        set -> source.line("won |= words%[word * % + line%];", set.id(), set.stride(), set.id()));
    source.line("if (won == -1L) { % = start + 64; continue; }", place);
    source.line("% = start + Long.numberOfTrailingZeros(~won);", place);
  }

  /** Passes over the long runs of single sets, and tries the 64 places that follow. */
  void pastRuns() {
    List<LineSource> growing = sets.stream().filter(set -> !set.line().isWindow()).toList();
    for (LineSource set : growing) {
      if (!set.line().isClipped()) {
        source.line(
            "% = BitLines.pastKnownRun(runs%, line%, % + shift%) - shift%;",
            place, set.id(), set.id(), place, set.id(), set.id());
      }
    }
    source.line(
        "if (% > last) break; long won = %;", place, hasMarks ? "marks.from(" + place + ")" : "0L");
    for (LineSource set : sets) {
      String clip =
          set.line().isClipped()
              ? " & BitLines.within(%s, %s, %s)".formatted(place, set.first(), set.last())
              : "";
      source.line(
          "long bits% = BitLines.bitsFrom(%, line%, % + shift%)%; won |= bits%;",
          set.id(), set.words(), set.id(), place, set.id(), clip, set.id());
    }
    source.line("if (won == -1L) {");
    for (LineSource set : growing) {
      String end =
          "%s.passRun(line%d, %s + shift%2$d) - shift%2$d".formatted(set.set(), set.id(), place);
      source.line(
          "if (bits% == -1L) % = %; else",
          set.id(),
          place,
          set.line().isClipped() ? "Math.min(" + end + ", " + set.last() + " + 1)" : end);
    }
    source
        .line("% += 64; continue; }", place)
        .line("% += Long.numberOfTrailingZeros(~won);", place);
  }
}
