package dev.nimbus.engine.recurrence.derive;

import dev.nimbus.core.polyhedra.Linear;
import dev.nimbus.core.polyhedra.Polyhedron;
import dev.nimbus.engine.linear.Piece;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A way to get the options of a piece from those at an earlier position. A direction that changes
 * no option moves each point of the piece to another, except at the faces where points enter it or
 * leave it. Compilers know this as simplifying a reduction (Gupta and Rajopadhye, 2006).
 *
 * @param vector the direction's part in the position
 * @param switches the constraints on the position alone that fall along it, and so end the set
 */
record Step(long[] vector, Polyhedron switches, List<Piece> entering, List<Piece> leaving) {
  static Step of(Piece piece, long[] direction, Polyhedron hull) {
    List<Linear> switches = new ArrayList<>();
    List<Linear> falling = new ArrayList<>();
    List<Linear> stepBack = new ArrayList<>();
    for (Linear constraint : piece.points().constraints()) {
      long rise = constraint.along(direction);
      stepBack.add(constraint.plus(-rise));
      if (rise < 0) {
        (constraint.width() <= piece.heaps() ? switches : falling).add(constraint);
      }
    }
    List<Piece> leaving = new ArrayList<>();
    Polyhedron staying = Polyhedron.of(stepBack).and(hull).and(Polyhedron.of(switches));
    for (Linear constraint : falling) {
      leaving.add(piece.with(staying.and(constraint.opposite())));
      staying = staying.and(constraint);
    }
    return new Step(
        Arrays.copyOf(direction, piece.heaps()),
        Polyhedron.of(switches).given(hull),
        inhabited(piece.facesBehind(direction)),
        inhabited(leaving));
  }

  private static List<Piece> inhabited(List<Piece> faces) {
    return faces.stream().filter(face -> !face.isEmpty()).toList();
  }

  boolean isWindow() {
    return !leaving.isEmpty();
  }

  /** Whether some point of the piece follows another along the direction. */
  static boolean advances(Piece piece, long[] direction) {
    Polyhedron points = piece.points();
    return !points
        .and(
            Polyhedron.of(
                points.constraints().stream()
                    .map(each -> each.plus(-each.along(direction)))
                    .toList()))
        .isEmpty();
  }

  /** Whether one set could serve both. */
  boolean runsWith(Step other) {
    return Arrays.equals(vector, other.vector) && switches.equals(other.switches);
  }
}
