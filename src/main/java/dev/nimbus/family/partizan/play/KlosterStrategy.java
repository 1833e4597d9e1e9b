package dev.nimbus.family.partizan.play;

import dev.nimbus.engine.play.PlayState;
import dev.nimbus.engine.play.Square;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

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
  public PlayState.Advice advice(AngelState state) {
    follow(List.copyOf(state.eaten()), state.angel());
    if (!state.devilMoves()) {
      return new PlayState.Advice(PlayState.Prospect.WIN, state.flying(angel.square()));
    }
    Square bite =
        state
            .angel()
            .around(PlayingArea.FURTHEST_BITE / 100)
            .filter(state::isEdible)
            .min(Comparator.comparingInt(angel.aim()::distance))
            .orElseThrow();
    return new PlayState.Advice(PlayState.Prospect.LOSS, state.eating(List.of(bite)));
  }

  /** Brings the angel to where it stands once it has answered these bites. */
  private void follow(List<Square> eaten, Square lastSeen) {
    // The angel turns back only to go round eaten squares, so it has never been further.
    int rows =
        4
            + eaten.stream()
                .mapToInt(square -> Math.abs(square.row()))
                .reduce(Math.abs(lastSeen.row()), Math::max);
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
