package dev.nimbus.table.parquet;

import dev.nimbus.table.format.Ids;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridValuesReader;

/** Pages in Parquet's PLAIN, for the columns that are not plain numbers: text, and nulls. */
final class PlainPages {
  private PlainPages() {}

  static DeltaEncoder.Encoded text(Ids ids, int from, int to) {
    int size =
        IntStream.range(from, to)
            .map(row -> Integer.BYTES + ids.length(row))
            .reduce(0, Math::addExact);
    ByteBuffer page = ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
    for (int row = from; row < to; row++) {
      ids.putText(row, page.putInt(ids.length(row)));
    }
    return new DeltaEncoder.Encoded(page.array(), 0, size, ids.key(from), 0, 0);
  }

  static Ids readText(byte[] bytes, int rows) {
    ByteBuffer page = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    Ids ids = new Ids(true, rows);
    for (int at = 0; ids.size() < rows; at += Integer.BYTES + page.getInt(at)) {
      ids.addText(bytes, at + Integer.BYTES, at + Integer.BYTES + page.getInt(at));
    }
    return ids;
  }

  /** Which rows have a number, as one bit-packed run of definition levels, and then the numbers. */
  static DeltaEncoder.Encoded optional(long[] values, int from, int to) throws IOException {
    int groups = (to - from + 7) / 8;
    ByteBuffer page =
        ByteBuffer.allocate(16 + groups + (to - from) * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    BytesUtils.writeUnsignedVarInt(groups << 1 | 1, page.position(Integer.BYTES));
    int levels = page.position();
    page.putInt(0, levels + groups - Integer.BYTES).position(levels + groups);
    for (int row = 0; row < to - from; row++) {
      if (values[from + row] >= 0) {
        page.array()[levels + row / 8] |= (byte) (1 << row % 8);
        page.putLong(values[from + row]);
      }
    }
    return new DeltaEncoder.Encoded(page.array(), 0, page.position(), values[from], 0, 0);
  }

  static Ids readOptional(byte[] bytes, int rows) throws IOException {
    ByteBufferInputStream in = ByteBufferInputStream.wrap(ByteBuffer.wrap(bytes));
    ValuesReader levels = new RunLengthBitPackingHybridValuesReader(1);
    levels.initFromPage(rows, in);
    ByteBuffer numbers =
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).position((int) in.position());
    long[] values = new long[rows];
    Arrays.setAll(values, row -> levels.readInteger() == 0 ? -1 : numbers.getLong());
    return Ids.ofNumbers(values);
  }
}
