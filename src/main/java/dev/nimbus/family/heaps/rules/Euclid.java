package dev.nimbus.family.heaps.rules;

import dev.nimbus.engine.Arguments;
import dev.nimbus.game.HeapGame;
import dev.nimbus.game.Options;

/** Take a positive multiple of one heap from the other; in Grossman's game, never all of it. */
public record Euclid(boolean grossman) implements HeapGame {
  public static Euclid parse(Arguments arguments) {
    if (!arguments.isEmpty() && !arguments.text().equals("grossman")) {
      throw arguments.malformed();
    }
    return new Euclid(!arguments.isEmpty());
  }

  @Override
  public String spec() {
    return grossman ? "euclid:grossman" : "euclid";
  }

  @Override
  public int heaps() {
    return 2;
  }

  @Override
  public long smallestHeap() {
    return grossman ? 1 : 0;
  }

  @Override
  public void options(long[] position, Options out) {
    if (position[0] == 0 || position[1] == 0) {
      return;
    }
    for (int heap = 0; heap < 2; heap++) {
      long size = position[heap];
      long other = position[1 - heap];
      for (long left = size - other; left >= smallestHeap(); left -= other) {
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
}
