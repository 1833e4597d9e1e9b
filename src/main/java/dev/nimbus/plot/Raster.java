package dev.nimbus.plot;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.DeflaterOutputStream;

/** Pixels, which it writes as PNG itself: Java's own writer needs the native window toolkit. */
final class Raster {
  private static final long SIGNATURE = 0x89504e470d0a1a0aL;
  private static final byte TRUE_COLOUR = 2;

  final int width;
  final int height;
  private final int[] pixels;

  Raster(int width, int height) {
    this.width = width;
    this.height = height;
    pixels = new int[width * height];
    Arrays.fill(pixels, Palette.PAPER);
  }

  /** What lies outside is left out. */
  void fill(int x, int y, int across, int down, int colour) {
    for (int row = Math.max(0, y); row < Math.min(height, y + down); row++) {
      for (int column = Math.max(0, x); column < Math.min(width, x + across); column++) {
        pixels[row * width + column] = colour;
      }
    }
  }

  void paste(int x, int y, Raster other) {
    for (int row = 0; row < other.height; row++) {
      System.arraycopy(other.pixels, row * other.width, pixels, (y + row) * width + x, other.width);
    }
  }

  byte[] png(String comment) throws IOException {
    ByteArrayOutputStream deflated = new ByteArrayOutputStream();
    try (OutputStream lines = new DeflaterOutputStream(deflated)) {
      for (int row = 0; row < height; row++) {
        ByteBuffer line = ByteBuffer.allocate(1 + 3 * width).put((byte) 0);
        for (int at = row * width; line.hasRemaining(); at++) {
          line.put((byte) (pixels[at] >> 16)).putShort((short) pixels[at]);
        }
        lines.write(line.array());
      }
    }
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(file);
    out.writeLong(SIGNATURE);
    chunk(
        "IHDR",
        ByteBuffer.allocate(13)
            .putInt(width)
            .putInt(height)
            .put((byte) Byte.SIZE)
            .put(TRUE_COLOUR)
            .array(),
        out);
    chunk("tEXt", ("Comment\0" + comment).getBytes(UTF_8), out);
    chunk("IDAT", deflated.toByteArray(), out);
    chunk("IEND", new byte[0], out);
    return file.toByteArray();
  }

  private static void chunk(String type, byte[] data, DataOutputStream out) throws IOException {
    CRC32 checksum = new CRC32();
    checksum.update(type.getBytes(UTF_8));
    checksum.update(data);
    out.writeInt(data.length);
    out.writeBytes(type);
    out.write(data);
    out.writeInt((int) checksum.getValue());
  }
}
