package dev.nimbus.api;

import dev.nimbus.api.command.Eval;
import dev.nimbus.engine.term.Ordinal;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;

/**
 * The value of a sum of games.
 *
 * @param expression in its canonical form
 * @param outcome {@code P} if the player to move loses, {@code N} if that player wins, and {@code
 *     D} for a draw
 * @param nimber such as {@code *5} or {@code *(w+1)}; in misere play, of the misere value, or empty
 *     if only the outcome was found
 * @param grundy the same as a number, if it is finite
 * @param winningMoves the first hundred, as sums
 */
public record Evaluation(
    String expression,
    String outcome,
    String nimber,
    Optional<BigInteger> grundy,
    List<String> winningMoves,
    boolean areAllMoves) {
  static Evaluation of(Eval.Result result) {
    Optional<Ordinal> value = result.sum().value();
    return new Evaluation(
        result.sum().text(),
        result.sum().outcome().letter(),
        result.sum().nimber().or(() -> value.map(Ordinal::nimber)).orElse(""),
        value.flatMap(Ordinal::finite),
        result.winningMoves(),
        result.areAllMoves());
  }
}
