package dev.nimbus.family.partizan.play;

import dev.nimbus.engine.play.PlayState.Advice;
import dev.nimbus.engine.play.Square;
import dev.nimbus.game.Outcome;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lets a {@link KlosterAngel} follow a game, from its start again if moves were taken back. */
final class KlosterStrategy implements AngelState.Strategy {
  private final boolean devilFirst;
  private final List<Square> bites = new ArrayList<>();
  private KlosterAngel angel = new KlosterAngel(0);
  private int horizon;

  KlosterStrategy(boolean devilFirst) {
    this.devilFirst = devilFirst;
  }

  @Override
  public Advice advice(AngelState state) {
    follow(List.copyOf(state.eaten()), state.angel());
    if (!state.devilMoves()) {
      return new Advice(Outcome.WIN, state.flying(angel.square()));
    }
    Stream<Square> near =
        state.angel().around(AngelState.FURTHEST_BITE / 100).filter(state::isEdible);
    Square bite = near.min(Comparator.comparingInt(angel.aim()::distance)).orElseThrow();
    return new Advice(Outcome.LOSS, state.eating(List.of(bite)));
  }

  /** Brings the angel to where it stands once it has answered these bites. */
  private void follow(List<Square> eaten, Square lastSeen) {
    // The angel turns back only to go round eaten squares, so it has never been further.
    IntStream distances = eaten.stream().mapToInt(square -> Math.abs(square.row()));
    int rows = 4 + distances.reduce(Math.abs(lastSeen.row()), Math::max);
    if (rows > horizon
        || eaten.size() < bites.size()
        || !eaten.subList(0, bites.size()).equals(bites)) {
      horizon = rows + rows / 2;
      angel = new KlosterAngel(horizon);
      bites.clear();
      if (!devilFirst) {
        angel.fly();
      }
    }
    for (Square bite : eaten.subList(bites.size(), eaten.size())) {
      bites.add(bite);
      angel.eat(bite);
      angel.fly();
    }
  }
}
