package dev.nimbus.engine.input;

import dev.nimbus.core.Failure;
import dev.nimbus.core.storage.Folder;
import dev.nimbus.core.storage.Text;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.io.input.ProxyInputStream;

/**
 * One file of a graph, as its first bytes describe it.
 *
 * @param charset what its text must be translated from, or empty if it is read as it is
 */
record EdgeFile(Folder folder, String name, long size, Kind kind, String charset)
    implements Serializable {
  enum Kind {
    TEXT,
    GZIP,
    PARQUET
  }

  private static final int BUFFER = 1 << 16;

  private static final Map<String, String> ARCHIVES =
      Map.ofEntries(
          Map.entry("504b0304", "a zip archive or a spreadsheet"),
          Map.entry("425a68", "compressed with bzip2"),
          Map.entry("fd377a585a", "compressed with xz"),
          Map.entry("28b52ffd", "compressed with zstd"),
          Map.entry("4f626a01", "Avro"),
          Map.entry("4f52430a", "ORC"));

  static EdgeFile of(Folder folder, String name, long size, ReadOptions reading)
      throws IOException {
    String magic = HexFormat.of().formatHex(folder.read(name, 0, 5));
    if (magic.startsWith("50415231") && (magic.endsWith("15") || magic.endsWith("00"))) {
      return new EdgeFile(folder, name, size, Kind.PARQUET, "");
    }
    ARCHIVES.forEach(
        (start, what) -> {
          if (magic.startsWith(start)) {
            throw Failure.refused(
                "%s is %s; give its edges as text, gzip or Parquet"
                    .formatted(folder.path(name), what));
          }
        });
    EdgeFile raw =
        new EdgeFile(folder, name, size, magic.startsWith("1f8b") ? Kind.GZIP : Kind.TEXT, "");
    try (InputStream in = raw.open(0)) {
      String charset = reading.encoding().isEmpty() ? Text.charset(in).name() : reading.encoding();
      return new EdgeFile(folder, name, size, raw.kind, charset.equals("UTF-8") ? "" : charset);
    } catch (ZipException | EOFException e) {
      throw raw.refused(damagedGzip(e)).because(e);
    }
  }

  static ReadProblem damagedGzip(IOException cause) {
    return ReadProblem.malformed(
        cause instanceof EOFException
            ? "the gzip file is cut short"
            : "the gzip file is damaged (" + cause.getMessage() + ")");
  }

  String path() {
    return folder.path(name);
  }

  boolean isParquet() {
    return kind == Kind.PARQUET;
  }

  /** Whether reading can begin in its middle. */
  boolean isSeekable() {
    return kind != Kind.GZIP && charset.isEmpty();
  }

  /** Its text, in bytes of which those below 128 are ASCII. Offsets count these bytes. */
  InputStream open(long offset) throws IOException {
    if (isSeekable()) {
      return folder.open(name, offset);
    }
    InputStream in = folder.open(name, 0);
    try {
      in = kind == Kind.GZIP ? gunzip(in) : in;
      in = charset.isEmpty() ? in : Text.toUtf8(in, Charset.forName(charset));
      in.skipNBytes(offset);
      return in;
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  private static InputStream gunzip(InputStream in) throws IOException {
    return new GZIPInputStream(
        new ProxyInputStream(in) {
          /** Java 17 looks for a further member, as of joined files, only if this is not 0. */
          @Override
          public int available() {
            return 1;
          }
        },
        BUFFER);
  }

  /** The obstacle, with the file and the line or row. */
  String describe(ReadProblem obstacle) {
    long at = obstacle.place;
    if (at < 0) {
      return path() + ": " + obstacle.getMessage();
    }
    String place = isParquet() ? "row " + (at + 1) : "line " + Uncheck.apply(this::lineAt, at);
    return path() + ", " + place + ": " + obstacle.getMessage();
  }

  Failure refused(ReadProblem obstacle) {
    return Failure.refused(describe(obstacle));
  }

  long lineAt(long offset) throws IOException {
    long line = 1;
    byte[] buffer = new byte[BUFFER];
    byte previous = 0;
    try (InputStream in = open(0)) {
      for (long done = 0; done < offset; done += BUFFER) {
        int count = in.readNBytes(buffer, 0, (int) Math.min(BUFFER, offset - done));
        for (int i = 0; i < count; previous = buffer[i++]) {
          line += buffer[i] == '\r' || (buffer[i] == '\n' && previous != '\r') ? 1 : 0;
        }
      }
    }
    return line;
  }
}
