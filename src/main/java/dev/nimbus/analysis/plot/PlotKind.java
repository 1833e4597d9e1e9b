package dev.nimbus.analysis.plot;

/** The kinds of picture. */
public enum PlotKind {
  HEAT,
  SCATTER,
  SEQUENCE;

  /** The one that shows the most. */
  public static PlotKind suiting(PlotView view) {
    return view.free().size() == 1 ? SEQUENCE : view.problem().pOnly() ? SCATTER : HEAT;
  }

  public Figure figure(PlotView view) {
    return switch (this) {
      case HEAT -> HeatMap.of(view);
      case SCATTER -> Scatter.of(view);
      case SEQUENCE -> SequencePlot.of(view);
    };
  }
}
