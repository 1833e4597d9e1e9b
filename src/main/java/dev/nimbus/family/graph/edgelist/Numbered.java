package dev.nimbus.family.graph.edgelist;

import dev.nimbus.family.graph.Adjacency;
import java.util.function.Consumer;

/** Vertices that a file has by its counts, whether or not an edge names them. */
record Numbered(boolean text, long from, long to) implements Source {
  @Override
  public Findings read(long words, Consumer<Adjacency> out) {
    EdgeBatches batches = new EdgeBatches(text, ReadOptions.Ids.TEXT, false, words, out);
    for (long vertex = from; vertex < to; vertex++) {
      batches.id(vertex);
      batches.vertex();
      batches.endLine();
    }
    batches.flush();
    return batches.findings;
  }
}
