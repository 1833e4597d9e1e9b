package dev.nimbus.family.partizan.play;

import dev.nimbus.engine.play.Escaped;
import dev.nimbus.engine.play.PlayState;
import dev.nimbus.engine.play.Square;
import dev.nimbus.family.partizan.trap.TrapSearch;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Plays a region of which every position is decided. Play must end, so to keep a win is to win. */
record ExactStrategy(TrapSearch.Outlook outlook) implements AngelState.Strategy {
  @Override
  public PlayState.Advice advice(AngelState state) {
    BitSet eaten = new BitSet();
    state.eaten().forEach(square -> eaten.set(state.field().number(square)));
    return state.devilMoves() ? ofDevil(state, eaten) : ofAngel(state, eaten);
  }

  private PlayState.Advice ofAngel(AngelState state, BitSet eaten) {
    PlayingArea field = state.field();
    if (field.isExit(state.angel())) {
      return new PlayState.Advice(PlayState.Prospect.WIN, Escaped.from(state));
    }
    List<Square> flights = state.flights(state.angel()).stream().sorted(state.byPromise()).toList();
    Optional<Square> winning =
        flights.stream()
            .filter(to -> outlook.escapes(field.number(to), eaten, field.bites()))
            .findFirst();
    return new PlayState.Advice(
        winning.isPresent() ? PlayState.Prospect.WIN : PlayState.Prospect.LOSS,
        state.flying(winning.orElse(flights.get(0))));
  }

  private PlayState.Advice ofDevil(AngelState state, BitSet eaten) {
    PlayingArea field = state.field();
    int angel = field.number(state.angel());
    boolean wins = !outlook.escapes(angel, eaten, field.bites());
    List<Square> edible =
        new ArrayList<>(
            field
                .squares()
                .filter(state::isEdible)
                .sorted(
                    Comparator.comparingInt(state.angel()::distance)
                        .thenComparing(state.byPromise()))
                .toList());
    List<Square> bites = new ArrayList<>();
    while (bites.size() < state.bites()) {
      int toCome = field.bites() - bites.size() - 1;
      Square bite =
          edible.stream()
              .filter(
                  square ->
                      !wins || !outlook.escapes(angel, with(eaten, field.number(square)), toCome))
              .findFirst()
              .orElseThrow();
      edible.remove(bite);
      bites.add(bite);
      eaten.set(field.number(bite));
    }
    return new PlayState.Advice(
        wins ? PlayState.Prospect.WIN : PlayState.Prospect.LOSS, state.eating(bites));
  }

  private static BitSet with(BitSet eaten, int square) {
    BitSet more = (BitSet) eaten.clone();
    more.set(square);
    return more;
  }
}
