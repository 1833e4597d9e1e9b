package dev.nimbus.engine.input;

import dev.nimbus.core.Setting;
import dev.nimbus.table.format.Ids;
import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.zip.ZipException;
import org.apache.commons.io.function.Uncheck;

/**
 * The lines, or row groups, that begin in a range of a file's bytes.
 *
 * @param text whether ids are to be read as text
 */
record Slice(EdgeFile file, ReadOptions reading, boolean text, long from, long to)
    implements EdgeListLoader.Source {
  private static final int USUAL_LINE_BYTES = 16;

  void requireWhole() {
    if (from > 0 || to < Long.MAX_VALUE) {
      throw new ReadProblem(ReadProblem.Kind.INDIVISIBLE, "");
    }
  }

  @Override
  public Findings read(long words, Consumer<Adjacency> out) {
    EdgeBatches batches = new EdgeBatches(text, reading, words, out);
    batches.expect(Math.max(0, Math.min(to, file.size()) - from) / USUAL_LINE_BYTES);
    try {
      if (file.isParquet()) {
        new ParquetReader(this, batches).read();
      } else {
        Uncheck.accept(this::readText, batches);
      }
      batches.flush();
    } catch (ReadProblem e) {
      batches.findings.obstacle = e;
    }
    return batches.findings;
  }

  /**
   * Reads it as edges from each number to its spelling. Sorting those brings the spellings of a
   * number together, wherever they stand.
   */
  Findings readSpellings(long words, Consumer<Adjacency> out) {
    EdgeBatches spellings = new EdgeBatches(true, ReadOptions.VERBATIM, words, out);
    read(
        words,
        batch -> {
          for (Ids ids : List.of(batch.sources(), batch.targets())) {
            for (int index = 0; index < ids.size(); index++) {
              String id = ids.name(index);
              Numerals.plain(id).ifPresent(number -> spellings.edge(number, id, false));
            }
          }
        });
    spellings.flush();
    return spellings.findings;
  }

  Slice unreversed() {
    return new Slice(file, reading.as(reading.format()), text, from, to);
  }

  private void readText(EdgeBatches batches) throws IOException {
    try {
      if (!Documents.read(this, batches)) {
        readLines(new Head(file, reading), batches);
      }
    } catch (CharacterCodingException e) {
      String charset = file.charset().isEmpty() ? "UTF-8" : file.charset();
      throw ReadProblem.malformed(
          "it is not valid " + charset + "; name its charset with " + Setting.ENCODING);
    } catch (ZipException | EOFException e) {
      throw EdgeFile.damagedGzip(e);
    }
  }

  private void readLines(Head head, EdgeBatches batches) throws IOException {
    batches.findings.declaredVertices = Preamble.declaredVertices(head);
    if (head.rows.isEmpty()) {
      String all = head.comments.stream().map(Head.Row::text).collect(Collectors.joining("\n"));
      if (!Preamble.isAdjacencyList(head.comments)) {
        Comments.requireNoData(head, Dialect.of(Dialect.Syntax.EDGES, 0, head.delimiterOf(all), 2));
      }
      return;
    }
    Optional<Dialect> declared = Preamble.dialect(head);
    Dialect dialect = declared.orElseGet(() -> new Sniffer(head).dialect());
    if (declared.isEmpty()
        && dialect.header().isEmpty()
        && dialect.start() == head.first().offset()) {
      Comments.requireNoData(head, dialect);
    }
    if (from == 0) {
      batches.findings.lines = file.lineAt(dialect.start()) - 1;
      batches.findings.firstLine = declared.isPresent() ? null : FirstLine.of(head, dialect);
    }
    new TextReader(this, dialect, Preamble.isUndirected(head), batches).read();
  }
}
