package dev.nimbus.engine.recurrence.derive;

import dev.nimbus.core.polyhedra.Linear;
import dev.nimbus.core.polyhedra.LoopNest;
import dev.nimbus.core.polyhedra.Polyhedron;
import dev.nimbus.core.space.Box;
import dev.nimbus.engine.linear.Piece;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.Stream;

/**
 * A piece whose options are read one by one.
 *
 * @param nest the loops over its choices, at a given position
 * @param move the index of the move that it comes from
 * @param options how many it has for a position of the table, on average
 */
public record Listing(Piece piece, LoopNest nest, int move, double options)
    implements Serializable {
  /** Generated loops do not look for overflow, so this throws if one could happen. */
  static Listing of(Piece piece, Polyhedron hull, Box box, int move, double options) {
    LoopNest nest = LoopNest.of(piece.points(), piece.heaps(), piece.variables(), hull);
    long[] sizes = Arrays.copyOf(box.high(), piece.variables());
    nest.guard().constraints().forEach(constraint -> size(constraint, sizes));
    for (LoopNest.Loop loop : nest.loops()) {
      sizes[loop.variable()] =
          Stream.concat(Stream.of(loop.lower()), Stream.of(loop.upper()))
              .mapToLong(bound -> size(bound, sizes))
              .reduce(0, Math::max);
    }
    piece.forms().forEach(heap -> size(heap, sizes));
    return new Listing(piece, nest, move, options);
  }

  private static long size(Linear form, long[] sizes) {
    long size = Math.addExact(Math.absExact(form.constant()), 1);
    for (int i = 0; i < form.width(); i++) {
      size = Math.addExact(size, Math.multiplyExact(Math.absExact(form.coefficient(i)), sizes[i]));
    }
    return size;
  }
}
