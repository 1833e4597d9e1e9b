package dev.nimbus.family.rulefile.rules;

import dev.nimbus.core.polyhedra.Directions;
import dev.nimbus.core.polyhedra.Linear;
import dev.nimbus.core.polyhedra.LoopNest;
import dev.nimbus.core.polyhedra.Polyhedron;
import dev.nimbus.engine.linear.Piece;
import dev.nimbus.game.Code;
import dev.nimbus.game.Move;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Recognises rules that amount to steps and rays, or to a code. Those have theorems on their
 * periods, so each answer here rests on implications between pieces, and none on a sample.
 */
final class Patterns {
  private static final int MOST_MOVES = 1 << 16;
  private static final int MOST_DIGITS = 256;

  private Patterns() {}

  /** The same options as moves that hold at every position; or none, if there are no such. */
  static List<Move> moves(List<Piece> pieces) {
    Map<String, Move> moves = new TreeMap<>();
    for (Piece piece : pieces) {
      if (piece.parts().size() > 1 || !addMoves(piece, moves)) {
        return List.of();
      }
    }
    return List.copyOf(moves.values());
  }

  /** The piece's points, with these forms as new variables between its heaps and its choices. */
  private static Polyhedron naming(Piece piece, List<Linear> forms) {
    int heaps = piece.heaps();
    int first = heaps + forms.size();
    List<Linear> shifted = new ArrayList<>(Linear.variables(heaps));
    IntStream.range(0, piece.variables() - heaps)
        .forEach(i -> shifted.add(Linear.variable(first + i)));
    Polyhedron points = piece.points().substitute(shifted);
    for (int i = 0; i < forms.size(); i++) {
      points = points.andZero(forms.get(i).substitute(shifted).minus(Linear.variable(heaps + i)));
    }
    for (int choice = points.width() - 1; choice >= first; choice--) {
      points = points.equationFor(choice).isPresent() ? points.without(choice) : points;
    }
    return points;
  }

  private static boolean addMoves(Piece piece, Map<String, Move> moves) {
    int heaps = piece.heaps();
    List<Linear> fits = new ArrayList<>(Linear.variables(heaps));
    IntStream.range(0, heaps)
        .forEach(i -> fits.add(Linear.variable(i).minus(Linear.variable(heaps + i))));
    Polyhedron own = naming(piece, piece.taken(piece.parts().get(0))).given(Polyhedron.of(fits));
    if (own.constraints().stream()
        .anyMatch(
            each -> IntStream.range(0, heaps).anyMatch(heap -> each.coefficient(heap) != 0))) {
      return false;
    }
    // What is left are the amounts that the move takes, and perhaps some choices.
    List<Linear> unshifted = new ArrayList<>(Collections.nCopies(heaps, Linear.ZERO));
    unshifted.addAll(Linear.variables(own.width()));
    Piece amounts = new Piece(heaps, own.substitute(unshifted), List.of()).withoutFixedChoices();
    if (!amounts.points().implies(Polyhedron.of(Linear.variables(heaps)))) {
      return false;
    }
    long[] direction =
        Directions.of(amounts.points(), amounts.variables(), List.of()).stream()
            .filter(
                vector ->
                    amounts.points().constraints().stream()
                        .allMatch(each -> each.along(vector) >= 0))
            .findFirst()
            .orElse(null);
    return (direction == null ? List.of(amounts) : amounts.facesBehind(direction))
        .stream().allMatch(starts -> addAll(starts, direction, moves));
  }

  private static boolean addAll(
      Piece starts, long @Nullable [] direction, Map<String, Move> moves) {
    int heaps = starts.heaps();
    LoopNest nest = LoopNest.of(starts.points(), 0, starts.variables(), Polyhedron.ALL);
    long[] step = direction == null ? new long[heaps] : Arrays.copyOf(direction, heaps);
    return starts.isEmpty()
        || (nest.loops().stream()
                .allMatch(loop -> loop.lower().length > 0 && loop.upper().length > 0)
            && nest.estimate(nest.loops().size() - 1) <= MOST_MOVES
            && nest.walk(
                new long[starts.variables()],
                point -> {
                  long[] amounts = Arrays.copyOf(point, heaps);
                  moves.put(
                      Arrays.toString(step) + Arrays.toString(amounts),
                      LongStream.of(step).allMatch(each -> each == 0)
                          ? new Move(Move.Kind.STEP, amounts)
                          : new Move(Move.Kind.RAY, amounts, step));
                  return moves.size() <= MOST_MOVES / (heaps == 1 ? 1 : 16);
                }));
  }

  /** Of the pieces of a game on one heap. */
  static Optional<Code> code(List<Piece> pieces) {
    int[] used = new int[MOST_DIGITS + 1];
    int[] allowed = new int[MOST_DIGITS + 1];
    for (Piece piece : pieces) {
      int parts = piece.parts().size();
      Polyhedron points = naming(piece, piece.forms());
      Linear left =
          IntStream.rangeClosed(1, parts)
              .mapToObj(Linear::variable)
              .reduce(Linear::plus)
              .orElseThrow();
      Linear taken = Linear.variable(0).minus(left);
      long least = points.least(taken).orElse(-1);
      long most = points.greatest(taken).orElse(Long.MAX_VALUE);
      if (parts > 3 || points.width() > 1 + parts || least < 0 || most > MOST_DIGITS) {
        return Optional.empty();
      }
      for (int amount = (int) least; amount <= most; amount++) {
        Polyhedron splits = points.substitute(List.of(left.plus(amount)));
        for (int kept = 0; kept < 1 << parts; kept++) {
          int bit = 1 << Integer.bitCount(kept);
          used[amount] |= splits.and(leaving(kept, parts, 0)).isEmpty() ? 0 : bit;
          boolean hasAll =
              leaving(kept, parts, 1).implies(splits) || leaving(kept, parts, -1).implies(splits);
          allowed[amount] |= hasAll ? bit : 0;
        }
      }
    }
    String digits =
        IntStream.of(allowed).mapToObj(Integer::toHexString).collect(Collectors.joining());
    return Arrays.equals(used, allowed) && (allowed[0] & 3) == 0
        ? Optional.of(Code.of(digits.charAt(0) + "." + digits.substring(1)))
        : Optional.empty();
  }

  /** The parts whose bit is set are not empty, and rise or fall by the sign; the others are 0. */
  private static Polyhedron leaving(int kept, int parts, int sign) {
    Polyhedron points = Polyhedron.ALL;
    Linear before = null;
    for (int part = 0; part < parts; part++) {
      Linear heap = Linear.variable(1 + part);
      if ((kept >>> part & 1) == 0) {
        points = points.andZero(heap);
      } else {
        points =
            points.and(
                heap.plus(-1), before == null ? Linear.ZERO : heap.minus(before).times(sign));
        before = heap;
      }
    }
    return points;
  }
}
