package dev.nimbus.verify;

import dev.nimbus.game.Move;
import dev.nimbus.game.Placement;
import dev.nimbus.plan.Problem;
import dev.nimbus.space.BoardSpace;
import dev.nimbus.space.Box;
import java.util.Arrays;
import java.util.Set;
import java.util.TreeSet;

/** Spells out the options that a game's declared moves or placements stand for. */
final class Patterns {
  private final Set<long[]> options = new TreeSet<>(Arrays::compare);
  private final int most;

  private Patterns(int most) {
    this.most = most;
  }

  /** It stops soon after there are more than {@code most}. */
  static Set<long[]> options(Problem problem, long[] position, int most) {
    Patterns patterns = new Patterns(most);
    for (Move move : problem.moves()) {
      patterns.add(move, position);
    }
    for (Placement move : problem.placements()) {
      long taken = position[position.length - 1];
      if ((taken & move.needs()) == 0 && (move.from() < 0 || move.from() == position[0])) {
        patterns.options.add(
            ((BoardSpace) problem.space()).position(move.to(), taken | move.takes()));
      }
    }
    return patterns.options;
  }

  private void add(Move move, long[] position) {
    long[] amounts = move.amounts();
    if (move.kind() == Move.Kind.BOX) {
      addBox(amounts, position);
      return;
    }
    for (Box at = new Box(position, position); move.fits(at.low()) && options.size() <= most; ) {
      at = at.shifted(amounts, -1);
      options.add(at.low());
      if (move.kind() == Move.Kind.STEP) {
        return;
      }
    }
  }

  private void addBox(long[] amounts, long[] position) {
    Box box = new Box(position, position).shifted(amounts, -1);
    Arrays.setAll(box.low(), heap -> amounts[heap] == 0 ? position[heap] : 0);
    long[] option = box.low().clone();
    for (boolean more = !box.isEmpty(); more && options.size() <= most; more = box.next(option)) {
      options.add(option.clone());
    }
  }
}
