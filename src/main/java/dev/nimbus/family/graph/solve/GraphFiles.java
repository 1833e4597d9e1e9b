package dev.nimbus.family.graph.solve;

import dev.nimbus.core.Progress;
import dev.nimbus.core.Words;
import dev.nimbus.engine.input.Adjacency;
import dev.nimbus.family.graph.space.GraphSchema;
import dev.nimbus.family.graph.space.VertexValues;
import dev.nimbus.table.commit.BlockWriter;
import dev.nimbus.table.commit.Contents;
import dev.nimbus.table.commit.PendingTable;
import dev.nimbus.table.commit.Receipt;
import dev.nimbus.table.format.Ids;
import dev.nimbus.table.format.Job;
import dev.nimbus.table.format.KeyRanges;
import dev.nimbus.table.format.Manifest;
import dev.nimbus.table.format.Part;
import dev.nimbus.table.format.Results;
import java.util.List;

/** Writes the files of a graph's table, a block at a time. */
record GraphFiles(PendingTable pending, GraphSchema schema) {
  /** A page at a time, since each edge then repeats its source. The edges must be sorted. */
  Receipt edges(long block, Adjacency edges, List<String> messages) {
    try (BlockWriter writer = new BlockWriter(pending, schema.edges(), block)) {
      List<Ids> page = List.of(new Ids(schema.text(), 0), new Ids(schema.text(), 0));
      int source = 0;
      for (int from = 0; from < edges.targets().size(); from += Results.PAGE_ROWS) {
        int to = Math.min(edges.targets().size(), from + Results.PAGE_ROWS);
        page.forEach(column -> column.truncate(0));
        for (int edge = from; edge < to; ) {
          while (edges.start(source + 1) <= edge) {
            source++;
          }
          int end = Math.min(edges.start(source + 1), to);
          page.get(0).repeat(edges.sources(), source, end - edge);
          edge = end;
        }
        page.get(1).addAll(edges.targets(), from, to);
        writer.rows(Part.EDGES, page);
        writer.count(schema.edgeTotals(page));
      }
      return writer.finish(messages);
    }
  }

  Receipt vertices(long block, Ids sorted, VertexValues values) {
    try (BlockWriter writer = new BlockWriter(pending, schema.vertices(), block)) {
      writer.rows(schema.vertexPart(), schema.cells(sorted, values));
      writer.rows(Part.P_POSITIONS, List.of(GraphSchema.losses(sorted, values)));
      writer.count(schema.vertexTotals(values));
      return writer.finish(List.of());
    }
  }

  Manifest publish(
      GraphPlan.Strategy strategy,
      int rounds,
      KeyRanges ranges,
      int vertices,
      List<Receipt> receipts,
      Progress progress) {
    Job.Layout layout =
        new Job.Layout(Words.label(strategy), List.of(), ranges.blocks(), rounds, ranges);
    return pending
        .restate(pending.job().revised(pending.spec(), vertices, layout))
        .publish(Contents.of(receipts), progress);
  }
}
