package dev.nimbus.table;

import dev.nimbus.graph.Adjacency;
import dev.nimbus.graph.Ids;
import dev.nimbus.graph.VertexValues;
import dev.nimbus.space.Results;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Writes one attempt at a block of a graph's table. */
public record GraphWriter(Draft draft, GraphSchema schema, int block) {
  /** {@code letter} names what the block leaves for the solver. */
  public Receipt edges(Adjacency edges, String letter) throws IOException {
    List<Ids> page = List.of(new Ids(schema.text(), 0), new Ids(schema.text(), 0));
    Totals totals = GraphSchema.edgeTotals(page);
    try (File file = new File(Part.EDGES)) {
      int source = 0;
      for (int from = 0; from < edges.targets().size(); from += Results.PAGE_ROWS) {
        int to = Math.min(edges.targets().size(), from + Results.PAGE_ROWS);
        page.forEach(column -> column.truncate(0));
        for (int edge = from; edge < to; edge++) {
          while (edges.start(source + 1) <= edge) {
            source++;
          }
          page.get(0).add(edges.sources(), source);
        }
        page.get(1).addAll(edges.targets(), from, to);
        file.write(page);
        totals = totals.plus(GraphSchema.edgeTotals(page));
      }
      return new Receipt(block, totals, file.finish(), List.of(letter));
    }
  }

  /** The vertices must be in order. */
  public Receipt vertices(Ids vertices, VertexValues values) throws IOException {
    List<Ids> cells = schema.cells(vertices, values);
    Ids losses = GraphSchema.losses(vertices, values);
    Map<Part, TableFile> files = new TreeMap<>(write(schema.vertexPart(), cells));
    files.putAll(write(Part.P_POSITIONS, List.of(losses)));
    return new Receipt(block, schema.totals(cells, values, losses), files, List.of());
  }

  private Map<Part, TableFile> write(Part part, List<Ids> cells) throws IOException {
    try (File file = new File(part)) {
      file.write(cells);
      return file.finish();
    }
  }

  private final class File implements Closeable {
    private final Part part;
    private final List<Column> columns;
    private final List<DeltaEncoder> encoders;
    private final RowFileWriter out;

    File(Part part) throws IOException {
      this.part = part;
      columns = schema.columns(part);
      encoders = Stream.generate(DeltaEncoder::new).limit(columns.size()).toList();
      out = new RowFileWriter(draft.folder(), draft.attempt(part, block), columns, 1);
    }

    void write(List<Ids> cells) throws IOException {
      for (int from = 0; from < cells.get(0).size(); from += Results.PAGE_ROWS) {
        int to = Math.min(cells.get(0).size(), from + Results.PAGE_ROWS);
        List<DeltaEncoder.Encoded> pages = new ArrayList<>();
        for (int column = 0; column < columns.size(); column++) {
          pages.add(encode(column, cells.get(column), from, to));
        }
        out.write(pages, to - from);
      }
    }

    private DeltaEncoder.Encoded encode(int column, Ids cells, int from, int to)
        throws IOException {
      return switch (columns.get(column).kind()) {
        case TEXT, LABEL -> PlainPages.text(cells, from, to);
        case OPTIONAL_NUMBER -> PlainPages.optional(cells.keys(), from, to);
        case NUMBER -> {
          encoders.get(column).add(cells.keys(), from, to);
          yield encoders.get(column).finish();
        }
      };
    }

    /** An empty file is kept for block 0 alone, as readers refuse a folder with no file. */
    Map<Part, TableFile> finish() throws IOException {
      TableFile file = out.finish();
      return file.rows() == 0 && block > 0 ? Map.of() : Map.of(part, file);
    }

    @Override
    public void close() throws IOException {
      out.close();
    }
  }
}
