package dev.nimbus.table;

import dev.nimbus.exchange.Tape;
import dev.nimbus.game.Options;
import dev.nimbus.plan.Series;
import dev.nimbus.space.HeapSpace;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.LongStream;

/**
 * Answers for a game whose moves split heaps. Such a move leads to more heaps than the table has,
 * so it is judged by the stored one-heap values, and so is a position with more heaps.
 */
final class SplitProber implements Prober {
  private final Table table;
  private final Series series;
  private final Tape values = Tape.inMemory();

  SplitProber(Table table) {
    this.table = table;
    series = table.problem().series().get(0);
  }

  @Override
  public long[] parse(String text) {
    return ((HeapSpace) table.problem().space()).widenedFor(text).parse(text);
  }

  @Override
  public String format(long[] position) {
    return table.problem().space().format(position);
  }

  @Override
  public Found probe(long[] position) throws IOException {
    StoredSeries.copy(table, series, values, LongStream.of(position).max().orElseThrow());
    long sum = LongStream.of(position).map(values::get).reduce(0, (a, b) -> a ^ b);
    Set<long[]> winning = new TreeSet<>(Arrays::compare);
    boolean searches = sum != 0 && table.obstacleToRules().isEmpty();
    for (int heap = 0; searches && heap < position.length; heap++) {
      series.game().options(new long[] {position[heap]}, new Winning(position, heap, sum, winning));
    }
    return new Found(sum == 0, sum, null, List.copyOf(winning));
  }

  /** Keeps the options of one heap that leave a sum of zero, with their parts in its place. */
  private final class Winning implements Options {
    private final long[] position;
    private final int heap;
    private final long wanted;
    private final Set<long[]> winning;
    private final LongArrayList parts = new LongArrayList();
    private long value;

    Winning(long[] position, int heap, long sum, Set<long[]> winning) {
      this.position = position;
      this.heap = heap;
      this.winning = winning;
      wanted = sum ^ values.get(position[heap]);
    }

    @Override
    public void addPart(long... part) {
      parts.add(part[0]);
      value ^= values.get(part[0]);
    }

    @Override
    public void add(long... option) {
      addPart(option);
      if (value == wanted) {
        parts.addElements(0, position, 0, heap);
        parts.addElements(parts.size(), position, heap + 1, position.length - heap - 1);
        winning.add(parts.toLongArray());
      }
      parts.clear();
      value = 0;
    }
  }
}
