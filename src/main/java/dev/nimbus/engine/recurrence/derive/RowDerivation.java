package dev.nimbus.engine.recurrence.derive;

import dev.nimbus.core.polyhedra.Directions;
import dev.nimbus.core.polyhedra.Polyhedron;
import dev.nimbus.engine.linear.Piece;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Derives recurrences for whole rows. Every step leads to a later row, and a piece is listed once
 * its options lie a fixed number of rows back, wherever they are in those rows.
 */
final class RowDerivation extends Derivation {
  /** To look back at so many rows costs less than a set does. */
  private static final int FEW_ROWS = 6;

  /** The costs are in such looks. */
  private static final int SET = 4;

  private static final int GATHERING = 12;

  private final int place;
  private final Map<Piece, Double> rowsBack = new HashMap<>();

  RowDerivation(SweepOrder order, Polyhedron hull) {
    super(order, hull);
    place = order.rowAxis();
  }

  private double rowsBack(Piece piece) {
    return rowsBack.computeIfAbsent(
        piece, each -> Mark.offsets(each, place).volume().doubleValue());
  }

  @Override
  boolean areFew(List<Piece> faces) {
    return faces.stream().allMatch(face -> rowsBack(face) <= FEW_ROWS);
  }

  @Override
  @Nullable Step stepFor(Piece piece, List<Step> others) {
    if (areFew(List.of(piece))) {
      return null;
    }
    return Directions.of(piece.points(), piece.variables(), piece.forms()).stream()
        .filter(
            direction ->
                leadsToLaterRow(Arrays.copyOf(direction, piece.heaps()))
                    && Step.advances(piece, direction))
        .map(direction -> Step.of(piece, direction, hull))
        .filter(step -> !step.isWindow() || (areFew(step.entering()) && areFew(step.leaving())))
        .min(Comparator.comparingDouble(step -> cost(step, others)))
        .orElse(null);
  }

  private boolean leadsToLaterRow(long[] vector) {
    return LongStream.of(vector).allMatch(each -> each >= 0)
        && LongStream.of(vector).sum() > vector[place];
  }

  private double cost(Step step, List<Step> others) {
    return (others.stream().anyMatch(step::runsWith) ? 0 : SET)
        + (step.isWindow() ? GATHERING : 0)
        + Long.signum(step.vector()[place])
        + step.entering().stream().mapToDouble(face -> Math.min(rowsBack(face), GATHERING)).sum();
  }
}
