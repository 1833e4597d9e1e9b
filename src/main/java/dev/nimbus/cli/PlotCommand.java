package dev.nimbus.cli;

import dev.nimbus.plot.Canvas;
import dev.nimbus.plot.Figure;
import dev.nimbus.plot.Kind;
import dev.nimbus.plot.View;
import dev.nimbus.storage.Folder;
import dev.nimbus.table.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** {@code nimbus plot}. */
@Command(
    name = "plot",
    description = "Draw a table of heaps, as PNG or SVG.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  nimbus plot tables/wythoff --out wythoff.png",
      "  nimbus plot tables/wythoff --kind scatter --out losses.svg",
      "  nimbus plot tables/nim3 --slice h2=5,h0=0..63 --out slice.png",
      "  nimbus plot tables/kayles --out kayles.svg"
    })
final class PlotCommand implements Callable<Integer> {
  @ParentCommand private Nimbus nimbus;

  @Parameters(paramLabel = "DIR", converter = TablePath.class, description = "The table's folder.")
  private String directory;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      required = true,
      order = 1,
      description = "The picture, which ends in .png or .svg.")
  private String out = "";

  @Option(
      names = "--kind",
      paramLabel = "KIND",
      completionCandidates = CompletionCommand.Kinds.class,
      order = 2,
      description =
          "heat, scatter (of P-positions) or sequence. Default: the one that suits the table.")
  private @Nullable String kind;

  @Option(
      names = "--slice",
      paramLabel = "hK=N[..M]",
      split = ",",
      order = 3,
      description = "Fix a heap, or narrow it to a range; may be repeated.")
  private List<String> slices = new ArrayList<>();

  @Option(
      names = "--remoteness",
      order = 4,
      description = "Draw the remoteness instead of the value.")
  private boolean remoteness;

  @Option(
      names = "--overwrite",
      order = 5,
      description = "Replace the file, even if it is no picture of this game.")
  boolean overwrite;

  @Override
  public Integer call() throws IOException {
    Canvas.Format format = Canvas.formatOf(out);
    Folder folder = Nimbus.folder(directory);
    View view = View.of(Table.of(folder, Table.manifest(folder), false), slices, remoteness);
    Kind chosen = kind == null ? Kind.suiting(view) : Kind.named(kind);
    String signature = view.signature();
    OutputFile file =
        nimbus.invocation(Nimbus::folder).output(out, head -> head.contains(signature));
    Figure figure = chosen.figure(view);
    file.write(stream -> stream.write(figure.draw(format, signature)));
    Report report =
        new Report(file.path())
            .data("path", file.path())
            .data("kind", chosen.label())
            .line("kind", chosen.label())
            .data("legend", figure.notes());
    nimbus.print(report.line("legend", String.join("; ", figure.notes())));
    return 0;
  }
}
