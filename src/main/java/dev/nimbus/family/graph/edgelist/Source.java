package dev.nimbus.family.graph.edgelist;

import dev.nimbus.family.graph.Adjacency;
import java.io.IOException;
import java.io.Serializable;
import java.util.function.Consumer;

/** What one task reads of a graph. */
public interface Source extends Serializable {
  /** Lends batches of about so many {@link Adjacency#words} to the consumer. */
  Findings read(long words, Consumer<Adjacency> out) throws IOException;
}
