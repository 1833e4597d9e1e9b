package dev.nimbus.engine.read;

import dev.nimbus.core.ValueColumn;
import dev.nimbus.game.Outcome;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a table knows of a position, as text.
 *
 * @param columns what it has beside its Grundy value
 * @param finiteOptions of an infinite {@link LoopyValue}
 * @param moves all the moves that keep a win, or a draw; null if they were not asked for, or the
 *     rules may not run
 * @param pictures of a board: the position, and then each of those moves
 */
public record Answer(
    String position,
    Outcome outcome,
    @Nullable Long grundy,
    @Nullable String finiteOptions,
    Map<ValueColumn, Long> columns,
    @Nullable Long layer,
    @Nullable List<String> moves,
    List<List<String>> pictures,
    @Nullable Sides sides) {
  /**
   * What a partizan game adds. Its remoteness is its plies, and its pictures are of these moves.
   */
  public record Sides(String winner, @Nullable List<String> bestMoves) {}

  public @Nullable Long remoteness() {
    return columns.get(ValueColumn.REMOTENESS);
  }

  public boolean isDraw() {
    return outcome == Outcome.DRAW;
  }

  public @Nullable List<String> winningMoves() {
    return isDraw() && moves != null ? List.of() : moves;
  }
}
