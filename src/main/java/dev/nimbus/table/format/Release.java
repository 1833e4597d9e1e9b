package dev.nimbus.table.format;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** This build of Nimbus. */
public final class Release {
  /** The table format that it writes, and the newest that it reads. */
  public static final int FORMAT_VERSION = 1;

  public static final String VERSION = readVersion();

  private Release() {}

  private static String readVersion() {
    try (InputStream in =
        Objects.requireNonNull(Release.class.getResourceAsStream("version.txt"))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
