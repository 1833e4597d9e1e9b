package dev.nimbus.family.graph.edgelist;

import dev.nimbus.family.graph.Adjacency;
import dev.nimbus.table.format.Ids;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Reads a slice again, as edges from each number to its spelling. Sorting those brings the
 * spellings of a number together, wherever they stand.
 */
record Spellings(Slice slice) implements Source {
  @Override
  public Findings read(long words, Consumer<Adjacency> out) throws IOException {
    EdgeBatches spellings = new EdgeBatches(true, ReadOptions.Ids.TEXT, false, words, out);
    slice.read(
        words,
        batch -> {
          for (Ids ids : List.of(batch.sources(), batch.targets())) {
            for (int index = 0; index < ids.size(); index++) {
              String id = ids.name(index);
              Numerals.plain(id).ifPresent(number -> spellings.edge(number, id, false));
            }
          }
        });
    spellings.flush();
    return Findings.of(Set.of());
  }
}
