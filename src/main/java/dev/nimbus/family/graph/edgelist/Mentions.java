package dev.nimbus.family.graph.edgelist;

import dev.nimbus.family.graph.Adjacency;
import java.io.IOException;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Reads a slice again, to find which ids of the {@link FirstLine}s recur in it. An edge within a
 * first line does not count, since a header may be repeated.
 *
 * @param neighbours for each id, all the ids of the first lines that have it
 */
record Mentions(Slice slice, Map<String, Set<String>> neighbours) implements Source {
  @Override
  public Findings read(long words, Consumer<Adjacency> out) throws IOException {
    Set<String> found = new HashSet<>();
    slice.unreversed().read(words, batch -> search(batch, found));
    return Findings.of(found);
  }

  private void search(Adjacency batch, Set<String> found) {
    for (int index = 0; index < batch.sources().size(); index++) {
      String source = batch.sources().name(index);
      boolean alone = batch.start(index) == batch.start(index + 1);
      if (alone && neighbours.getOrDefault(source, Set.of()).size() > 1) {
        found.add(source);
      }
      for (int edge = batch.start(index); edge < batch.start(index + 1); edge++) {
        String target = batch.targets().name(edge);
        mention(source, target, found);
        mention(target, source, found);
      }
    }
  }

  private void mention(String id, String otherEnd, Set<String> found) {
    Set<String> line = neighbours.get(id);
    if (line != null && !line.contains(otherEnd)) {
      found.add(id);
    }
  }
}
