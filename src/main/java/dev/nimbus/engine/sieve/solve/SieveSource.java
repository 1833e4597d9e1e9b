package dev.nimbus.engine.sieve.solve;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.nimbus.core.polyhedra.Linear;
import dev.nimbus.core.polyhedra.LoopNest;
import dev.nimbus.core.polyhedra.Polyhedron;
import dev.nimbus.engine.linear.JavaSource;
import dev.nimbus.engine.recurrence.derive.Mark;
import dev.nimbus.engine.recurrence.derive.RowSweep;
import dev.nimbus.engine.recurrence.derive.Rows;
import dev.nimbus.engine.sieve.lines.SieveLayout;
import dev.nimbus.engine.sieve.lines.SieveLines;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Writes the kernel of a row sieve. For Wythoff's game, with a line for the columns and one for the
 * diagonals, the row x comes to:
 *
 * <pre>
 * for (long y = 0; y <= last; y += 64) {
 *   y = columns.pastKnownRun(y);
 *   y = diagonals.pastKnownRun(y - x + max) + x - max;
 *   long won = the 64 bits of either from y on;
 *   if (won != -1) { the first zero loses; add it to both lines; break; }
 * }
 * </pre>
 */
final class SieveSource {
  private final SieveLayout layout;
  private final RowSweep sweep;
  private final Rows table;
  private final boolean misere;
  private final List<LineSource> lines;
  private final List<LineSource> sets;
  private final JavaSource source = new JavaSource();

  /** The variable of the place, and all the heaps as parameters and as arguments. */
  private final String place;

  private final String declared;
  private final String position;
  private final String row;

  /** The rows in which some line has more to do than to take the row's own P-positions. */
  private final List<Polyhedron> followed = new ArrayList<>();

  /** The name of the method that makes each mark. */
  private final IdentityHashMap<Mark, String> methods = new IdentityHashMap<>();

  SieveSource(SieveLines held, boolean misere) {
    this.misere = misere;
    layout = held.layout();
    sweep = layout.sweep();
    table = sweep.table();
    lines =
        IntStream.range(0, sweep.lines().size())
            .mapToObj(
                id ->
                    new LineSource(
                        sweep.lines().get(id),
                        held.indexes().get(id),
                        id,
                        table,
                        held.set(id).stride()))
            .toList();
    sets = sweep.sets().stream().map(lines::get).toList();
    place = "v" + table.place();
    declared = JavaSource.list("long v", table.box().axes());
    position = JavaSource.list("v", table.box().axes());
    row = heaps("v");
  }

  JavaSource write() {
    fields();
    sweep.marks().forEach(this::markOfRow);
    lines.forEach(line -> line.line().marks().forEach(mark -> markOfLine(mark, line)));
    hasOption();
    follow();
    finish();
    search();
    String fastest = "v" + table.fastest();
    boolean inBatches = BatchSource.suits(layout);
    if (inBatches) {
      accept();
      new BatchSource(layout, sets, followed, source).write(heaps("long v"), row);
    }
    source.line("public void run(long[] row, int count) {");
    IntStream.of(table.axes()).forEach(heap -> source.line("long v% = row[%];", heap, heap));
    return inBatches
        ? source.line(
            "for (int done; count > 0; count -= done, % += done) done = someRows(%, count); }",
            fastest, row)
        : source.line(
            "for (int i = 0; i < count; i++, %++) { follow(%); search(%); } }", fastest, row, row);
  }

  /**
   * Takes a guess of {@link FirstOpenPlaces} as the row's only P-position, if it does just what the
   * guess assumed.
   */
  private void accept() {
    source.line(
        "boolean accept(%) { long last = %; if (% > last) return false;",
        declared, JavaSource.last(table.places(), LineSource::form), place);
    sweep.marks().stream()
        .filter(mark -> mark.isWithinRow() && mark.endsRow())
        .forEach(mark -> source.line("last = %(%, last);", method(mark), position));
    source.line(
        "if (% < last%) return false;", place, misere ? " || !hasOption(" + position + ")" : "");
    for (LineSource set : sets) {
      for (Mark mark : set.isShared() ? set.line().marks() : List.<Mark>of()) {
        if (set.line().isDirect(mark)) {
          source.line(
              "if (%(%)) return false;",
              mark.equals(BatchSource.closing(set.line(), table).orElseThrow()) ? "!" : "",
              LineSource.test(mark.places().guard()));
        }
      }
    }
    source.line("%; finish(%);", emission(), position);
    if (keepsRows()) {
      source.line(
          "if (keeps) { keep(0, %); earlier.put(%, found, 1); }",
          place, earlierRow(new long[table.box().axes()]));
    }
    source.line("return true; }");
  }

  private String emission() {
    int[] starts = layout.keys().starts();
    return IntStream.range(0, starts.length)
        .mapToObj(heap -> "(v" + heap + " << " + starts[heap] + ")")
        .collect(joining(" + ", "if (" + LineSource.test(layout.kept()) + ") losses.add(", ")"));
  }

  private String heaps(String prefix) {
    return IntStream.of(table.axes()).mapToObj(heap -> prefix + heap).collect(joining(", "));
  }

  private void fields() {
    source.line(
        "LossKeys losses; RowMarks marks; EarlierRows earlier; int earlierBase; boolean keeps;");
    lines.forEach(
        line ->
            source.line(
                "BitLines set$; long[] words$, fulls$, runs$; int base$;"
                    .replace("$", "" + line.id())));
    source
        .line(
            "protected void start(SieveLines lines, LossKeys keys) { losses = keys; marks = lines.marks();")
        .line(
            "earlier = lines.earlier(); keeps = earlier.areKept(); earlierBase = (int) lines.earlierBase();");
    lines.forEach(
        line ->
            source.line(
                "set$ = lines.set($); words$ = set$.words(); fulls$ = set$.fullWords(); runs$ = set$.runs(); base$ = (int) lines.base($);"
                    .replace("$", "" + line.id())));
    source.line("}");
  }

  /** Opens the method of a mark, up to where it has a range, and returns what closes its loops. */
  private String begin(Mark mark, String type, String parameter) {
    methods.put(mark, "mark" + methods.size());
    source.line("% %(%%) {", type, method(mark), declared, parameter);
    String closing = source.open(mark.choices(), variable -> "v" + variable, LineSource::form);
    source.line(
        "long from = %, to = %;",
        JavaSource.first(mark.range(), LineSource::form),
        JavaSource.last(mark.range(), LineSource::form));
    return closing;
  }

  private String method(Mark mark) {
    return requireNonNull(methods.get(mark));
  }

  private void markOfRow(Mark mark) {
    String closing = begin(mark, "long", ", long last");
    source.line(
        "last = %; % return last; }",
        mark.endsRow() ? "Math.min(last, from - 1)" : "marks.add(from, to, last)", closing);
  }

  private void markOfLine(Mark mark, LineSource line) {
    String closing = begin(mark, "void", "");
    source.line(
        "int line = %; long shift = %;", line.number(mark.offset()), line.shift(mark.offset()));
    if (line.line().isWindow()) {
      source.line("%.count(line, from + shift, to + shift, %);", line.set(), mark.leaves());
    } else if (mark.range().isSingle() && !sweep.isGathered(line.id())) {
      source.line(
          "if (!BitLines.addQuickly(%, line, from + shift)) %.add(line, from + shift);",
          line.words(), line.set());
    } else {
      source.line("%.addRange(line, from + shift, to + shift);", line.set());
    }
    source.line("% }", closing);
  }

  private void hasOption() {
    source.line("boolean hasOption(%) {", declared);
    for (LoopNest move : misere ? sweep.moves() : List.<LoopNest>of()) {
      source.line(
          "if (found != null) return true; %",
          source.open(move, variable -> "v" + variable, LineSource::form));
    }
    source.line("return false; }");
  }

  private void follow() {
    source.line("void follow(%) {", heaps("long v"));
    lines.forEach(this::follow);
    source.line("}");
  }

  /** Gives a P-position to the lines that go straight on to its parents. */
  private void finish() {
    source.line("void finish(%) {", declared);
    for (LineSource line : lines) {
      line.line().marks().stream()
          .filter(line.line()::isDirect)
          .forEach(mark -> source.line("%(%);", method(mark), position));
    }
    source.line("}");
  }

  private String earlierRow(long[] offset) {
    return "earlierBase + (int) "
        + LineSource.form(layout.earlierNumber().substitute(Linear.shifted(offset, -1)));
  }

  /** Makes a mark for each P-position of the row that is its offset back. */
  private void delayed(Mark mark, String call) {
    List<String> heaps =
        new ArrayList<>(Linear.shifted(mark.offset(), -1).stream().map(LineSource::form).toList());
    heaps.set(table.place(), "earlier.place(row, i)");
    source
        .line(
            "if (keeps && %) { int row = %;",
            LineSource.test(mark.rows()), earlierRow(mark.offset()))
        .line("for (int i = earlier.count(row) - 1; i >= 0; i--)")
        .line(call + " }", method(mark), String.join(", ", heaps));
  }

  /** Brings a line up to the row at hand. */
  private void follow(LineSource line) {
    for (Mark mark : line.line().marks()) {
      if (!line.line().isDirect(mark)) {
        followed.add(mark.rows());
        delayed(mark, "%(%);");
      }
    }
    for (int id : line.line().gathered()) {
      LineSource other = lines.get(id);
      followed.add(other.line().rows().and(line.line().rows()));
      source.line(
          "if (%) %.gather(%, % - %, %, %, % + %, % + %);",
          LineSource.test(other.line().rows().and(line.line().rows())),
          line.set(),
          line.number(),
          line.shift(),
          other.shift(),
          other.set(),
          other.number(),
          other.first(),
          other.shift(),
          other.last(),
          other.shift());
    }
  }

  private void search() {
    LoopNest.Loop places = table.places();
    source.line("void search(%) {", heaps("long v"));
    source.line(
        "long % = %, last = %;",
        place,
        JavaSource.first(places, LineSource::form),
        JavaSource.last(places, LineSource::form));
    sweep.marks().stream()
        .filter(mark -> !mark.isWithinRow())
        .forEach(mark -> delayed(mark, "last = %(%, last);"));
    for (LineSource set : sets) {
      String number =
          SieveLines.hasEmptyLine(sweep, set.id())
              ? LineSource.test(set.line().rows())
                  + " ? "
                  + set.number()
                  + " : "
                  + (int) set.index().count()
              : set.number();
      source.line("int line% = %; long shift% = %;", set.id(), number, set.id(), set.shift());
    }
    source.line("int count = 0, kept = 0; while (% <= last) {", place);
    SearchSource search = new SearchSource(sets, sweep.marksPlaces(), place, source);
    if (layout.readsRowsTogether()) {
      search.bySummaries();
    } else {
      search.pastRuns();
    }
    source.line(
        "if (% > last) break; if (%) {", place, misere ? "hasOption(" + position + ")" : "true");
    source.line("%;", emission());
    sweep.marks().stream()
        .filter(Mark::isWithinRow)
        .forEach(mark -> source.line("last = %(%, last);", method(mark), position));
    // A line's marks are for later rows, and must wait until this one is done.
    source.line(
        "if (% >= last) { finish(%); % break; }",
        place, position, keepsRows() ? "if (keeps) { keep(count, " + place + "); kept = 1; }" : "");
    source.line("keep(count++, %); } %++; }", place, place);
    if (keepsRows()) {
      source.line(
          "if (keeps) earlier.put(%, found, count + kept);",
          earlierRow(new long[table.box().axes()]));
    }
    source.line("while (count > 0) { % = found[--count]; finish(%); }", place, position);
    source.line(sweep.marksPlaces() ? "marks.clear(); }" : "}");
  }

  private boolean keepsRows() {
    return !sweep.delayed().isEmpty();
  }
}
