package dev.nimbus.traversal;

import dev.nimbus.graph.VertexValues;
import dev.nimbus.storage.Packer;
import dev.nimbus.storage.Parcel;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * The edges of one block, between the numbers that vertices have in the whole graph.
 *
 * @param first the number of the block's first vertex
 * @param bounds where each vertex's targets begin, and then where the last ones end
 */
public record Piece(int first, int[] bounds, int[] targets) {
  public int vertices() {
    return bounds.length - 1;
  }

  /** Without the edges of the vertices that are solved. */
  public Piece rest(VertexValues values) {
    int[] keptBounds = new int[bounds.length];
    IntArrayList kept = new IntArrayList();
    for (int vertex = 0; vertex < vertices(); vertex++) {
      if (values.grundy()[vertex] == VertexValues.OPEN) {
        kept.addElements(kept.size(), targets, bounds[vertex], bounds[vertex + 1] - bounds[vertex]);
      }
      keptBounds[vertex + 1] = kept.size();
    }
    return new Piece(first, keptBounds, kept.toIntArray());
  }

  public void write(Packer out) {
    out.number(first);
    out.ints(bounds);
    out.ints(targets);
  }

  public static Piece read(Parcel in) {
    return new Piece(in.number(), in.ints(), in.ints());
  }
}
