package dev.nimbus.family.graph.traversal;

import java.util.BitSet;

/** Some vertices of a graph, numbered from 0 in their order: a bitmap with running counts. */
final class VertexSubset {
  /** For each 32 vertices: their bits, and how many members come before them. */
  private final IntStorage words;

  private final int length;

  VertexSubset(int vertices, ArrayAllocator allocator) {
    length = vertices / Integer.SIZE + 1;
    words = allocator.ints(2L * length);
  }

  void add(int vertex) {
    int word = vertex >>> 5 << 1;
    words.set(word, words.get(word) | 1 << vertex);
  }

  /** Ends the adding, and returns the size. */
  int count() {
    int count = 0;
    for (int word = 0; word < 2 * length; word += 2) {
      words.set(word + 1, count);
      count += Integer.bitCount(words.get(word));
    }
    return count;
  }

  int number(int vertex) {
    int word = vertex >>> 5 << 1;
    return words.get(word + 1) + Integer.bitCount(words.get(word) & ((1 << vertex) - 1));
  }

  /** The members in a range, counted from its start. */
  BitSet within(int from, int to) {
    BitSet members = new BitSet();
    for (int vertex = from; vertex < to; vertex++) {
      members.set(vertex - from, (words.get(vertex >>> 5 << 1) >>> vertex & 1) != 0);
    }
    return members;
  }
}
