package dev.nimbus.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.nimbus.error.Failure;
import dev.nimbus.error.Words;
import dev.nimbus.export.BFile;
import dev.nimbus.export.Csv;
import dev.nimbus.export.Lines;
import dev.nimbus.storage.Folder;
import dev.nimbus.table.GraphTable;
import dev.nimbus.table.Listing;
import dev.nimbus.table.Manifest;
import dev.nimbus.table.Part;
import dev.nimbus.table.Recipe;
import dev.nimbus.table.Table;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** {@code nimbus export}. */
@Command(
    name = "export",
    description = "Print a table as CSV, or as an OEIS b-file.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  nimbus export tables/wythoff --format csv --p-only > losses.csv",
      "  nimbus export tables/wythoff --format bfile --limit 10011 --out b004481.txt",
      "  nimbus export tables/graph --format csv --part edges"
    })
final class ExportCommand implements Callable<Integer> {
  @ParentCommand private Nimbus nimbus;

  @Parameters(paramLabel = "DIR", converter = TablePath.class, description = "The table's folder.")
  private String directory;

  @Option(
      names = "--format",
      paramLabel = "csv|bfile",
      completionCandidates = CompletionCommand.Formats.class,
      order = 1,
      description = "A b-file is of one heap, or of two by antidiagonals. Default: csv.")
  private String format = "csv";

  @Option(
      names = "--out",
      paramLabel = "FILE",
      order = 2,
      description = "Write to this file instead of standard output.")
  private @Nullable String out;

  @Option(names = "--p-only", order = 3, description = "The P-positions, instead of the values.")
  private boolean pOnly;

  @Option(
      names = "--part",
      paramLabel = "NAME",
      order = 4,
      description = "Another folder of the table: edges, vertices or sequence.")
  private @Nullable String part;

  @Option(
      names = "--remoteness",
      order = 5,
      description = "In a b-file, the remoteness instead of the value.")
  private boolean remoteness;

  @Option(names = "--limit", paramLabel = "N", order = 6, description = "At most so many rows.")
  private long limit = Long.MAX_VALUE;

  @Option(
      names = "--offset",
      paramLabel = "N",
      order = 7,
      description = "The first index of a b-file. Default: 0, or 1 for P-positions.")
  private @Nullable Long offset;

  @Option(names = "--overwrite", order = 8, description = "Replace the file of --out.")
  boolean overwrite;

  private long rows;

  @Override
  public Integer call() throws IOException {
    checkOptions();
    Folder folder = Nimbus.folder(directory);
    Manifest manifest = Table.manifest(folder);
    Table.checkListing(folder, manifest);
    if (out == null) {
      export(folder, manifest, nimbus.results());
      return 0;
    }
    // Rows bear no mark of where they came from.
    OutputFile file = nimbus.invocation(Nimbus::folder).output(out, head -> false);
    file.write(stream -> export(folder, manifest, new OutputStreamWriter(stream, UTF_8)));
    String path = file.path();
    nimbus.print(
        new Report(path + ": " + Words.count(rows, "row")).data("path", path).data("rows", rows));
    return 0;
  }

  private void checkOptions() {
    format = format.strip().toLowerCase(Locale.ROOT).replace("-", "");
    if (!format.matches("csv|bfile")) {
      throw Failure.refused("--format must be csv or bfile, not '" + format + "'");
    }
    if (limit < 1) {
      throw Failure.refused("--limit must be at least 1, not " + limit);
    }
    if (offset != null && (!format.equals("bfile") || offset != offset.intValue())) {
      throw Failure.refused("--offset is for --format bfile, and is within 2^31 of 0");
    }
    if (nimbus.json && out == null) {
      throw Failure.refused("--json needs --out, as otherwise the rows are the output");
    }
  }

  private void export(Folder folder, Manifest manifest, Writer writer) throws IOException {
    Recipe recipe = manifest.job().recipe();
    Part chosen = part(manifest);
    if (remoteness && !(recipe.remoteness() && chosen == Part.VALUES)) {
      throw Failure.refused(
          "these rows have no remoteness; only the values of a table that was solved with --remoteness do");
    }
    Lines lines = new Lines(writer, limit);
    Optional<GraphTable> graph = GraphTable.of(folder, manifest);
    if (format.equals("csv")) {
      Csv.write(
          graph.isPresent()
              ? Listing.of(graph.get(), chosen)
              : Listing.of(Table.of(folder, manifest, false), chosen),
          lines,
          out == null && Boolean.getBoolean("nimbus.output.terminal"));
    } else if (graph.isPresent()) {
      throw BFile.unsuited(recipe);
    } else {
      new BFile(Table.of(folder, manifest, false), remoteness ? 1 : 0, offset, lines).write(chosen);
    }
    lines.flush();
    rows = lines.count();
  }

  private Part part(Manifest manifest) {
    Recipe recipe = manifest.job().recipe();
    List<Part> parts =
        Stream.of(Part.values())
            .filter(
                each ->
                    (each == Part.VALUES && !recipe.pOnly())
                        || manifest.files().stream()
                            .anyMatch(file -> file.path().startsWith(each.folder() + "/")))
            .toList();
    String name =
        part != null
            ? part.strip()
            : (pOnly || recipe.pOnly() ? Part.P_POSITIONS : Part.VALUES).folder();
    if (pOnly && part != null) {
      throw Failure.refused("give only one of --p-only and --part");
    }
    return parts.stream()
        .filter(each -> each.folder().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () ->
                Failure.refused(
                    "the table has no %s, only %s"
                        .formatted(name, parts.stream().map(Part::folder).collect(joining(", ")))));
  }
}
