package dev.nimbus.engine.recurrence.solve;

import static java.util.stream.Collectors.joining;

import dev.nimbus.core.Measure;
import dev.nimbus.engine.linear.JavaSource;
import dev.nimbus.engine.recurrence.tile.Pass;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes the statements that give a position its value.
 *
 * @param sets the indexes of the recurrences that hold its options
 * @param singles expressions for the values of further options, or for -1 where they are none
 * @param lists whether yet others have been given to the {@link CompiledKernel}
 */
record MexSource(List<Integer> sets, List<String> singles, boolean lists, JavaSource source) {
  /** Each is compared with every word that is tried, so more are better listed. */
  static final int MOST_SINGLES = 16;

  /** The text for each set, which stands for the $. */
  private Stream<String> eachSet(String text) {
    return sets.stream().map(index -> text.replace("$", "set" + index));
  }

  private String eachSingle(String text) {
    return IntStream.range(0, singles.size())
        .mapToObj(index -> text.replace("$", "single" + index))
        .collect(joining());
  }

  void conclude(Pass pass) {
    if (pass.measure() == Measure.REMOTENESS) {
      source.line("int best = takeBest();");
      eachSet("best = Math.min(best, $.best());").forEach(source::line);
      source.line("return BestOption.remoteness(best);");
      return;
    }
    IntStream.range(0, singles.size())
        .forEach(index -> source.line("int single% = %;", index, singles.get(index)));
    mex();
    if (pass.misere()) {
      String noSet = eachSet(" && $.isEmpty()").collect(joining());
      source.line("if (value == 0 && !listedAny()%%) value = 1;", eachSingle(" && $ < 0"), noSet);
    }
    source.line(lists ? "forgetListed();" : "");
    source.line(pass.measure() == Measure.OUTCOME ? "return Math.min(value, 1);" : "return value;");
  }

  /** It starts at the highest mark, and tries only the words that are full in no set. */
  private void mex() {
    if (sets.size() == 1 && singles.isEmpty() && !lists) {
      String set = "set" + sets.get(0);
      source.line(
          "int value = (%.mark() << 6) + Long.numberOfTrailingZeros(~%.word(%.mark()));",
          set, set, set);
      return;
    }
    source
        .line("int value;")
        .line(
            "int mark = %;",
            eachSet("$.mark()").reduce((a, b) -> "Math.max(" + a + ", " + b + ")").orElse("0"))
        .line("long passed = ~(-1L << mark);")
        .line("search: for (int group = mark >>> 6; ; group++, passed = 0) {")
        .line("long open = ~(passed%);", eachSet(" | $.full(group)").collect(joining()))
        .line("for (; open != 0; open &= open - 1) {")
        .line("int word = (group << 6) + Long.numberOfTrailingZeros(open);")
        .line(
            "long absent = ~(0L%%);",
            eachSet(" | $.word(word)").collect(joining()), eachSingle(" | bitIn(word, $)"))
        .line("for (; absent != 0; absent &= absent - 1) {")
        .line("value = (word << 6) + Long.numberOfTrailingZeros(absent);")
        .line("if (%) break search; } } }", lists ? "!isListed(value)" : "true");
  }
}
