package dev.nimbus.engine.recurrence.solve;

import static java.util.stream.Collectors.joining;

import dev.nimbus.core.Measure;
import dev.nimbus.engine.linear.JavaSource;
import dev.nimbus.engine.recurrence.derive.Listing;
import dev.nimbus.engine.recurrence.derive.Recurrence;
import dev.nimbus.engine.recurrence.derive.Sweep;
import dev.nimbus.engine.recurrence.tile.LineNumbering;
import dev.nimbus.engine.recurrence.tile.Lines;
import dev.nimbus.engine.recurrence.tile.PageGrid;
import dev.nimbus.engine.recurrence.tile.Pass;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Writes the kernel of a sweep, with its strides, guards and bounds as constants. Each recurrence
 * is a small method, which the JIT inlines. For taking any number from the first of two heaps, a
 * stretch of a row comes to:
 *
 * <pre>
 * for (int i = 0; i < n; i++) {
 *   ValueSet set0 = lines0[line0 + i];
 *   set0.add(page0[offset0 + i]);    // the value at (x - 1, y)
 *   page[offset + i] = mex(set0);
 * }
 * </pre>
 */
final class KernelSource {
  private final Sweep sweep;
  private final Pass pass;
  private final Lines lines;
  private final JavaSource source = new JavaSource();
  private final PageSource pages;
  private final boolean findsRemoteness;
  private final int rowAxis;

  /** The coordinates of the position, as parameters and as arguments. */
  private final String declared;

  private final String point;

  /** The methods that begin a stretch. */
  private final List<String> beginnings = new ArrayList<>();

  KernelSource(Sweep sweep, Pass pass, PageGrid grid, Lines lines) {
    this.sweep = sweep;
    this.pass = pass;
    this.lines = lines;
    pages = new PageSource(grid, source);
    findsRemoteness = pass.measure() == Measure.REMOTENESS;
    rowAxis = sweep.order().rowAxis();
    declared = JavaSource.list("long v", sweep.axes());
    point = JavaSource.list("v", sweep.axes());
  }

  JavaSource write() {
    fields();
    pages.read();
    IntStream.range(0, sweep.recurrences().size()).forEach(this::recurrence);
    value();
    source.line("int begin(%, int n) {", declared);
    beginnings.forEach(method -> source.line("n = %(%, n);", method, point));
    source.line("return n; }");
    source.line("void stretch(%, int n, int[] page, int offset) {", declared);
    source.line(
        "for (int i = 0; i < n; i++, v%++) page[offset + i] = value(%, i); }", rowAxis, point);
    stretches("solve(long[] point, int count, int[] page, int offset)");
    source.line("stretch(%, n, page, offset + done); v% += n; } }", point, rowAxis);
    stretches("pass(long[] point, int count)");
    source.line("for (int i = 0; i < n; i++, v%++) {", rowAxis);
    sets();
    return source.line("} } }");
  }

  private void fields() {
    int count = sweep.recurrences().size();
    source.line("Pages pages; long %;", JavaSource.list("corner", sweep.axes()));
    IntStream.range(0, count)
        .forEach(index -> source.line("LineState[] lines%; int line%;", index, index));
    source.line("protected void start(Pages values, Lines lines) { pages = values;");
    IntStream.range(0, count).forEach(index -> source.line("lines% = lines.of(%);", index, index));
    IntStream.range(0, sweep.axes())
        .forEach(axis -> source.line("corner% = lines.corner()[%];", axis, axis));
    source.line("}");
  }

  /** Opens a method, and in it the loop over the stretches of a row. */
  private void stretches(String signature) {
    source.line("public void % {", signature);
    IntStream.range(0, sweep.axes())
        .forEach(axis -> source.line("long v% = point[%];", axis, axis));
    source.line(
        "for (int done = 0, n = 0; done < count; done += n) { n = begin(%, count - done);", point);
  }

  private ListingSource begun(Listing listing) {
    ListingSource code = new ListingSource(listing, beginnings.size(), pages, source);
    beginnings.add(code.begin(rowAxis));
    return code;
  }

  private String setType() {
    return findsRemoteness ? "BestOption" : "ValueSet";
  }

  /** Makes a call of this method for the value of an option. */
  private UnaryOperator<String> receiver(String method) {
    return value ->
        findsRemoteness
            ? method + "(BestOption.preference(" + value + ", " + (pass.misere() ? 1 : 0) + "));"
            : method + "(" + value + ");";
  }

  private void recurrence(int index) {
    Recurrence recurrence = sweep.recurrences().get(index);
    String window = findsRemoteness ? "BestOptionWindow" : "ValueWindow";
    String type = recurrence.isWindow() ? window : setType();
    UnaryOperator<String> enter = receiver(recurrence.isWindow() ? "set.enter" : "set.add");
    List<String> body = new ArrayList<>();
    recurrence
        .leaving()
        .forEach(each -> body.add(begun(each).each(receiver("set.leave"), type, rowAxis)));
    recurrence.entering().forEach(each -> body.add(begun(each).each(enter, type, rowAxis)));
    recurrence.gathered().forEach(other -> body.add("set.addAll(set" + other + ");"));
    LineNumbering numbering = lines.numbering(index);
    beginnings.add("beginLine" + index);
    source.line("int beginLine%(%, int n) { line% = -1;", index, declared, index);
    ListingSource.shorten(recurrence.guard(), rowAxis, source);
    source
        .line("line% = %; return n; }", index, lineNumber(numbering))
        .line(
            "% follow%(%, int i%) {", setType(), index, declared, gathered(index, setType() + " "))
        .line("if (line% < 0) return %.NONE;", index, setType())
        .line("int line = %;", lineInStretch(index, numbering))
        .line("% set = (%) lines%[line];", type, type, index)
        .line("if (set == null) lines%[line] = set = new %();", index, type);
    body.forEach(source::line);
    source.line("return set; }");
  }

  private String gathered(int index, String type) {
    return sweep.recurrences().get(index).gathered().stream()
        .map(other -> ", " + type + "set" + other)
        .collect(joining());
  }

  private static String lineNumber(LineNumbering numbering) {
    IntFunction<String> within = axis -> "(v" + axis + " - corner" + axis + ")";
    String steps =
        PageSource.quotient(within.apply(numbering.lead()), numbering.step()[numbering.lead()]);
    return "(int) ("
        + numbering.number().source(within)
        + " - "
        + numbering.perStep()
        + "L * "
        + steps
        + ")";
  }

  private String lineInStretch(int index, LineNumbering numbering) {
    boolean leads = numbering.lead() == rowAxis;
    long rise = numbering.number().coefficient(rowAxis) - (leads ? numbering.perStep() : 0);
    return leads && numbering.step()[rowAxis] > 1
        ? lineNumber(numbering)
        : "line" + index + " + i * " + (int) rise;
  }

  private void sets() {
    for (int index = 0; index < sweep.recurrences().size(); index++) {
      source.line("% set% = follow%(%, i%);", setType(), index, index, point, gathered(index, ""));
    }
  }

  private void value() {
    UnaryOperator<String> receiver = receiver(findsRemoteness ? "listPreference" : "listValue");
    List<String> singles = new ArrayList<>();
    List<String> calls = new ArrayList<>();
    for (Listing listing : sweep.listed()) {
      ListingSource code = begun(listing);
      if (code.isSingle() && !findsRemoteness && singles.size() < MexSource.MOST_SINGLES) {
        singles.add(code.isOn() + " ? " + code.value(rowAxis) + " : -1");
      } else {
        calls.add(code.each(receiver, "", rowAxis));
      }
    }
    calls.addAll(new LoopSource(sweep, source).write(receiver));
    source.line("int value(%, int i) {", declared);
    sets();
    calls.forEach(source::line);
    new MexSource(sweep.sets(), singles, !calls.isEmpty(), source).conclude(pass);
    source.line("}");
  }
}
