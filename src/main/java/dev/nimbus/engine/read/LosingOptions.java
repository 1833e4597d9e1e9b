package dev.nimbus.engine.read;

import dev.nimbus.core.polyhedra.Linear;
import dev.nimbus.core.polyhedra.LoopNest;
import dev.nimbus.core.polyhedra.Polyhedron;
import dev.nimbus.table.format.Part;
import dev.nimbus.table.read.SortedRows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.collections4.CollectionUtils;

/**
 * Finds the winning moves of a position with very many options, among the P-positions of the pages
 * that those options cross.
 */
final class LosingOptions {
  /** Fewer are quicker to look up one by one. */
  private static final int MANY = 1 << 17;

  /** Each order of the sorted heaps takes a search of its own. */
  private static final int MOST_SORTED = 3;

  private final BlockTable table;
  private final int heaps;
  private final Set<long[]> found = new TreeSet<>(Arrays::compare);

  private LosingOptions(BlockTable table, int heaps) {
    this.table = table;
    this.heaps = heaps;
  }

  /** In table order. Nothing, if the options are better listed. */
  static Optional<List<long[]>> of(BlockTable table, long[] position) {
    int[] sorted = table.problem().space().sortedColumns();
    if (LongStream.of(position).sum() < MANY / 8 || sorted.length > MOST_SORTED) {
      return Optional.empty();
    }
    return table
        .plan()
        .method()
        .optionsOf(position)
        .map(all -> all.stream().filter(options -> !options.isEmpty()).toList())
        .filter(
            all ->
                all.stream()
                        .mapToDouble(options -> LoopNest.of(options).estimate(options.width()))
                        .sum()
                    > MANY)
        .map(
            all ->
                new LosingOptions(table, position.length)
                    .among(all, IntStream.of(sorted).boxed().toList()));
  }

  private List<long[]> among(List<Polyhedron> regions, List<Integer> sorted) {
    for (List<Integer> order : CollectionUtils.permutations(sorted)) {
      List<Linear> option = new ArrayList<>(Linear.variables(heaps));
      IntStream.range(0, sorted.size())
          .forEach(i -> option.set(sorted.get(i), Linear.variable(order.get(i))));
      regions.forEach(region -> search(region.substitute(option), option));
    }
    return List.copyOf(found);
  }

  /** The region is in the heaps of a stored row, of which the option is a rearrangement. */
  private void search(Polyhedron region, List<Linear> option) {
    Polyhedron shadow = region.shadow(heaps);
    LoopNest choices = LoopNest.of(region, heaps, Math.max(heaps, region.width()), Polyhedron.ALL);
    long[] point = new long[heaps + choices.loops().size()];
    SortedRows rows = new SortedRows(table.table(), Part.P_POSITIONS, shadow::mayMeet);
    for (long block : table.blocks()) {
      if (shadow.mayMeet(table.plan().tiling().tile(block))) {
        rows.read(
            block,
            cells -> {
              for (int heap = 0; heap < heaps; heap++) {
                point[heap] = cells.number(heap);
              }
              if (!choices.walk(point, chosen -> false)) {
                found.add(option.stream().mapToLong(heap -> heap.at(point)).toArray());
              }
            });
      }
    }
  }
}
