package dev.nimbus.plan;

import dev.nimbus.space.BarSpace;
import dev.nimbus.space.BoardSpace;
import dev.nimbus.space.HeapSpace;
import dev.nimbus.space.HuntSpace;
import dev.nimbus.space.SidedSpace;
import dev.nimbus.space.Space;
import dev.nimbus.space.Tiling;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The shapes that blocks could have, from one block down to the smallest. */
final class Shapes {
  private Shapes() {}

  static List<long[]> of(Space space, Method method) {
    if (space instanceof SidedSpace sided) {
      return of(sided.board(), method).stream().map(shape -> SidedSpace.with(shape, 2)).toList();
    }
    if (space instanceof HuntSpace hunt) {
      return IntStream.range(0, hunt.side())
          .mapToObj(fewer -> hunt.shape(hunt.side() - fewer))
          .toList();
    }
    if (space instanceof BoardSpace board) {
      return IntStream.range(0, board.squares())
          .mapToObj(high -> board.position(board.squares(), 1L << (board.squares() - high)))
          .toList();
    }
    if (space instanceof BarSpace bar) {
      return ofBar(bar);
    }
    HeapSpace heaps = (HeapSpace) space;
    return heaps.sorted() && !method.coversBox() ? cubes(heaps) : halves(heaps, method);
  }

  private static List<long[]> cubes(HeapSpace heaps) {
    long[] extents = heaps.box().sides();
    return LongStream.iterate(extents[extents.length - 1], side -> side > 0, side -> side * 3 / 4)
        .limit(heaps.growing() == 0 ? Long.MAX_VALUE : 1)
        .mapToObj(side -> LongStream.of(extents).map(extent -> side).toArray())
        .toList();
  }

  /** Blocks near to cubes have the least boundary. */
  private static List<long[]> halves(HeapSpace heaps, Method method) {
    List<long[]> shapes = new ArrayList<>();
    int cuttable = heaps.box().axes() - (method == Method.SIEVE ? 1 : 0);
    for (long[] shape = heaps.box().sides(); ; ) {
      shapes.add(shape);
      int longest = -1;
      for (int axis = 0; axis < cuttable; axis++) {
        if (!heaps.mayGrow(axis) && shape[axis] > (longest < 0 ? 1 : shape[longest])) {
          longest = axis;
        }
      }
      if (longest < 0) {
        return shapes;
      }
      shape = shape.clone();
      shape[longest] = (shape[longest] + 1) / 2;
    }
  }

  /**
   * A few rows, spread out and finely cut, divide the bars most evenly. Few moves cross two of
   * them.
   */
  private static List<long[]> ofBar(BarSpace bar) {
    List<long[]> shapes = new ArrayList<>(List.of(bar.box().sides()));
    for (int cuts = 1; cuts <= bar.rows(); cuts++) {
      for (long side = Math.max(1, (bar.width() + 1) / (cuts + 1)); side > 0; side = side * 3 / 4) {
        long[] shape = bar.box().sides();
        for (int cut = 1; cut <= cuts; cut++) {
          shape[cut * (bar.rows() + 1) / (cuts + 1) - 1] = side;
        }
        Tiling tiling = bar.tiling(shape);
        if (tiling.isCountable() && tiling.blocks() <= Planner.MOST_BLOCKS) {
          shapes.add(shape);
        }
      }
    }
    shapes.sort(Comparator.comparingLong(shape -> bar.tiling(shape).blocks()));
    return shapes;
  }
}
