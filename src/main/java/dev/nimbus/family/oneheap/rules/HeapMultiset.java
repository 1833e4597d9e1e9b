package dev.nimbus.family.oneheap.rules;

import dev.nimbus.game.Game;
import dev.nimbus.game.HeapGame;
import dev.nimbus.game.Options;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.stream.LongStream;

/**
 * Any number of heaps of a game that splits, as one position: misere values must be found for the
 * whole. The heaps ascend, and none is empty unless it is alone.
 */
public record HeapMultiset(HeapGame game) implements Game {
  public static long[] position(LongStream heaps) {
    long[] sorted = heaps.filter(heap -> heap > 0).sorted().toArray();
    return sorted.length == 0 ? new long[1] : sorted;
  }

  @Override
  public String spec() {
    return game.spec();
  }

  /** Lower even after a split that takes nothing. */
  @Override
  public long rank(long[] position) {
    long rank = 0;
    for (long heap : position) {
      rank += Math.max(0, 2 * heap - 1);
    }
    return rank;
  }

  @Override
  public void options(long[] position, Options out) {
    for (int heap = 0; heap < position.length; heap++) {
      if (heap == 0 || position[heap] != position[heap - 1]) {
        LongArrayList others = new LongArrayList(position);
        others.removeLong(heap);
        game.options(new long[] {position[heap]}, new Beside(others, others.size(), out));
      }
    }
  }

  /** Puts what is left of one heap among the others. */
  private record Beside(LongArrayList heaps, int others, Options out) implements Options {
    @Override
    public void addPart(long... part) {
      heaps.add(part[0]);
    }

    @Override
    public void add(long... option) {
      addPart(option);
      out.add(position(heaps.longStream()));
      heaps.size(others);
    }
  }
}
