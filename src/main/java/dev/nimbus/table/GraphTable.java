package dev.nimbus.table;

import dev.nimbus.error.Failure;
import dev.nimbus.graph.Goal;
import dev.nimbus.graph.Ids;
import dev.nimbus.graph.Ranges;
import dev.nimbus.storage.Folder;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/** The finished table of a graph, open for reading. */
public record GraphTable(TableFiles files, GraphSchema schema, Ranges ranges)
    implements Serializable {
  /** Nothing, if the table is not a graph's. */
  public static Optional<GraphTable> of(Folder folder, Manifest manifest) {
    Goal goal = manifest.job().recipe().goal();
    return Optional.ofNullable(manifest.job().layout().ranges())
        .map(
            ranges ->
                new GraphTable(
                    new TableFiles(folder, manifest.files(), List.of()),
                    new GraphSchema(goal, ranges.text()),
                    ranges));
  }

  public Folder folder() {
    return files.folder();
  }

  public String path(Part part, int block) {
    return files.folder().path(part.path(block));
  }

  public List<String> columns(Part part) {
    return schema.columns(part).stream().map(Column::name).toList();
  }

  /** A block's columns. It fails unless the footer, which look-ups trust, is true to them. */
  public List<Ids> read(Part part, int block) throws IOException {
    List<Column> columns = schema.columns(part);
    int rows = Math.toIntExact(files.file(part, block).map(TableFile::rows).orElse(0L));
    List<Ids> cells =
        columns.stream().map(column -> new Ids(column.kind() == Column.Kind.TEXT, rows)).toList();
    RowFile file = files.open(part, block).orElse(null);
    if (file != null && !file.schema().equals(columns)) {
      throw Failure.damaged(path(part, block) + " has the columns " + file.schema());
    }
    for (int index = 0; file != null && index < file.pages(); index++) {
      Page page = file.page(index);
      if (!file.startsWith(index, page.position(0, 1))) {
        throw Failure.damaged(
            path(part, block) + " has a page that its footer says starts elsewhere");
      }
      for (int column = 0; column < columns.size(); column++) {
        cells.get(column).addAll(page.cells().get(column), 0, page.rows());
      }
    }
    return cells;
  }
}
