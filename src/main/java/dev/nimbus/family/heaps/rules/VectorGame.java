package dev.nimbus.family.heaps.rules;

import static java.util.stream.Collectors.joining;

import dev.nimbus.engine.Arguments;
import dev.nimbus.family.heaps.space.Moves;
import dev.nimbus.game.HeapGame;
import dev.nimbus.game.Move;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Subtract one of the given vectors, or a ray of them. No move adds tokens. */
public record VectorGame(String spec, List<Move> moves) implements HeapGame {
  private static final int MOST_MOVES = 4096;

  /** A game in which some move adds tokens is a {@link GrowingVectorGame}. */
  public static HeapGame parse(Arguments arguments) {
    Set<VectorMove> moves = new TreeSet<>(VectorMove.CANONICAL_ORDER);
    int heaps = 0;
    for (String text : arguments.text().split("/", -1)) {
      VectorMove move = VectorMove.parse(text, arguments);
      if (heaps != 0 && move.amounts().length != heaps) {
        throw arguments.invalid(
            "every move needs the same number of heaps, but the first has %d and '%s' has %d"
                .formatted(heaps, text, move.amounts().length));
      }
      heaps = arguments.checkHeaps(move.amounts().length);
      moves.add(move);
      if (moves.size() > MOST_MOVES) {
        throw arguments.invalid("a game has at most " + MOST_MOVES + " moves");
      }
    }
    String spec = moves.stream().map(VectorMove::toString).collect(joining("/", "moves:", ""));
    return IntStream.range(0, heaps)
            .anyMatch(heap -> moves.stream().anyMatch(move -> move.addsTo(heap)))
        ? GrowingVectorGame.of(spec, List.copyOf(moves), arguments)
        : new VectorGame(spec, moves.stream().map(VectorMove::pattern).toList());
  }

  @Override
  public int heaps() {
    return moves.get(0).amounts().length;
  }

  @Override
  public boolean symmetric() {
    return Moves.areSymmetric(moves);
  }
}
