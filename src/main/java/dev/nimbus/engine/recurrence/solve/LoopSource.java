package dev.nimbus.engine.recurrence.solve;

import dev.nimbus.engine.linear.JavaSource;
import dev.nimbus.engine.linear.OptionLoop;
import dev.nimbus.engine.recurrence.derive.Sweep;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * Writes the part of a kernel that lists moves as they were written. Nothing is known of where they
 * lead, so each option is tested before its value is read.
 */
record LoopSource(Sweep sweep, JavaSource source) {
  /** Returns calls of the methods that it wrote. {@code receiver} makes a statement of a value. */
  List<String> write(UnaryOperator<String> receiver) {
    List<String> calls = new ArrayList<>();
    if (!sweep.looped().isEmpty()) {
      readChecked();
    }
    String point = JavaSource.list("v", sweep.axes());
    for (int move : sweep.looped()) {
      for (OptionLoop loop : sweep.game().linearMoves().get(move).loops()) {
        String name = "loop" + calls.size();
        calls.add(name + "(" + point + ");");
        source.line("void %(%) { try {", name, JavaSource.list("long v", sweep.axes()));
        for (int heap = 0; heap < sweep.axes(); heap++) {
          source.line("long h% = %;", heap, ListingSource.form(sweep.order().heaps().get(heap)));
        }
        String value =
            loop.parts().stream()
                .map(part -> "readChecked(" + point + ", " + String.join(", ", part) + ")")
                .collect(Collectors.joining(" ^ "));
        source.line("% % %", loop.before(), receiver.apply(value), loop.after());
        source.line("} catch (Mistake e) { throw broken(new long[] {%}); } }", point);
      }
    }
    return calls;
  }

  private void readChecked() {
    int axes = sweep.axes();
    source.line(
        "int readChecked(%, %) {",
        JavaSource.list("long v", axes), JavaSource.list("long h", axes));
    int[] sorted = sweep.sorted();
    for (int end = 1; end < sorted.length; end++) {
      for (int at = end; at > 0; at--) {
        String low = "h" + sorted[at - 1];
        String high = "h" + sorted[at];
        source.line(
            "if (% > %) { long swap = %; % = %; % = swap; }", low, high, low, low, high, high);
      }
    }
    List<String> tests = new ArrayList<>();
    for (int axis = 0; axis < axes; axis++) {
      source.line("long q% = %;", axis, sweep.order().coordinates().get(axis).source(i -> "h" + i));
      tests.add("h" + axis + " <= " + sweep.table().high()[axis] + "L");
      if (sweep.canCut(axis)) {
        tests.add("q" + axis + " <= v" + axis);
      }
    }
    String isEarlier = "false";
    for (int depth = axes - 1; depth >= 0; depth--) {
      int axis = sweep.order().axes()[depth];
      isEarlier = "(q%d < v%<d || q%<d == v%<d && %s)".formatted(axis, isEarlier);
    }
    source
        .line(
            "if (% && %) return read(%);",
            String.join(" && ", tests), isEarlier, JavaSource.list("q", axes))
        .line("throw broken(new long[] {%}); }", JavaSource.list("v", axes));
  }
}
