package dev.nimbus.engine.model;

import dev.nimbus.core.Values;
import dev.nimbus.core.space.Tiling;
import dev.nimbus.table.format.Ids;
import dev.nimbus.table.format.Part;
import dev.nimbus.table.format.Results;
import java.util.Arrays;
import java.util.List;

/** Gives each page of P-positions to the receiver of the block that it is in. */
record BlockSorter(Tiling tiling, long[] blocks, List<? extends Results> receivers)
    implements Results {
  @Override
  public void rows(Part part, List<Ids> columns) {
    of(columns.stream().mapToLong(column -> column.key(0)).toArray()).rows(part, columns);
  }

  @Override
  public void losing(long[] position) {
    of(position).losing(position);
  }

  @Override
  public void values(long[] origin, int from, int to, Values values) {
    throw new UnsupportedOperationException();
  }

  private Results of(long[] position) {
    return receivers.get(Arrays.binarySearch(blocks, tiling.blockOf(position)));
  }
}
