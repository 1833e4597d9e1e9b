package dev.nimbus.family.partizan.rules;

import dev.nimbus.core.OptionVisitor;
import dev.nimbus.core.space.Space;
import dev.nimbus.engine.Arguments;
import dev.nimbus.family.partizan.space.CatsAndMouseSpace;
import dev.nimbus.game.Options;
import java.util.List;

/**
 * Fox and Hounds: the cats only advance, and the mouse wins on reaching their first row. A position
 * is the mouse's square, the cats' in ascending order, and the side.
 */
public record CatsAndMouseRules(int side) implements PartizanGame {
  private static final int CATS = 0;
  private static final int MOUSE = 1;
  private static final int LONGEST_SIDE = 64;

  public static CatsAndMouseRules parse(Arguments arguments) {
    long side = arguments.number(arguments.text());
    if (side < 2 || side > LONGEST_SIDE || side % 2 != 0) {
      throw arguments.invalid("N must be even, from 2 to " + LONGEST_SIDE + ", not " + side);
    }
    return new CatsAndMouseRules((int) side);
  }

  @Override
  public String spec() {
    return "cats-and-mouse:" + side;
  }

  @Override
  public List<String> sides() {
    return List.of("cats", "mouse");
  }

  @Override
  public Space board() {
    return CatsAndMouseSpace.of(spec(), side);
  }

  @Override
  public int opener() {
    return MOUSE;
  }

  @Override
  public int pliesToWinOutright(long[] position) {
    return position[position.length - 1] == MOUSE && position[0] < side
        ? 0
        : OptionVisitor.NO_OUTRIGHT_WIN;
  }

  @Override
  public long rank(long[] position) {
    long rowsLeft = 0;
    for (int cat = 1; cat <= side / 2; cat++) {
      rowsLeft += side - 1 - (int) position[cat] / side;
    }
    return 2 * rowsLeft + position[position.length - 1];
  }

  @Override
  public void options(long[] position, Options out) {
    if (position[0] < side) {
      return;
    }
    int turn = position.length - 1;
    position[turn] ^= 1;
    for (int across = -1; across <= 1; across += 2) {
      if (position[turn] == CATS) {
        step(0, -1, across, position, out);
        step(0, 1, across, position, out);
      }
      for (int cat = 1; position[turn] == MOUSE && cat < turn; cat++) {
        step(cat, 1, across, position, out);
      }
    }
    position[turn] ^= 1;
  }

  private void step(int piece, int down, int across, long[] position, Options out) {
    int from = (int) position[piece];
    int column = from % side + across;
    int to = from + down * side + across;
    boolean free = column >= 0 && column < side && to < side * side;
    for (int other = 0; other <= side / 2; other++) {
      free &= position[other] != to;
    }
    if (!free) {
      return;
    }
    // A cat that overtakes others goes behind them in the list.
    int at = piece;
    for (; at > 0 && at < side / 2 && position[at + 1] < to; at++) {
      position[at] = position[at + 1];
    }
    position[at] = to;
    out.add(position);
    System.arraycopy(position, piece, position, piece + 1, at - piece);
    position[piece] = from;
  }
}
