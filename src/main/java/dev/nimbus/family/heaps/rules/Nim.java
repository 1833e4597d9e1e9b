package dev.nimbus.family.heaps.rules;

import dev.nimbus.engine.Arguments;
import dev.nimbus.game.HeapGame;
import dev.nimbus.game.Move;
import dev.nimbus.game.Options;
import java.util.List;

/** Take any positive number from one heap. */
public record Nim(int heaps) implements HeapGame {
  public static Nim parse(Arguments arguments) {
    return new Nim(arguments.heaps());
  }

  @Override
  public String spec() {
    return "nim:" + heaps;
  }

  @Override
  public void options(long[] position, Options out) {
    for (int heap = 0; heap < heaps; heap++) {
      long size = position[heap];
      for (long left = 0; left < size; left++) {
        position[heap] = left;
        out.add(position);
      }
      position[heap] = size;
    }
  }

  @Override
  public boolean symmetric() {
    return true;
  }

  @Override
  public List<Move> moves() {
    return HeapSets.ofSizes(Move.Kind.RAY, heaps, 1, 1);
  }
}
