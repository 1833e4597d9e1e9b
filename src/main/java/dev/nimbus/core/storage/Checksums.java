package dev.nimbus.core.storage;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HexFormat;
import java.util.zip.CRC32C;

/** CRC-32C, which processors compute faster than disks read, as eight hex digits. */
public final class Checksums {
  private Checksums() {}

  public static String of(byte[] bytes) {
    CRC32C crc = new CRC32C();
    crc.update(bytes);
    return hex(crc);
  }

  /** Of at most so many bytes. */
  public static String of(Folder folder, String name, long offset, long length) {
    CRC32C crc = new CRC32C();
    byte[] buffer = new byte[1 << 18];
    try (InputStream in = folder.open(name, offset)) {
      long left = length;
      for (int count = 1; count > 0; left -= count) {
        count = in.readNBytes(buffer, 0, (int) Math.min(buffer.length, left));
        crc.update(buffer, 0, count);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return hex(crc);
  }

  public static String hex(CRC32C crc) {
    return HexFormat.of().toHexDigits((int) crc.getValue());
  }
}
