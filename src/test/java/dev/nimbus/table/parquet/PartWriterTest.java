package dev.nimbus.table.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nimbus.core.Goal;
import dev.nimbus.core.Values;
import dev.nimbus.core.storage.Durability;
import dev.nimbus.core.storage.Folder;
import dev.nimbus.engine.model.Tasks;
import dev.nimbus.table.format.Column;
import dev.nimbus.table.format.Ids;
import dev.nimbus.table.format.TableFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.io.LocalInputFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What other readers need of a file. */
class PartWriterTest {
  private static final String NAME = "rows.parquet";

  @TempDir Path directory;

  private TableFile write(List<Column> columns, Consumer<PartWriter> rows) {
    try (PartWriter writer =
        new PartWriter(
            NAME,
            () -> Folder.at(directory).begin(NAME, "partial", Durability.SCRATCH),
            columns,
            1)) {
      rows.accept(writer);
      return writer.finish(true).orElseThrow();
    }
  }

  private ParquetFileReader open() throws IOException {
    return ParquetFileReader.open(
        new LocalInputFile(directory.resolve(NAME)),
        ParquetReadOptions.builder(new PlainParquetConfiguration())
            .usePageChecksumVerification()
            .build());
  }

  private List<ColumnChunkMetaData> chunks() throws IOException {
    try (ParquetFileReader reader = open()) {
      return reader.getRowGroups().get(0).getColumns();
    }
  }

  private void writeEveryKind() {
    write(
        List.of(
            Column.number("n"),
            new Column("text", Column.Kind.TEXT),
            new Column("maybe", Column.Kind.OPTIONAL_NUMBER),
            new Column("side", Column.Kind.LABEL, List.of("angel", "devil"))),
        writer ->
            writer.add(
                List.of(
                    Ids.ofNumbers(new long[] {-4, 0, 9}),
                    Ids.ofTexts(List.of("z", "\u00e9", "A")),
                    Ids.ofNumbers(new long[] {7, -1, 2}),
                    Ids.ofNumbers(new long[] {1, 1, 1}))));
  }

  @Test
  void everyColumnHasStatistics() throws IOException {
    writeEveryKind();
    assertThat(
            chunks().stream()
                .map(
                    chunk ->
                        chunk.getStatistics().minAsString()
                            + " "
                            + chunk.getStatistics().maxAsString()
                            + " "
                            + chunk.getStatistics().getNumNulls()))
        .containsExactly("-4 9 0", "A \u00e9 0", "2 7 1", "devil devil 0");
  }

  @Test
  void parquetsReaderNoticesAFlippedBitInAnyPage() throws IOException {
    writeEveryKind();
    byte[] whole = Files.readAllBytes(directory.resolve(NAME));
    List<ColumnChunkMetaData> chunks = chunks();
    long dictionaryEnd = chunks.get(3).getFirstDataPageOffset();
    for (long end :
        LongStream.concat(
                chunks.stream().mapToLong(chunk -> chunk.getStartingPos() + chunk.getTotalSize()),
                LongStream.of(dictionaryEnd))
            .toArray()) {
      byte[] flipped = whole.clone();
      flipped[(int) end - 1] ^= 1;
      Files.write(directory.resolve(NAME), flipped);
      try (ParquetFileReader reader = open()) {
        assertThatThrownBy(reader::readNextRowGroup).hasMessageContaining("CRC");
      }
    }
  }

  /** fastparquet misreads deltas of more than 28 bits. */
  @ParameterizedTest
  @CsvSource({"28, 5, false", "29, 5, true", "28, 400, false", "29, 400, true", "62, 499, true"})
  void wideDeltasAreNotWritten(int bits, int at, boolean plain) throws IOException {
    long[] values = LongStream.range(0, 500).map(row -> row < at ? 0 : (1L << bits) - 1).toArray();
    List<Column> columns = List.of(Column.number("h0"), Column.number("grundy"));
    List<Consumer<PartWriter>> ways =
        List.of(
            writer ->
                writer.add(new long[1], 0, values.length, new Values(Goal.values(false), values)),
            writer ->
                writer.add(
                    List.of(Ids.ofNumbers(Tasks.upTo(values.length)), Ids.ofNumbers(values))));
    for (Consumer<PartWriter> way : ways) {
      assertThat(
              new RowFile(Folder.at(directory), write(columns, way), columns).page(0).columns()[1])
          .startsWith(values);
      assertThat(chunks().get(1).getEncodings().toString().contains("DELTA")).isNotEqualTo(plain);
    }
  }
}
