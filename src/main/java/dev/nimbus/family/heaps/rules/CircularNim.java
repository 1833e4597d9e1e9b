package dev.nimbus.family.heaps.rules;

import dev.nimbus.engine.Arguments;
import dev.nimbus.game.HeapGame;
import dev.nimbus.game.Move;
import dev.nimbus.game.Options;
import java.util.List;

/** Take any amounts, at least one token in all, from K neighbouring heaps of a ring. */
public record CircularNim(int heaps, int window) implements HeapGame {
  public static CircularNim parse(Arguments arguments) {
    return arguments.heapsAndChosen(CircularNim::new);
  }

  @Override
  public String spec() {
    return "circular:" + heaps + "," + window;
  }

  @Override
  public void options(long[] position, Options out) {
    // A window can always be turned until its first heap is one that the move lowers.
    for (int first = 0; first < heaps; first++) {
      lower(position, first, window - 1, out);
    }
  }

  /** Lowers this heap, and any of the {@code following} heaps after it. */
  private void lower(long[] position, int heap, int following, Options out) {
    long size = position[heap];
    for (long left = 0; left < size; left++) {
      position[heap] = left;
      out.add(position);
      for (int gap = 1; gap <= following; gap++) {
        lower(position, (heap + gap) % heaps, following - gap, out);
      }
    }
    position[heap] = size;
  }

  @Override
  public boolean symmetric() {
    // Only then is every set of K heaps a window.
    return window == 1 || window >= heaps - 1;
  }

  @Override
  public List<Move> moves() {
    return HeapSets.matching(Move.Kind.BOX, heaps, 1, window, this::fitsInWindow);
  }

  private boolean fitsInWindow(long set) {
    long ring = -1L >>> -heaps;
    for (long turned = set, turns = 0; turns < heaps; turns++) {
      if (turned >>> 1 >>> (window - 1) == 0) {
        return true;
      }
      turned = (turned << 1 | turned >>> (heaps - 1)) & ring;
    }
    return false;
  }
}
