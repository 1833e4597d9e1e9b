package dev.nimbus.engine.recurrence.derive;

import dev.nimbus.core.polyhedra.Linear;
import dev.nimbus.engine.linear.LinearGame;
import dev.nimbus.engine.linear.Piece;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Cuts a piece up by the order of its option's heaps, so that each option is as it is stored. */
final class SortedPieces {
  private final int[] sorted;
  private final List<Piece> found = new ArrayList<>();

  private SortedPieces(int[] sorted) {
    this.sorted = sorted;
  }

  /** {@code sorted} has the heaps that a table keeps in ascending order. */
  static List<Piece> of(Piece piece, int[] sorted) {
    SortedPieces cutter = new SortedPieces(sorted);
    cutter.insert(piece, 0, 1, 1);
    return cutter.found;
  }

  /**
   * Insertion sort, which follows both answers to a comparison. Heap {@code next} is {@code at}.
   */
  private void insert(Piece piece, int part, int next, int at) {
    if (found.size() > LinearGame.MOST_PIECES) {
      throw new ArithmeticException("too many pieces");
    } else if (part == piece.parts().size()) {
      found.add(piece);
    } else if (next >= sorted.length) {
      insert(piece, part + 1, 1, 1);
    } else if (at == 0) {
      insert(piece, part, next + 1, next + 1);
    } else {
      List<Linear> heaps = new ArrayList<>(piece.parts().get(part));
      Linear inOrder = heaps.get(sorted[at]).minus(heaps.get(sorted[at - 1]));
      Piece kept = piece.with(piece.points().and(inOrder));
      if (!kept.isEmpty()) {
        insert(kept, part, next + 1, next + 1);
      }
      Collections.swap(heaps, sorted[at], sorted[at - 1]);
      List<List<Linear>> parts = new ArrayList<>(piece.parts());
      parts.set(part, heaps);
      Piece swapped = new Piece(piece.heaps(), piece.points().and(inOrder.opposite()), parts);
      if (!swapped.isEmpty()) {
        insert(swapped, part, next, at - 1);
      }
    }
  }
}
