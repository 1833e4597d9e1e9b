package dev.nimbus.edgelist;

import dev.nimbus.graph.Adjacency;
import java.util.function.Consumer;

/** Vertices that a contest file has by its first line, whether or not an edge names them. */
record Numbered(long from, long to) implements Source {
  @Override
  public Findings read(long words, Consumer<Adjacency> out) {
    Batches batches = new Batches(false, false, words, out);
    for (long vertex = from; vertex < to; vertex++) {
      batches.id(vertex);
      batches.vertex();
      batches.endLine();
    }
    batches.flush();
    return new Findings(0, Findings.Text.NONE, null);
  }
}
