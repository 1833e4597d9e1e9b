package dev.nimbus.family.heaps.rules;

import dev.nimbus.engine.Arguments;
import dev.nimbus.game.HeapGame;
import dev.nimbus.game.Move;
import dev.nimbus.game.Options;
import java.util.List;

/** Take one token from each of exactly K heaps. */
public record SlowNim(int heaps, int chosen) implements HeapGame {
  public static SlowNim parse(Arguments arguments) {
    return arguments.heapsAndChosen(SlowNim::new);
  }

  @Override
  public String spec() {
    return "slow:" + heaps + "," + chosen;
  }

  @Override
  public void options(long[] position, Options out) {
    take(chosen, position, 0, out);
  }

  private void take(int tokens, long[] position, int from, Options out) {
    if (tokens == 0) {
      out.add(position);
      return;
    }
    for (int heap = from; heap + tokens <= heaps; heap++) {
      if (position[heap] > 0) {
        position[heap]--;
        take(tokens - 1, position, heap + 1, out);
        position[heap]++;
      }
    }
  }

  @Override
  public boolean symmetric() {
    return true;
  }

  @Override
  public List<Move> moves() {
    return HeapSets.ofSizes(Move.Kind.STEP, heaps, chosen, chosen);
  }
}
