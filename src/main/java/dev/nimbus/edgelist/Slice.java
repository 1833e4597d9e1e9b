package dev.nimbus.edgelist;

import dev.nimbus.graph.Adjacency;
import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.zip.ZipException;

/**
 * The lines, or row groups, that begin in a range of a file's bytes.
 *
 * @param text whether ids are to be read as text
 */
record Slice(EdgeFile file, Reading reading, boolean text, long from, long to) implements Source {
  static Slice whole(EdgeFile file, Reading reading, boolean text) {
    return new Slice(file, reading, text, 0, Long.MAX_VALUE);
  }

  boolean isWhole() {
    return from == 0 && to == Long.MAX_VALUE;
  }

  @Override
  public Findings read(long words, Consumer<Adjacency> out) throws IOException {
    Batches batches = new Batches(text, reading.reverse(), words, out);
    try {
      Findings.Text found = readInto(batches);
      batches.flush();
      return new Findings(batches.edges(), found, null);
    } catch (Obstacle e) {
      return new Findings(batches.edges(), Findings.Text.NONE, e);
    }
  }

  private Findings.Text readInto(Batches batches) throws IOException {
    if (file.kind() == EdgeFile.Kind.PARQUET) {
      new ParquetReader(this, batches).read();
      return Findings.Text.NONE;
    }
    try {
      Optional<Dialect> dialect = Head.dialect(file, reading);
      return dialect.isEmpty()
          ? Findings.Text.NONE
          : new TextReader(this, dialect.get(), batches).read();
    } catch (CharacterCodingException e) {
      throw Obstacle.malformed(
          "it is not valid " + file.charset() + "; name its charset with --encoding");
    } catch (ZipException | EOFException e) {
      throw EdgeFile.damagedGzip(e);
    }
  }
}
