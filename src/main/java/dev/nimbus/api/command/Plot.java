package dev.nimbus.api.command;

import dev.nimbus.analysis.plot.Canvas;
import dev.nimbus.analysis.plot.Figure;
import dev.nimbus.analysis.plot.PlotKind;
import dev.nimbus.analysis.plot.PlotView;
import dev.nimbus.core.Words;
import dev.nimbus.table.commit.OutputFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Draws a table of heaps.
 *
 * @param out a file that ends in .png or .svg
 * @param kind null for the one that suits the table
 * @param slices each fixes or narrows a heap, as in {@code h0=0..63}
 */
public record Plot(
    String directory,
    String out,
    @Nullable PlotKind kind,
    List<String> slices,
    boolean remoteness) {
  /** The picture that was written. */
  public record Result(String path, String kind, List<String> legend) {}

  public Result run(Session session, Outputs outputs) {
    Canvas.Format format = Canvas.formatOf(out);
    PlotView view = PlotView.of(session.open(directory, false).asBlockTable(), slices, remoteness);
    PlotKind chosen = kind == null ? PlotKind.suiting(view) : kind;
    String signature = view.signature();
    OutputFile file = outputs.file(out, head -> head.contains(signature));
    Figure figure = chosen.figure(view);
    file.write(stream -> stream.write(figure.draw(format, signature)));
    return new Result(file.path(), Words.label(chosen), figure.notes());
  }
}
