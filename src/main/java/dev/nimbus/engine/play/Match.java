package dev.nimbus.engine.play;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Setting;
import dev.nimbus.game.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A game between a person and the computer, as far as it has gone. */
public final class Match {
  private final PlayState opening;
  private final boolean humanFirst;
  private final List<PlayState.Move> moves = new ArrayList<>();

  /** {@code human} is a side, {@code first} or {@code second}. */
  public Match(PlayState opening, String human) {
    this.opening = opening;
    humanFirst = movesFirst(opening, human);
  }

  public static boolean movesFirst(PlayState opening, String human) {
    List<String> names =
        Stream.concat(Stream.of("first", "second"), opening.sides().stream()).toList();
    if (!names.contains(human)) {
      throw Failure.refused(
          "%s must be one of %s, not '%s'".formatted(Setting.AS, String.join(", ", names), human));
    }
    return names.indexOf(human) % 2 == 0;
  }

  public PlayState state() {
    return moves.isEmpty() ? opening : moves.get(moves.size() - 1).next();
  }

  /** The person's side, in a partizan game. */
  public Optional<String> humanSide() {
    return opening.sides().stream().skip(humanFirst ? 0 : 1).findFirst();
  }

  public boolean humanMoves() {
    return (moves.size() % 2 == 0) == humanFirst;
  }

  public void make(PlayState.Move move) {
    moves.add(move);
  }

  /** Takes back the person's last move and its answer, if there is one. */
  public boolean undo() {
    int kept = moves.size() - (humanMoves() ? 2 : 1);
    if (kept >= 0) {
      moves.subList(kept, moves.size()).clear();
    }
    return kept >= 0;
  }

  public List<String> moves() {
    return moves.stream().map(PlayState.Move::name).toList();
  }

  /** Whether the person has won, if the game is over. */
  public Optional<Boolean> humanWon() {
    return state().ending().map(ending -> (ending == Outcome.WIN) == humanMoves());
  }
}
