package dev.nimbus.testing;

import dev.nimbus.game.HeapGame;
import dev.nimbus.game.Options;
import dev.nimbus.game.Unmoves;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Games that use what no built-in game does. */
public final class OwnGames {
  private OwnGames() {}

  /** A heap that grows. */
  public record Fibonacci() implements HeapGame {
    @Override
    public int heaps() {
      return 2;
    }

    @Override
    public boolean mayGrow(int heap) {
      return heap == 1;
    }

    @Override
    public void options(long[] position, Options out) {
      for (long take = 1; take <= Math.min(position[0], position[1]); take++) {
        out.add(position[0] - take, Math.min(2 * take, position[0] - take));
      }
    }
  }

  /** Un-moves of both kinds, on heaps that start at 1: take from any one heap, or 2 from all. */
  public record Reversible() implements HeapGame {
    @Override
    public int heaps() {
      return 3;
    }

    @Override
    public long smallestHeap() {
      return 1;
    }

    @Override
    public boolean symmetric() {
      return true;
    }

    @Override
    public void options(long[] position, Options out) {
      for (int heap = 0; heap < 3; heap++) {
        long[] option = position.clone();
        while (--option[heap] >= 1) {
          out.add(option);
        }
      }
      if (LongStream.of(position).allMatch(heap -> heap > 2)) {
        out.add(position[0] - 2, position[1] - 2, position[2] - 2);
      }
    }

    @Override
    public Optional<Unmoves> unmoves() {
      return Optional.of(
          (position, out) -> {
            IntStream.range(0, 3).forEach(heap -> out.raise(heap, heap));
            out.add(position[0] + 2, position[1] + 2, position[2] + 2);
          });
    }
  }

  /** Sums of positions of two heaps: cut a rectangle in two, or take up to both its sides. */
  public record Cutting() implements HeapGame {
    @Override
    public int heaps() {
      return 2;
    }

    @Override
    public boolean splits() {
      return true;
    }

    @Override
    public boolean symmetric() {
      return true;
    }

    @Override
    public void options(long[] position, Options out) {
      for (long cut = 2; cut + 1 < position[0]; cut++) {
        out.addPart(cut, position[1]);
        out.add(position[0] - cut, position[1]);
      }
      for (long cut = 2; cut + 1 < position[1]; cut++) {
        out.addPart(position[0], cut);
        out.add(position[0], position[1] - cut);
      }
      if (position[0] > 0 && position[1] > 0) {
        out.add(position[0] - 1, position[1] - 1);
      }
    }
  }

  /** A single heap that has no sequence from 0. */
  public record AtLeastTwo() implements HeapGame {
    @Override
    public int heaps() {
      return 1;
    }

    @Override
    public long smallestHeap() {
      return 2;
    }

    @Override
    public void options(long[] position, Options out) {
      LongStream.of(position[0] - 3, position[0] / 2).filter(heap -> heap >= 2).forEach(out::add);
    }
  }
}
