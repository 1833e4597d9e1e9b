package dev.nimbus.edgelist;

import dev.nimbus.graph.Adjacency;
import dev.nimbus.graph.Decimal;
import dev.nimbus.graph.Ids;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;

/** Gathers what a reader finds, and hands it on whenever there is enough. */
final class Batches {
  private final boolean reverse;
  private final long words;
  private final Consumer<Adjacency> out;
  private final Adjacency batch;

  /** The ids of the line that is being read. */
  private final Ids ids;

  private long edges;

  Batches(boolean text, boolean reverse, long words, Consumer<Adjacency> out) {
    this.reverse = reverse;
    this.words = words;
    this.out = out;
    batch = new Adjacency(text, 0, 0);
    ids = new Ids(text, 2);
  }

  boolean isText() {
    return ids.isText();
  }

  /** How many were given, with repeats. */
  long edges() {
    return edges;
  }

  void id(byte[] utf8, int from, int to) {
    if (isText()) {
      ids.addText(utf8, from, to);
    } else if (Decimal.isCanonical(utf8, from, to)) {
      ids.add(Decimal.parse(utf8, from, to));
    } else {
      String id = new String(utf8, from, to - from, StandardCharsets.UTF_8);
      throw new Obstacle(
          Obstacle.Kind.TEXT_ID,
          Obstacle.quote(id) + " is not a plain integer, so all ids are text");
    }
  }

  void id(long number) {
    if (isText()) {
      id(Long.toString(number));
    } else {
      ids.add(number);
    }
  }

  void id(String text) {
    byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
    id(utf8, 0, utf8.length);
  }

  /** Makes an edge from the line's first id to its second. The first stays, for further edges. */
  void edge() {
    batch.source(ids, reverse ? 1 : 0);
    batch.targets().add(ids, reverse ? 0 : 1);
    ids.truncate(1);
    edges++;
    flushIfFull();
  }

  /** The same, where ids are numbers. */
  void edge(long source, long target) {
    batch.source(reverse ? target : source);
    batch.targets().add(reverse ? source : target);
    edges++;
    flushIfFull();
  }

  /** Makes the line's id a vertex, whether or not it has edges. */
  void vertex() {
    batch.source(ids, 0);
    flushIfFull();
  }

  void endLine() {
    ids.truncate(0);
  }

  private void flushIfFull() {
    if ((isText() ? batch.words() : batch.sources().size() + batch.targets().size()) >= words) {
      flush();
    }
  }

  void flush() {
    if (batch.words() > 0) {
      out.accept(batch);
      batch.clear();
    }
  }
}
