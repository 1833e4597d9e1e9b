package dev.nimbus.family.graph.check;

import dev.nimbus.core.space.Tuples;
import dev.nimbus.engine.read.LoopyValue;
import dev.nimbus.family.graph.read.GraphTable;
import dev.nimbus.family.graph.space.IdIndex;
import dev.nimbus.table.format.Ids;
import dev.nimbus.table.format.Part;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Holds the loopy values of a table to the conditions of Fraenkel and Yesha, which only one
 * labelling meets. They look two moves ahead, so this holds the whole graph. {@link GraphCheck}
 * must have passed.
 */
public final class LoopyValueCheck {
  private final GraphTable table;
  private final List<Ids> rows;
  private final List<Ids> values;
  private final int[] starts;
  private final int[] targets;

  /** By a vertex and a value, the least counter of its options that have that value. */
  private final Long2LongMap answers = new Long2LongOpenHashMap();

  private LoopyValueCheck(GraphTable table) {
    this.table = table;
    rows = whole(Part.VALUES);
    values = rows.subList(rows.size() - LoopyValue.COLUMNS.size(), rows.size());
    List<Ids> edges = whole(Part.EDGES);
    IdIndex index = new IdIndex(rows.get(0));
    targets = index.findOrAdd(edges.get(1));
    starts = new int[rows.get(0).size() + 1];
    int[] sources = index.findOrAdd(edges.get(0));
    for (int edge = 0; edge < sources.length; edge++) {
      starts[sources[edge] + 1]++;
      if (grundy(targets[edge]) >= 0) {
        answers.mergeLong(
            key(sources[edge], grundy(targets[edge])), values.get(2).key(targets[edge]), Math::min);
      }
    }
    Arrays.parallelPrefix(starts, Integer::sum);
  }

  public static void run(GraphTable table) {
    LoopyValueCheck check = new LoopyValueCheck(table);
    for (int vertex = 0; vertex < check.starts.length - 1; vertex++) {
      check.check(vertex);
    }
  }

  private List<Ids> whole(Part part) {
    List<Ids> all = table.read(part, 0);
    for (int block = 1; block < table.ranges().blocks(); block++) {
      List<Ids> more = table.read(part, block);
      IntStream.range(0, all.size())
          .forEach(column -> all.get(column).addAll(more.get(column), 0, more.get(0).size()));
    }
    return all;
  }

  private long grundy(int vertex) {
    return values.get(0).key(vertex);
  }

  private static long key(int vertex, long value) {
    return (long) vertex << Integer.SIZE | Math.min(value, Integer.MAX_VALUE);
  }

  private void check(int vertex) {
    int[] options = Arrays.copyOfRange(targets, starts[vertex], starts[vertex + 1]);
    long[] finite =
        IntStream.of(options)
            .mapToLong(this::grundy)
            .filter(value -> value >= 0)
            .sorted()
            .distinct()
            .toArray();
    int mex =
        IntStream.range(0, finite.length)
            .filter(value -> finite[value] != value)
            .findFirst()
            .orElse(finite.length);
    long counter = 0;
    boolean canAnswer = true;
    for (int option : options) {
      if (grundy(option) < 0 || grundy(option) > mex) {
        canAnswer &= answers.containsKey(key(option, mex));
        counter = Math.max(counter, answers.get(key(option, mex)) + 1);
      }
    }
    LoopyValue derived =
        canAnswer
            ? new LoopyValue(mex, "", counter)
            : new LoopyValue(-1, Tuples.format(finite), -1);
    LoopyValue stored = LoopyValue.of(values, vertex);
    if (!stored.equals(derived)) {
      throw table
          .table()
          .wrong(
              rows.get(0).name(vertex),
              "has the value %s and the counter %d, but its options give %s and %d"
                  .formatted(stored, stored.counter(), derived, derived.counter()));
    }
  }
}
