package dev.nimbus.family.heaps;

import dev.nimbus.core.space.SortedTile;
import dev.nimbus.table.format.Results;

/** Passes on the sorted positions only, for a kernel that had to solve the others too. */
record SortedResults(Results sorted) implements Results {
  @Override
  public void values(long[] origin, int from, int to, long[] grundy, long[] remoteness) {
    int last = origin.length - 1;
    for (int heap = 1; heap < last; heap++) {
      if (origin[heap - 1] > origin[heap]) {
        return;
      }
    }
    long firstSorted = last == 0 ? from : Math.max(from, origin[last - 1] - origin[last]);
    if (firstSorted < to) {
      sorted.values(origin, (int) firstSorted, to, grundy, remoteness);
    }
  }

  @Override
  public void losing(long[] position) {
    if (SortedTile.isSorted(position)) {
      sorted.losing(position);
    }
  }
}
