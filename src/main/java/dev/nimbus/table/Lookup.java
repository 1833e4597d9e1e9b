package dev.nimbus.table;

import dev.nimbus.space.Tiling;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.io.IOException;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds rows by position. A batch is served page by page, so no page is read twice for it. */
public final class Lookup {

  /** Receives a row that was found. */
  public interface Found {
    /** {@code index} says which position of the batch it is. */
    void row(int index, Page page, int row);
  }

  private final Tiling tiling;
  private final int keys;
  private final PageCache cache;

  public Lookup(Table table, Part part) {
    tiling = table.plan().tiling();
    keys = table.problem().space().columns().size();
    cache = new PageCache(table.files(), part, keys);
  }

  /** {@code positions} holds stored positions end to end. Those with no row are passed over. */
  public void find(LongArrayList positions, Found found) throws IOException {
    int count = positions.size() / keys;
    long[] position = new long[keys];
    long[] blocks = new long[count];
    long[] pageNumbers = new long[count];
    for (int i = 0; i < count; i++) {
      positions.getElements(i * keys, position, 0, keys);
      blocks[i] = tiling.blockOf(position);
      Optional<RowFile> file = cache.file(blocks[i]);
      pageNumbers[i] = file.isPresent() ? file.get().pageOf(position) : -1;
    }
    int[] order = IntStream.range(0, count).filter(i -> pageNumbers[i] >= 0).toArray();
    LongArrays.radixSortIndirect(order, blocks, pageNumbers, 0, order.length, false);
    for (int at = 0; at < order.length; ) {
      long block = blocks[order[at]];
      long number = pageNumbers[order[at]];
      Page page = cache.page(block, number);
      for (;
          at < order.length && blocks[order[at]] == block && pageNumbers[order[at]] == number;
          at++) {
        positions.getElements(order[at] * keys, position, 0, keys);
        int row = page.floor(position);
        if (row >= 0 && page.compare(row, position) == 0) {
          found.row(order[at], page, row);
        }
      }
    }
  }
}
