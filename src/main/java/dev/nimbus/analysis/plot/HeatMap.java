package dev.nimbus.analysis.plot;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Setting;
import java.util.stream.LongStream;

/** The values over two heaps, as colours. Of a large table it looks up one position a cell. */
final class HeatMap {
  /** P-positions that a sample would miss are drawn too, if they would cover no more than this. */
  private static final double SPARSE = 0.05;

  private HeatMap() {}

  static Figure of(PlotView whole) {
    if (whole.problem().pOnly()) {
      throw Failure.refused(
          "a heat map needs values, which a %s table lacks; try %s scatter"
              .formatted(Setting.P_ONLY, Setting.KIND));
    }
    Axis across = whole.plane().get(0);
    Axis up = whole.plane().get(1);
    PlotView view = whole.keeping(2);
    long[] values = view.values(across, up);
    long least = view.remoteness() ? 0 : 1;
    long most = LongStream.of(values).reduce(least, Math::max);
    Figure figure = new Figure(view.title(), across, up);
    for (int cell = 0; cell < values.length; cell++) {
      long value = values[cell];
      int colour = value < least ? Palette.PAPER : Palette.of(value, least, most);
      figure.cell(cell, value < 0 ? Palette.ABSENT : colour);
    }
    figure.ramp(view.measure(), least, most);
    boolean sampled = across.stride() * up.stride() > 1;
    if (!view.remoteness()) {
      boolean all = sampled && Scatter.share(view) * across.stride() * up.stride() < SPARSE;
      if (all) {
        Scatter.cells(view).stream().forEach(cell -> figure.cell(cell, Palette.PAPER));
      }
      figure.key(Palette.PAPER, all ? "a P-position is in the cell" : "P-position");
    }
    if (LongStream.of(values).anyMatch(value -> value < 0)) {
      figure.key(Palette.ABSENT, "not in the table");
    }
    if (sampled) {
      figure.note(
          "sampled: one position of each %,d by %,d".formatted(across.stride(), up.stride()));
    }
    return figure;
  }
}
