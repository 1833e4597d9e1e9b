package dev.nimbus.table.parquet;

import dev.nimbus.table.format.Ids;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridDecoder;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;

/** Pages of a text column that has two values: a dictionary, and then one bit a row. */
final class LabelPages {
  private LabelPages() {}

  /** With its header. */
  static byte[] dictionary(List<String> labels) throws IOException {
    Ids texts = Ids.ofTexts(labels);
    byte[] plain = PlainPages.text(texts, 0, texts.size()).bytes();
    ByteArrayOutputStream page = new ByteArrayOutputStream();
    Util.writePageHeader(
        new PageHeader(PageType.DICTIONARY_PAGE, plain.length, plain.length)
            .setDictionary_page_header(new DictionaryPageHeader(labels.size(), Encoding.PLAIN)),
        page);
    page.write(plain);
    return page.toByteArray();
  }

  /** The width of an index, and one run of the hybrid encoding: repeated, or else bit-packed. */
  static DeltaEncoder.Encoded encode(long[] indexes, int from, int rows) throws IOException {
    int groups = (rows + 7) / 8;
    byte[] bits = new byte[groups];
    long ones = 0;
    for (int row = 0; row < rows; row++) {
      bits[row >>> 3] |= (byte) (indexes[from + row] << (row & 7));
      ones += indexes[from + row];
    }
    boolean repeated = ones == 0 || ones == rows;
    ByteArrayOutputStream page = new ByteArrayOutputStream();
    page.write(1);
    BytesUtils.writeUnsignedVarInt(repeated ? rows << 1 : groups << 1 | 1, page);
    page.write(repeated ? new byte[] {(byte) indexes[from]} : bits);
    return new DeltaEncoder.Encoded(page.toByteArray(), 0, page.size(), indexes[from], 0, 0);
  }

  static Ids read(byte[] page, int rows) throws IOException {
    RunLengthBitPackingHybridDecoder decoder =
        new RunLengthBitPackingHybridDecoder(
            page[0], new ByteArrayInputStream(page, 1, page.length - 1));
    long[] indexes = new long[rows];
    for (int row = 0; row < rows; row++) {
      indexes[row] = decoder.readInt();
    }
    return Ids.ofNumbers(indexes);
  }
}
