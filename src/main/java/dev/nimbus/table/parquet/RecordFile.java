package dev.nimbus.table.parquet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nimbus.table.format.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.DelegatingPositionOutputStream;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Types;

/** A small Parquet file of nullable text and integer columns, by Parquet's own writer. */
public final class RecordFile implements OutputFile {
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

  private RecordFile() {}

  /** The columns are the components of the record. */
  public static byte[] encode(List<? extends Record> rows) throws IOException {
    Types.MessageTypeBuilder columns = Types.buildMessage();
    Iterator<String> names = Json.tree(rows.get(0)).fieldNames();
    for (RecordComponent component : rows.get(0).getClass().getRecordComponents()) {
      if (component.getType() == String.class) {
        columns
            .optional(PrimitiveTypeName.BINARY)
            .as(LogicalTypeAnnotation.stringType())
            .named(names.next());
      } else {
        columns.optional(PrimitiveTypeName.INT64).named(names.next());
      }
    }
    MessageType schema = columns.named("nimbus");
    RecordFile file = new RecordFile();
    try (ParquetWriter<Group> writer =
        ExampleParquetWriter.builder(file)
            .withConf(new PlainParquetConfiguration())
            .withType(schema)
            .build()) {
      for (Record row : rows) {
        Group group = new SimpleGroup(schema);
        for (Map.Entry<String, JsonNode> cell : Json.tree(row).properties()) {
          if (cell.getValue().isNumber()) {
            group.add(cell.getKey(), cell.getValue().asLong());
          } else if (cell.getValue().isTextual()) {
            group.add(cell.getKey(), cell.getValue().asText());
          }
        }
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
