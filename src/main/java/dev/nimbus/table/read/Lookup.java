package dev.nimbus.table.read;

import dev.nimbus.table.format.Page;
import dev.nimbus.table.format.Part;
import dev.nimbus.table.parquet.RowFile;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.apache.commons.collections4.map.LRUMap;

/**
 * Finds the rows of one folder by their positions. A batch is served page by page, so no page is
 * read twice for it, and the footers and pages that were used last are kept.
 */
public final class Lookup {
  private static final int MOST_FILES = 1024;
  private static final int MOST_CACHED_COLUMNS = 192;

  /** Receives a row that was found. */
  public interface Found {
    /** {@code index} says which position of the batch it is. */
    void row(int index, Page page, int row);
  }

  private final Table table;
  private final Part part;
  private final int keys;
  private final ToLongFunction<long[]> blockOf;
  private final Map<Long, Optional<RowFile>> files = new LRUMap<>(MOST_FILES);
  private final Map<List<Long>, Page> pages;

  public Lookup(Table table, Part part, ToLongFunction<long[]> blockOf) {
    this.table = table;
    this.part = part;
    this.blockOf = blockOf;
    keys = table.schema().keyCount(part);
    pages = new LRUMap<>(MOST_CACHED_COLUMNS / Math.max(keys, table.schema().columns(part).size()));
  }

  private Optional<RowFile> file(long block) {
    return files.computeIfAbsent(block, unused -> table.open(part, block));
  }

  private Page page(long block, long number) {
    return pages.computeIfAbsent(
        List.of(block, number), unused -> file(block).orElseThrow().page((int) number));
  }

  /** {@code positions} holds stored positions end to end. Those with no row are passed over. */
  public void find(LongArrayList positions, Found found) {
    int count = positions.size() / keys;
    long[] position = new long[keys];
    long[] blocks = new long[count];
    long[] pageNumbers = new long[count];
    Optional<RowFile> file = Optional.empty();
    for (int i = 0; i < count; i++) {
      positions.getElements(i * keys, position, 0, keys);
      blocks[i] = blockOf.applyAsLong(position);
      file = i > 0 && blocks[i] == blocks[i - 1] ? file : file(blocks[i]);
      pageNumbers[i] = file.isPresent() ? file.get().pageOf(position) : -1;
    }
    int[] order = IntStream.range(0, count).filter(i -> pageNumbers[i] >= 0).toArray();
    LongArrays.radixSortIndirect(order, blocks, pageNumbers, 0, order.length, false);
    for (int at = 0; at < order.length; ) {
      long block = blocks[order[at]];
      long number = pageNumbers[order[at]];
      Page page = page(block, number);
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

  /** For a folder with one key column: gives every row that has a key, in order. */
  public void findAll(long key, Found found) {
    long block = blockOf.applyAsLong(new long[] {key});
    RowFile file = file(block).orElse(null);
    long[] before = {key - 1};
    int last = file == null ? -1 : file.pageOf(new long[] {key});
    int first = file == null || key == Long.MIN_VALUE ? 0 : Math.max(0, file.pageOf(before));
    for (int number = first; number <= last; number++) {
      Page page = page(block, number);
      for (int row = key == Long.MIN_VALUE ? 0 : page.floor(before) + 1;
          row < page.rows() && page.get(0, row) == key;
          row++) {
        found.row(0, page, row);
      }
    }
  }
}
