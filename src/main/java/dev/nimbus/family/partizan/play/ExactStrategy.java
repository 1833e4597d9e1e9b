package dev.nimbus.family.partizan.play;

import dev.nimbus.engine.play.Escaped;
import dev.nimbus.engine.play.PlayState.Advice;
import dev.nimbus.engine.play.Square;
import dev.nimbus.family.partizan.trap.EscapeSets;
import dev.nimbus.game.Outcome;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Plays a region of which every position is decided. Play must end, so to keep a win is to win. */
record ExactStrategy(EscapeSets sets) implements AngelState.Strategy {
  @Override
  public Advice advice(AngelState state) {
    BitSet eaten = new BitSet();
    state.eaten().forEach(square -> eaten.set(state.area().number(square)));
    return state.devilMoves() ? ofDevil(state, eaten) : ofAngel(state, eaten);
  }

  private Advice ofAngel(AngelState state, BitSet eaten) {
    PlayingArea area = state.area();
    if (area.isExit(state.angel())) {
      return new Advice(Outcome.WIN, Escaped.from(state));
    }
    List<Square> flights = state.flights(state.angel()).stream().sorted(state.byPromise()).toList();
    for (Square to : flights) {
      if (sets.escapes(area.number(to), eaten, area.bites())) {
        return new Advice(Outcome.WIN, state.flying(to));
      }
    }
    return new Advice(Outcome.LOSS, state.flying(flights.get(0)));
  }

  private Advice ofDevil(AngelState state, BitSet eaten) {
    PlayingArea area = state.area();
    int angel = area.number(state.angel());
    boolean wins = !sets.escapes(angel, eaten, area.bites());
    List<Square> edible = new ArrayList<>(state.bitesAmong(area.squares()).toList());
    List<Square> bites = new ArrayList<>();
    while (bites.size() < state.bites()) {
      int toCome = area.bites() - bites.size() - 1;
      Square bite =
          edible.stream()
              .filter(at -> !wins || !sets.escapes(angel, with(eaten, area.number(at)), toCome))
              .findFirst()
              .orElseThrow();
      edible.remove(bite);
      bites.add(bite);
      eaten.set(area.number(bite));
    }
    return new Advice(wins ? Outcome.WIN : Outcome.LOSS, state.eating(bites));
  }

  private static BitSet with(BitSet eaten, int square) {
    BitSet more = (BitSet) eaten.clone();
    more.set(square);
    return more;
  }
}
