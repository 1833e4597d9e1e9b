package dev.nimbus.family.graph.traversal;

import dev.nimbus.core.storage.SectionReader;
import dev.nimbus.core.storage.SectionWriter;
import dev.nimbus.family.graph.space.VertexValues;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * The edges of one block, between the numbers that vertices have in the whole graph.
 *
 * @param first the number of the block's first vertex
 * @param bounds where each vertex's targets begin, and then where the last ones end
 */
public record NumberedEdges(int first, int[] bounds, int[] targets) {
  public int vertices() {
    return bounds.length - 1;
  }

  /** Without the edges of the vertices that are solved. */
  public NumberedEdges rest(VertexValues values) {
    int[] keptBounds = new int[bounds.length];
    IntArrayList kept = new IntArrayList();
    for (int vertex = 0; vertex < vertices(); vertex++) {
      if (values.grundy()[vertex] == VertexValues.OPEN) {
        kept.addElements(kept.size(), targets, bounds[vertex], bounds[vertex + 1] - bounds[vertex]);
      }
      keptBounds[vertex + 1] = kept.size();
    }
    return new NumberedEdges(first, keptBounds, kept.toIntArray());
  }

  public void write(SectionWriter out) {
    out.number(first);
    out.ints(bounds);
    out.ints(targets);
  }

  public static NumberedEdges read(SectionReader in) {
    return new NumberedEdges(in.number(), in.ints(), in.ints());
  }
}
