package dev.nimbus.analysis.rows;

import dev.nimbus.core.Failure;
import dev.nimbus.core.space.Box;
import dev.nimbus.engine.period.ValueSequence;
import dev.nimbus.engine.read.BlockTable;
import dev.nimbus.table.format.Page;
import dev.nimbus.table.format.Part;
import dev.nimbus.table.parquet.RowFile;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The rows of a two-heap table, each as a sequence along one heap.
 *
 * @param along 0 or 1
 * @param column the value column to read, counted from 0
 */
public record HeapRows(BlockTable table, int along, int column) implements Serializable {
  /** The rows at which the other heap is from {@code first} to {@code last}. */
  public List<ValueSequence> read(long first, long last) {
    List<ValueSequence> rows =
        Stream.generate(ValueSequence::inMemory).limit(last - first + 1).toList();
    Box box = table.problem().space().box();
    // A sorted table has the places that come before the diagonal in its mirror image.
    for (int axis = 0; axis < 2; axis++) {
      if (axis == along || table.problem().spec().sorted()) {
        Box region = new Box(box.low().clone(), new long[2]);
        region.low()[1 - axis] = first;
        region.high()[1 - axis] = last;
        region.high()[axis] = box.high()[along];
        for (long block : table.plan().tiling().touching(region)) {
          Optional<RowFile> file = table.table().open(Part.VALUES, block);
          if (file.isPresent()) {
            append(file.get(), region, axis, rows);
          }
        }
      }
    }
    for (int row = 0; row < rows.size(); row++) {
      if (rows.get(row).size() != box.side(along)) {
        throw Failure.damaged(
            "the table in %s lacks values where h%d is %d"
                .formatted(table.table().folder().path(""), 1 - along, first + row));
      }
    }
    return rows;
  }

  private void append(RowFile file, Box region, int axis, List<ValueSequence> rows) {
    long[] position = new long[2];
    int lastPage = file.pageOf(region.high());
    for (int index = Math.max(0, file.pageOf(region.low())); index <= lastPage; index++) {
      Page page = file.page(index);
      for (int row = 0; row < page.rows(); row++) {
        position[0] = page.get(0, row);
        position[1] = page.get(1, row);
        if (region.contains(position) && (axis == along || position[0] != position[1])) {
          rows.get((int) (position[1 - axis] - region.low()[1 - axis]))
              .append(page.get(2 + column, row));
        }
      }
    }
  }
}
