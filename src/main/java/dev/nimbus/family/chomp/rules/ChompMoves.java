package dev.nimbus.family.chomp.rules;

import dev.nimbus.core.polyhedra.Linear;
import dev.nimbus.core.polyhedra.Polyhedron;
import dev.nimbus.engine.linear.LinearGame;
import dev.nimbus.engine.linear.LinearMove;
import dev.nimbus.engine.linear.Piece;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Chomp's bites in the form that rule files have. A bite leaves a run of rows with one length. */
public record ChompMoves(Chomp game) implements LinearGame {
  @Override
  public String spec() {
    return game.spec();
  }

  @Override
  public int heaps() {
    return game.rows();
  }

  /** The length of a row, which below the last is 0. */
  private Linear row(int row) {
    return row < heaps() ? Linear.variable(row) : Linear.ZERO;
  }

  @Override
  public Polyhedron hull() {
    return Polyhedron.of(
            IntStream.range(0, heaps()).mapToObj(row -> row(row).minus(row(row + 1))).toList())
        .and(row(0).plus(-1));
  }

  @Override
  public List<LinearMove> linearMoves() {
    Linear length = Linear.variable(heaps());
    List<LinearMove> bites = new ArrayList<>();
    for (int first = 0; first < heaps(); first++) {
      for (int last = first; last < heaps(); last++) {
        List<Linear> option = new ArrayList<>(Linear.variables(heaps()));
        Collections.fill(option.subList(first, last + 1), length);
        Polyhedron lengths =
            Polyhedron.ALL.and(
                row(last).minus(length).plus(-1),
                length.minus(row(last + 1)),
                option.get(0).plus(-1));
        bites.add(LinearMove.of(new Piece(heaps(), lengths, List.of(option))));
      }
    }
    return bites;
  }
}
