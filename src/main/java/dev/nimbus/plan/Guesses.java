package dev.nimbus.plan;

import dev.nimbus.duel.Pursuit;
import dev.nimbus.game.Move;
import dev.nimbus.space.BarSpace;
import dev.nimbus.space.BoardSpace;
import dev.nimbus.space.Box;
import java.util.List;
import java.util.stream.LongStream;

/** What a table is likely to hold, as far as the declared rules tell. */
final class Guesses {
  /** The options of a position, in a game that declares nothing. */
  private static final double UNKNOWN_OPTIONS = 16;

  private Guesses() {}

  /** The options of the position whose heaps are this fraction of their bounds. */
  static double options(Problem problem, double fraction) {
    if (problem.space() instanceof BarSpace bar) {
      return fraction * bar.rows() * bar.width();
    }
    List<Move> moves = problem.moves();
    Box box = problem.space().box();
    double options = moves.isEmpty() ? UNKNOWN_OPTIONS : 0;
    for (Move move : moves) {
      double product = 1;
      double least = Double.MAX_VALUE;
      for (int heap = 0; heap < box.axes(); heap++) {
        if (move.amounts()[heap] > 0) {
          double times = fraction * box.high()[heap] / move.amounts()[heap];
          product *= times;
          least = Math.min(least, times);
        }
      }
      options +=
          switch (move.kind()) {
            case RAY -> least;
            case BOX -> product;
            case STEP -> 1;
          };
    }
    return options;
  }

  static double longestPlay(Problem problem) {
    return problem.space() instanceof BoardSpace board
        ? board.squares()
        : (double) LongStream.of(problem.space().box().high()).sum();
  }

  /** A value is at most the number of options, and at most the number of moves left. */
  static double greatestValue(Problem problem) {
    return Math.min(longestPlay(problem), options(problem, 1));
  }

  /** The share of P-positions: they are the rarer, the higher values can go. */
  static double losingShare(Problem problem) {
    if (Method.SEQUENCE.suits(problem)) {
      return 1 / UNKNOWN_OPTIONS;
    }
    boolean known = !problem.moves().isEmpty() || problem.space() instanceof BarSpace;
    return known ? 1 / (2 + greatestValue(problem) / 2) : 0.4;
  }

  /** The share of a duel's positions that have a row. On a small board the devil seldom wins. */
  static double keptShare(Problem problem) {
    if (problem.game() instanceof Pursuit game && !problem.keepsWinsOf(Pursuit.ANGEL)) {
      return Math.min(0.4, 0.05 * game.bites());
    }
    return 1;
  }
}
