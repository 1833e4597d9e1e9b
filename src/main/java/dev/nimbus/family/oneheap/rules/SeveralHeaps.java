package dev.nimbus.family.oneheap.rules;

import dev.nimbus.game.HeapGame;
import dev.nimbus.game.Move;
import dev.nimbus.game.Options;
import java.util.ArrayList;
import java.util.List;

/** Several heaps of a one-heap game. A move is made in one of them. */
public record SeveralHeaps(HeapGame game, int heaps) implements HeapGame {
  /** Past this many steps, listing the options is no slower. */
  private static final int MOST_STEPS = 256;

  @Override
  public String spec() {
    return game.spec();
  }

  @Override
  public boolean symmetric() {
    return true;
  }

  @Override
  public boolean splits() {
    return game.splits();
  }

  @Override
  public void options(long[] position, Options out) {
    OneHeap mover = new OneHeap(position, out);
    for (; mover.heap < heaps; mover.heap++) {
      long size = position[mover.heap];
      mover.alone[0] = size;
      game.options(mover.alone, mover);
      position[mover.heap] = size;
    }
  }

  /** Puts the options of one heap back among the others. */
  private static final class OneHeap implements Options {
    private final long[] alone = new long[1];
    private final long[] position;
    private final Options out;
    private int heap;

    OneHeap(long[] position, Options out) {
      this.position = position;
      this.out = out;
    }

    @Override
    public void add(long... option) {
      position[heap] = option[0];
      out.add(position);
    }

    @Override
    public void addPart(long... part) {
      long[] apart = new long[position.length];
      apart[heap] = part[0];
      out.addPart(apart);
    }
  }

  @Override
  public List<Move> moves() {
    List<Move> moves = new ArrayList<>();
    if (game instanceof SubtractionGame rules
        && rules.amount(MOST_STEPS / heaps) == SubtractionGame.BEYOND) {
      for (int index = 0; rules.amount(index) < SubtractionGame.BEYOND; index++) {
        for (int heap = 0; heap < heaps; heap++) {
          long[] amounts = new long[heaps];
          amounts[heap] = rules.amount(index);
          moves.add(new Move(Move.Kind.STEP, amounts));
        }
      }
    }
    return moves;
  }
}
