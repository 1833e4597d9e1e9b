package dev.nimbus.engine.input;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/**
 * Parquet's codecs, with both meanings of LZ4: Spark writes Hadoop's frames under that name, and
 * fastparquet a bare block.
 */
record ParquetCodecs(CompressionCodecFactory usual) implements CompressionCodecFactory {
  @Override
  public BytesInputCompressor getCompressor(CompressionCodecName codec) {
    return usual.getCompressor(codec);
  }

  @Override
  public BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
    return switch (codec) {
      case LZ4 -> new EitherLz4(usual);
      case BROTLI, LZO ->
          throw ReadProblem.malformed(
              "it is compressed with %s, which Spark's libraries cannot read; write it again with zstd, snappy or gzip"
                  .formatted(codec));
      default -> usual.getDecompressor(codec);
    };
  }

  @Override
  public void release() {
    usual.release();
  }

  private record EitherLz4(CompressionCodecFactory usual) implements BytesInputDecompressor {
    /** A block begins with a count of literals in its high four bits, and a frame with a length. */
    private BytesInputDecompressor of(int firstByte) {
      return usual.getDecompressor(
          (firstByte & 0xf0) == 0 ? CompressionCodecName.LZ4 : CompressionCodecName.LZ4_RAW);
    }

    @Override
    public BytesInput decompress(BytesInput page, int size) throws IOException {
      byte[] bytes = page.toInputStream().readAllBytes();
      return of(bytes.length == 0 ? 0 : bytes[0]).decompress(BytesInput.from(bytes), size);
    }

    @Override
    public void decompress(ByteBuffer page, int length, ByteBuffer out, int size)
        throws IOException {
      of(page.get(page.position())).decompress(page, length, out, size);
    }

    @Override
    public void release() {}
  }
}
