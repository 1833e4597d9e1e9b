package dev.nimbus.family.heaps.rules;

import dev.nimbus.core.space.Tuples;
import dev.nimbus.engine.Arguments;
import dev.nimbus.family.heaps.Moves;
import dev.nimbus.game.HeapGame;
import dev.nimbus.game.Move;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Subtract one of the given vectors or, where it is marked {@code +}, a multiple of it. */
public record VectorGame(List<Move> moves) implements HeapGame {
  private static final int MOST_MOVES = 4096;

  /** Rays first, then short moves first, as people write them: 1,0+/0,1+/1,1+/2,1/1,2. */
  private static final Comparator<Move> CANONICAL_ORDER =
      Comparator.comparing(Move::kind)
          .thenComparingLong(move -> LongStream.of(move.amounts()).sum())
          .thenComparing((a, b) -> Arrays.compare(b.amounts(), a.amounts()));

  public static VectorGame parse(Arguments arguments) {
    Set<Move> moves = new TreeSet<>(CANONICAL_ORDER);
    int heaps = 0;
    for (String text : arguments.text().split("/", -1)) {
      Move move = parseMove(text, arguments);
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
    return new VectorGame(List.copyOf(moves));
  }

  private static Move parseMove(String text, Arguments arguments) {
    boolean ray = text.endsWith("+");
    long[] amounts = arguments.numbers(ray ? text.substring(0, text.length() - 1) : text);
    if (LongStream.of(amounts).anyMatch(amount -> amount < 0)) {
      throw arguments.invalid("the move '" + text + "' has a negative amount; moves only take");
    }
    if (LongStream.of(amounts).allMatch(amount -> amount == 0)) {
      throw arguments.invalid("the move '" + text + "' takes nothing, so play would never end");
    }
    return new Move(ray ? Move.Kind.RAY : Move.Kind.STEP, amounts);
  }

  @Override
  public String spec() {
    return moves.stream().map(VectorGame::format).collect(Collectors.joining("/", "moves:", ""));
  }

  private static String format(Move move) {
    return Tuples.format(move.amounts()) + (move.kind() == Move.Kind.RAY ? "+" : "");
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
