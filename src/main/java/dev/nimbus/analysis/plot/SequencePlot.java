package dev.nimbus.analysis.plot;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Memory;
import dev.nimbus.core.Setting;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.engine.period.PeriodFinder;
import dev.nimbus.engine.period.PeriodProof;
import dev.nimbus.engine.period.Periodicity;
import dev.nimbus.engine.period.ValueSequence;
import dev.nimbus.engine.read.SequenceTable;
import dev.nimbus.table.format.Part;
import dev.nimbus.table.read.SortedRows;
import java.util.BitSet;
import java.util.Optional;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The values along one heap as dots, with their period marked. */
final class SequencePlot {
  private static final int WIDTH = 1280;
  private static final int HEIGHT = 512;
  private static final int BATCH = 1 << 18;
  private static final int FEWEST_PIXELS_A_PERIOD = 8;

  private final PlotView view;
  private final Axis across;

  /** The part that holds the sequence of a one-heap table; null if positions are looked up. */
  private final @Nullable Part listed;

  /** The values from {@code start} on, as far as memory allows. */
  private final ValueSequence sequence = ValueSequence.inMemory();

  /** If the table is of a single heap, and so may have a theorem. */
  private final Optional<SequenceTable> single;

  private final long start;
  private boolean whole = true;
  private long greatest;

  private interface Reader {
    void value(long heap, long value);
  }

  private SequencePlot(PlotView view) {
    this.view = view;
    across = view.axis(0, WIDTH);
    Problem problem = view.problem();
    single =
        view.table() instanceof SequenceTable table && view.region().axes() == 1
            ? Optional.of(table)
            : Optional.empty();
    listed =
        single.isEmpty()
            ? null
            : problem.schema().has(Part.SEQUENCE)
                ? Part.SEQUENCE
                : problem.pOnly() ? null : Part.VALUES;
    start = single.isPresent() ? 0 : across.low();
  }

  static Figure of(PlotView view) {
    return new SequencePlot(view.keeping(1)).figure();
  }

  private Figure figure() {
    long room = Memory.PLOT.bytes();
    read(
        (heap, value) -> {
          greatest = across.has(heap) ? Math.max(greatest, value) : greatest;
          whole &= sequence.size() < room && heap == start + sequence.size();
          if (whole) {
            sequence.append(value);
          }
        });
    boolean outcomes = view.problem().pOnly() && listed == null;
    Axis up = Axis.of(outcomes ? "0 is P, 1 is N" : view.measure(), 0, greatest, HEIGHT);
    BitSet cells = new BitSet();
    Reader marker =
        (heap, value) -> {
          if (across.has(heap)) {
            cells.set(across.cellOf(heap) * up.cells() + up.cellOf(value));
          }
        };
    if (whole) {
      LongStream.range(0, sequence.size())
          .forEach(at -> marker.value(start + at, sequence.get(at)));
    } else {
      read(marker);
    }
    if (cells.isEmpty()) {
      throw Failure.refused("the table has no position in this " + Setting.SLICE);
    }
    Figure figure = new Figure(view.title(), across, up);
    figure.key(
        Palette.DOT,
        across.stride() * up.stride() == 1
            ? "value"
            : "some value within %,d by %,d".formatted(across.stride(), up.stride()));
    markPeriod(figure);
    figure.dots(cells);
    return figure;
  }

  private void read(Reader reader) {
    if (listed != null) {
      int column = view.remoteness() ? 2 : 1;
      new SortedRows(view.table().table(), listed)
          .read(
              cells -> {
                reader.value(cells.number(0), cells.number(column));
                return true;
              });
      return;
    }
    for (long first = start; first <= across.high(); first += BATCH) {
      long last = Math.min(across.high(), first + BATCH - 1);
      long[] values = view.values(new Axis(across.name(), first, last, 1, 1));
      for (int at = 0; at < values.length; at++) {
        if (values[at] >= 0) {
          reader.value(first + at, values[at]);
        }
      }
    }
  }

  private void markPeriod(Figure figure) {
    int column = view.remoteness() ? 1 : 0;
    Optional<PeriodProof> proof = single.flatMap(table -> table.proof(column, sequence));
    Optional<Periodicity> found = proof.map(PeriodProof::repeat);
    if (found.isEmpty() && whole && sequence.size() > 1) {
      found = PeriodFinder.apparent(sequence);
    }
    if (found.isEmpty()) {
      figure.note(
          whole
              ? "no period is apparent"
              : "no period is proved by the first %,d values".formatted(sequence.size()));
      return;
    }
    Periodicity repeat =
        new Periodicity(
            found.get().period(), start + found.get().preperiod(), found.get().saltus());
    long first =
        repeat.preperiod()
            + Math.max(0, across.low() - repeat.preperiod()) / repeat.period() * repeat.period();
    boolean wide = repeat.period() * across.scale() >= FEWEST_PIXELS_A_PERIOD * across.stride();
    for (long from = first;
        from <= across.high();
        from += wide ? 2 * repeat.period() : across.high() + 1) {
      figure.band(from, wide ? from + repeat.period() : across.high() + 1, Palette.PALE_MARK);
    }
    if (across.has(repeat.preperiod())) {
      figure.band(repeat.preperiod(), repeat.preperiod(), Palette.MARK);
    }
    figure.key(
        Palette.PALE_MARK, (proof.isPresent() ? "proved " : "apparent ") + repeat.describe());
  }
}
