package dev.nimbus.family.heaps.rules;

import dev.nimbus.engine.Arguments;
import dev.nimbus.game.HeapGame;
import dev.nimbus.game.Move;
import dev.nimbus.game.Options;
import java.util.List;

/** Take positive amounts from 1 to K heaps or, in the exact game, from exactly K. */
public record MooreNim(int heaps, int chosen, boolean exact) implements HeapGame {
  public static MooreNim upTo(Arguments arguments) {
    return arguments.heapsAndChosen((heaps, chosen) -> new MooreNim(heaps, chosen, false));
  }

  public static MooreNim exactly(Arguments arguments) {
    return arguments.heapsAndChosen((heaps, chosen) -> new MooreNim(heaps, chosen, true));
  }

  @Override
  public String spec() {
    return (exact ? "exact:" : "moore:") + heaps + "," + chosen;
  }

  @Override
  public void options(long[] position, Options out) {
    lower(position, 0, 0, out);
  }

  private void lower(long[] position, int from, int lowered, Options out) {
    if (lowered >= fewest()) {
      out.add(position);
    }
    for (int heap = from; lowered < chosen && heap < heaps; heap++) {
      if (lowered + heaps - heap < fewest()) {
        return;
      }
      long size = position[heap];
      for (long left = 0; left < size; left++) {
        position[heap] = left;
        lower(position, heap + 1, lowered + 1, out);
      }
      position[heap] = size;
    }
  }

  private int fewest() {
    return exact ? chosen : 1;
  }

  @Override
  public boolean symmetric() {
    return true;
  }

  @Override
  public List<Move> moves() {
    return HeapSets.ofSizes(Move.Kind.BOX, heaps, fewest(), chosen);
  }
}
