package dev.nimbus.engine.recurrence.derive;

import dev.nimbus.core.polyhedra.Directions;
import dev.nimbus.core.polyhedra.Linear;
import dev.nimbus.core.polyhedra.Polyhedron;
import dev.nimbus.engine.linear.Piece;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Derives recurrences for single positions. A piece with many options takes the step whose faces
 * cost the least.
 */
final class ValueDerivation extends Derivation {
  /** With at most so many options a position, a piece costs less to list than a set does. */
  static final double FEW = 3;

  /** These costs are in options that could be listed for the same. */
  private static final double SET = 4;

  private static final double UNION = 20;

  /** A choice with at most so many values gives a piece for each, which needs no loop. */
  private static final int UNROLLED = 4;

  ValueDerivation(SweepOrder order, Polyhedron hull) {
    super(order, hull);
  }

  @Override
  @Nullable Step stepFor(Piece piece, List<Step> others) {
    return options(piece) > FEW ? cheapest(piece, others) : null;
  }

  @Override
  boolean areFew(List<Piece> faces) {
    return options(faces) <= FEW;
  }

  private @Nullable Step cheapest(Piece piece, List<Step> others) {
    Step cheapest = null;
    double least = Double.POSITIVE_INFINITY;
    for (long[] direction : Directions.of(piece.points(), piece.variables(), piece.forms())) {
      if (order.sign(direction) >= 0) {
        Step step = Step.of(piece, direction, hull);
        double faces = options(step.entering()) + options(step.leaving());
        boolean repeats = order.sign(direction) == 0;
        double cost = repeats ? 0 : cost(step, others);
        if (1.5 * (repeats ? options(step.entering()) : faces) < options(piece) && cost < least) {
          cheapest = step;
          least = cost;
        }
      }
    }
    return cheapest;
  }

  private double options(List<Piece> pieces) {
    return pieces.stream().mapToDouble(this::options).sum();
  }

  private double cost(Step step, List<Step> others) {
    long[] vector = step.vector();
    boolean isAlongRows = LongStream.of(vector).sum() == 1 && vector[order.rowAxis()] == 1;
    double set = others.stream().anyMatch(step::runsWith) ? 0 : SET;
    // Tiles cannot be cut along a heap that the step lowers.
    double cost =
        set * (isAlongRows ? 0.5 : 1) + (LongStream.of(vector).anyMatch(n -> n < 0) ? SET : 0);
    if (step.isWindow()) {
      return cost + SET + 2 * (options(step.entering()) + options(step.leaving()));
    }
    // A large face will have a recurrence of its own, but the smaller it is the better.
    return cost
        + step.entering().stream()
            .mapToDouble(this::options)
            .map(face -> Math.min(face, UNION + Math.log(face + 1)))
            .sum();
  }

  @Override
  List<Piece> unrolled(Piece piece) {
    int choice = piece.heaps();
    if (piece.variables() != choice + 1) {
      return List.of(piece);
    }
    long least = piece.points().least(Linear.variable(choice)).orElseThrow();
    long greatest = piece.points().greatest(Linear.variable(choice)).orElseThrow();
    return greatest - least >= UNROLLED
        ? List.of(piece)
        : LongStream.rangeClosed(least, greatest)
            .mapToObj(value -> piece.substitute(choice, Linear.constant(value)))
            .filter(each -> !each.isEmpty())
            .toList();
  }
}
