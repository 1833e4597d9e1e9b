package dev.nimbus.table;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.DelegatingPositionOutputStream;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.jspecify.annotations.Nullable;

/** A small Parquet file of nullable text and integer columns, by Parquet's own writer. */
final class RecordFile implements OutputFile {
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

  private RecordFile() {}

  /** The columns are the keys of the first row. */
  static byte[] encode(List<Map<String, @Nullable Object>> rows, Set<String> textColumns)
      throws IOException {
    MessageType schema =
        MessageTypeParser.parseMessageType(
            rows.get(0).keySet().stream()
                .map(
                    name ->
                        textColumns.contains(name)
                            ? "binary " + name + " (STRING)"
                            : "int64 " + name)
                .collect(Collectors.joining("; optional ", "message nimbus { optional ", "; }")));
    RecordFile file = new RecordFile();
    try (ParquetWriter<Group> writer =
        ExampleParquetWriter.builder(file)
            .withConf(new PlainParquetConfiguration())
            .withType(schema)
            .build()) {
      for (Map<String, @Nullable Object> row : rows) {
        Group group = new SimpleGroup(schema);
        row.forEach(
            (name, value) -> {
              if (value instanceof Number number) {
                group.add(name, number.longValue());
              } else if (value != null) {
                group.add(name, value.toString());
              }
            });
        writer.write(group);
      }
    }
    return file.bytes.toByteArray();
  }

  @Override
  public PositionOutputStream create(long blockSizeHint) {
    return new DelegatingPositionOutputStream(bytes) {
      @Override
      public long getPos() {
        return bytes.size();
      }
    };
  }

  @Override
  public PositionOutputStream createOrOverwrite(long blockSizeHint) {
    return create(blockSizeHint);
  }

  @Override
  public boolean supportsBlockSize() {
    return false;
  }

  @Override
  public long defaultBlockSize() {
    return 0;
  }
}
