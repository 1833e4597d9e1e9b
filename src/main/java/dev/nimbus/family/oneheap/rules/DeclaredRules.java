package dev.nimbus.family.oneheap.rules;

import dev.nimbus.family.heaps.space.Moves;
import dev.nimbus.game.CodeGame;
import dev.nimbus.game.HeapGame;
import dev.nimbus.game.Move;
import java.util.List;
import java.util.Optional;

/** Recognises a game that says that it is a code or a subtraction game. */
public final class DeclaredRules {
  private DeclaredRules() {}

  /**
   * The same game under the same name, in the form that the kernels and the theorems know, if it
   * has one.
   */
  public static HeapGame of(HeapGame game) {
    if (game instanceof CodeGame coded) {
      return new CodedGame(game.spec(), coded.code());
    }
    List<Move> moves = game.splits() ? List.of() : game.moves();
    if (moves.isEmpty()
        || moves.stream()
            .anyMatch(
                move ->
                    move.amounts()[0] >= SubtractionGame.BEYOND
                        || (move.kind() == Move.Kind.RAY && move.direction()[0] > 1))) {
      return game;
    }
    long endless =
        moves.stream()
            .filter(move -> move.kind() != Move.Kind.STEP)
            .mapToLong(move -> move.amounts()[0])
            .min()
            .orElse(SubtractionGame.BEYOND);
    return Subtraction.of(
        game.spec(), moves.stream().mapToLong(move -> move.amounts()[0]), endless);
  }

  /** The spec of a built-in game with the rules that a game declares. */
  public static Optional<String> builtInSpec(HeapGame game) {
    return game instanceof CodeGame coded
        ? Optional.of(coded.code().toString())
        : Moves.spec(game.moves());
  }
}
