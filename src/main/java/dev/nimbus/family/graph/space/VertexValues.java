package dev.nimbus.family.graph.space;

import dev.nimbus.core.storage.SectionReader;
import dev.nimbus.core.storage.SectionWriter;
import dev.nimbus.game.Outcome;
import dev.nimbus.table.format.Ids;
import java.util.List;
import java.util.stream.Stream;

/**
 * What is known of some vertices. In a loopy graph, and with P-positions alone, {@code grundy} is 0
 * for a loss and 1 for a win. A column that the table lacks holds zeros.
 *
 * @param loopyValues the columns of a {@link LoopyValue}, or none
 */
public record VertexValues(int[] grundy, int[] layer, int[] remoteness, List<Ids> loopyValues) {
  /** In {@code grundy}: not solved. What is left so when a loopy graph is finished is a draw. */
  public static final int OPEN = -1;

  public VertexValues(int size) {
    this(new int[size], new int[size], new int[size], List.of());
  }

  public int size() {
    return grundy.length;
  }

  /** Of a finished graph. */
  public Outcome outcome(int index) {
    return outcomeOf(grundy[index]);
  }

  public static Outcome outcomeOf(long grundy) {
    return grundy == OPEN ? Outcome.DRAW : Outcome.of(grundy);
  }

  public VertexValues with(List<Ids> columns) {
    return new VertexValues(grundy, layer, remoteness, columns);
  }

  public void set(int index, VertexValues other, int otherIndex) {
    grundy[index] = other.grundy[otherIndex];
    layer[index] = other.layer[otherIndex];
    remoteness[index] = other.remoteness[otherIndex];
  }

  public VertexValues select(int[] indexes) {
    VertexValues selected = new VertexValues(indexes.length);
    for (int i = 0; i < indexes.length; i++) {
      selected.set(i, this, indexes[i]);
    }
    return selected.with(loopyValues.stream().map(column -> column.select(indexes)).toList());
  }

  public void write(SectionWriter out) {
    Stream.of(grundy, layer, remoteness).forEach(out::ints);
    out.number(loopyValues.size());
    loopyValues.forEach(column -> column.write(out));
  }

  public static VertexValues read(SectionReader in) {
    return new VertexValues(
        in.ints(),
        in.ints(),
        in.ints(),
        Stream.generate(() -> Ids.read(in)).limit(in.number()).toList());
  }
}
