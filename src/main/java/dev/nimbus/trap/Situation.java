package dev.nimbus.trap;

import dev.nimbus.duel.Pursuit;
import dev.nimbus.error.Failure;
import dev.nimbus.space.Picture;
import dev.nimbus.space.Turn;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** A position of a pursuit, on a board of any size. */
public record Situation(int square, BitSet eaten, int mover) {
  /** The angel at the centre of an empty board. */
  public static Situation opening(Pursuit game, int mover) {
    return new Situation(
        game.rows() / 2 * game.columns() + game.columns() / 2, new BitSet(), mover);
  }

  public static Situation parse(Pursuit game, String text) {
    Turn turn = Turn.parse(text, game.sides(), game.opener());
    if (turn.isStart()) {
      return opening(game, turn.side());
    }
    String cells =
        Picture.cells(turn.board(), game.rows(), game.columns())
            .filter(found -> found.matches("[.x]*+A[.x]*+"))
            .orElseThrow(
                () ->
                    Failure.refused(
                        "bad position '%s': write start, or %d rows of %d squares joined by /, with . free, x eaten and one A"
                            .formatted(text, game.rows(), game.columns())));
    BitSet eaten = new BitSet();
    IntStream.range(0, cells.length()).filter(at -> cells.charAt(at) == 'x').forEach(eaten::set);
    return new Situation(cells.indexOf('A'), eaten, turn.side());
  }

  public String format(Pursuit game) {
    StringBuilder cells = new StringBuilder(".".repeat(game.rows() * game.columns()));
    eaten.stream().forEach(at -> cells.setCharAt(at, 'x'));
    cells.setCharAt(square, 'A');
    return String.join("/", Picture.rows(cells, game.columns())) + ":" + game.sides().get(mover);
  }

  /** The squares that the angel could ever reach in any of these. */
  static BitSet arena(Pursuit game, List<Situation> situations) {
    BitSet arena = new BitSet();
    for (Situation situation : situations) {
      BitSet seen = (BitSet) situation.eaten.clone();
      IntArrayList found = IntArrayList.of(situation.square);
      seen.set(situation.square);
      while (!found.isEmpty()) {
        int square = found.popInt();
        arena.set(square);
        for (int target : game.isExit(square) ? new int[0] : game.reach(square)) {
          if (!seen.get(target)) {
            seen.set(target);
            found.add(target);
          }
        }
      }
    }
    return arena;
  }
}
