package dev.nimbus.family.heaps.rules;

import dev.nimbus.engine.Arguments;
import dev.nimbus.game.HeapGame;
import dev.nimbus.game.Move;
import dev.nimbus.game.Options;
import java.util.List;

/** Take the same positive number from any non-empty set of heaps. */
public record Wythoff(int heaps) implements HeapGame {
  public static Wythoff parse(Arguments arguments) {
    return new Wythoff(arguments.isEmpty() ? 2 : arguments.heaps());
  }

  @Override
  public String spec() {
    return heaps == 2 ? "wythoff" : "wythoff:" + heaps;
  }

  @Override
  public void options(long[] position, Options out) {
    for (int first = 0; first < heaps; first++) {
      long size = position[first];
      for (long amount = 1; amount <= size; amount++) {
        position[first] = size - amount;
        alsoTake(amount, position, first + 1, out);
      }
      position[first] = size;
    }
  }

  /** Takes the amount from each set of the heaps from {@code from} on, the empty set too. */
  private void alsoTake(long amount, long[] position, int from, Options out) {
    out.add(position);
    for (int heap = from; heap < heaps; heap++) {
      if (position[heap] >= amount) {
        position[heap] -= amount;
        alsoTake(amount, position, heap + 1, out);
        position[heap] += amount;
      }
    }
  }

  @Override
  public boolean symmetric() {
    return true;
  }

  @Override
  public List<Move> moves() {
    return HeapSets.ofSizes(Move.Kind.RAY, heaps, 1, heaps);
  }
}
