package dev.nimbus.engine.play;

import dev.nimbus.game.Move;
import dev.nimbus.game.Outcome;
import java.util.List;
import java.util.Optional;

/** The end of a game in which a piece has left the board. */
public record Escaped(List<String> sides) implements PlayState {
  public static final String ESCAPE = "escape";

  /** The move of the side to move in a state. */
  public static Move from(PlayState state) {
    return new Move(ESCAPE, new Escaped(List.of(state.sides().get(1), state.sides().get(0))));
  }

  public static boolean isMeant(String typed) {
    return typed.equalsIgnoreCase(ESCAPE);
  }

  @Override
  public List<String> picture() {
    return List.of();
  }

  @Override
  public Optional<Outcome> ending() {
    return Optional.of(Outcome.LOSS);
  }

  @Override
  public String howToMove() {
    throw over();
  }

  @Override
  public Move read(String typed) {
    throw over();
  }

  @Override
  public Advice advice() {
    throw over();
  }

  private static IllegalStateException over() {
    return new IllegalStateException("the game is over");
  }
}
