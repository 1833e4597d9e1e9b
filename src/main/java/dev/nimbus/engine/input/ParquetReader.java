package dev.nimbus.engine.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Setting;
import dev.nimbus.table.parquet.FolderInput;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.util.HadoopCodecs;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Reads the row groups that begin in one slice of a Parquet file, by Parquet's own readers. */
final class ParquetReader {
  private final Slice slice;
  private final EdgeBatches batches;
  private final Map<String, String> folderColumns;
  private final CharsetDecoder utf8 = StandardCharsets.UTF_8.newDecoder();

  ParquetReader(Slice slice, EdgeBatches batches) {
    this.slice = slice;
    this.batches = batches;
    folderColumns = folderColumns(slice.file().name());
  }

  void read() {
    PlainParquetConfiguration configuration = new PlainParquetConfiguration();
    ParquetReadOptions options =
        ParquetReadOptions.builder(configuration)
            .withCodecFactory(new ParquetCodecs(HadoopCodecs.newFactory(configuration, 0)))
            .usePageChecksumVerification()
            .build();
    EdgeFile input = slice.file();
    try (SeekableInputStream in =
            new FolderInput(input.folder(), input.name(), input.size()).newStream();
        ParquetFileReader reader = ParquetFileReader.open(new Opened(input.size(), in), options)) {
      MessageType file = reader.getFileMetaData().getSchema();
      MessageType wanted = ends(withFolderColumns(file));
      MessageType ends =
          new MessageType(
              "edge",
              wanted.getFields().stream()
                  .filter(column -> file.containsField(column.getName()))
                  .toList());
      reader.setRequestedSchema(ends);
      long row = 0;
      for (int index = 0; index < reader.getRowGroups().size(); index++) {
        BlockMetaData group = reader.getRowGroups().get(index);
        if (group.getRowCount() > 0
            && group.getStartingPos() >= slice.from()
            && group.getStartingPos() < slice.to()) {
          try (PageReadStore pages = reader.readRowGroup(index)) {
            requireLengths(group, ends, in.getPos());
            read(pages, wanted, ends, reader.getFileMetaData().getCreatedBy(), row);
          }
        }
        row += group.getRowCount();
      }
    } catch (ReadProblem | Failure | UncheckedIOException e) {
      throw e;
    } catch (RuntimeException | IOException e) {
      throw ReadProblem.malformed(
          "this Parquet file cannot be read: "
              + (ExceptionUtils.indexOfType(e, EOFException.class) < 0
                  ? Failure.from(e).getMessage()
                  : "a column runs past the length that is given for it. It is damaged, or from an early writer; pyarrow can write such a file again"));
    }
  }

  /**
   * If a column is longer than the footer says, Parquet's reader fetches the rest, and then decodes
   * zeros in its place. Only the stream's position shows that.
   */
  private static void requireLengths(BlockMetaData group, MessageType read, long position)
      throws EOFException {
    OptionalLong end =
        group.getColumns().stream()
            .filter(column -> read.containsPath(column.getPath().toArray()))
            .mapToLong(column -> column.getStartingPos() + column.getTotalSize())
            .max();
    if (position > end.orElse(position)) {
      throw new EOFException();
    }
  }

  /** A file whose one stream is at hand. */
  private record Opened(long length, SeekableInputStream stream) implements InputFile {
    @Override
    public long getLength() {
      return length;
    }

    @Override
    public SeekableInputStream newStream() {
      return stream;
    }

    @Override
    public String toString() {
      return "the file";
    }
  }

  /**
   * Spark and Hive keep the columns by which they partition in the names of folders, as {@code
   * src=7}.
   */
  static Map<String, String> folderColumns(String path) {
    Map<String, String> columns = new LinkedHashMap<>();
    Pattern.compile("([^/=]+)=([^/]*)/")
        .matcher(path)
        .results()
        .forEach(folder -> columns.put(unescaped(folder.group(1)), unescaped(folder.group(2))));
    return columns;
  }

  private static String unescaped(String name) {
    return URLDecoder.decode(
        name.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
  }

  private MessageType withFolderColumns(MessageType file) {
    Stream<Type> more =
        folderColumns.keySet().stream()
            .filter(name -> !file.containsField(name))
            .map(
                name ->
                    new PrimitiveType(
                        Type.Repetition.REQUIRED, PrimitiveType.PrimitiveTypeName.BINARY, name));
    return new MessageType(file.getName(), Stream.concat(file.getFields().stream(), more).toList());
  }

  private MessageType ends(MessageType schema) {
    List<String> names = schema.getFields().stream().map(Type::getName).toList();
    String advice =
        "its columns are %s; name the source and the target with %s"
            .formatted(ReadProblem.quote(String.join(", ", names)), Setting.COLUMNS);
    int[] columns =
        ColumnNames.find(names, slice.reading())
            .or(slice.reading()::numberedColumns)
            .filter(both -> Math.max(both[0], both[1]) < names.size())
            .orElseThrow(() -> ReadProblem.malformed(advice));
    Stream<Type> direction =
        IntStream.of(ColumnNames.direction(names, columns[0], columns[1]))
            .filter(column -> column >= 0)
            .mapToObj(schema::getType)
            .filter(type -> type.toString().matches("(required|optional) (binary|boolean) .*"));
    Stream<Type> ids = IntStream.of(columns).mapToObj(column -> checked(schema.getType(column)));
    return new MessageType("edge", Stream.concat(ids, direction).toList());
  }

  private static Type checked(Type column) {
    LogicalTypeAnnotation meaning = column.getLogicalTypeAnnotation();
    boolean holdsIds =
        column.isPrimitive()
            && !column.isRepetition(Type.Repetition.REPEATED)
            && switch (column.asPrimitiveType().getPrimitiveTypeName()) {
              case INT32, INT64 -> meaning == null || meaning instanceof IntLogicalTypeAnnotation;
              case FLOAT, DOUBLE -> true;
              case BINARY ->
                  meaning == null
                      || meaning.equals(LogicalTypeAnnotation.stringType())
                      || meaning.equals(LogicalTypeAnnotation.enumType());
              default -> false;
            };
    if (!holdsIds) {
      throw ReadProblem.malformed(
          "ids must be integers or text, but a column is " + ReadProblem.quote(column.toString()));
    }
    return column;
  }

  /** Of the wanted columns, those that are not stored have no reader. */
  private void read(
      PageReadStore pages, MessageType wanted, MessageType stored, String writer, long firstRow) {
    ColumnReadStoreImpl store =
        new ColumnReadStoreImpl(
            pages, new GroupRecordConverter(stored).getRootConverter(), stored, writer);
    List<String> names = wanted.getFields().stream().map(Type::getName).toList();
    @Nullable ColumnReader[] columns = new ColumnReader[names.size()];
    for (int at = 0; at < columns.length; at++) {
      columns[at] =
          stored.containsField(names.get(at))
              ? store.getColumnReader(wanted.getColumns().get(at))
              : null;
    }
    batches.findings.lines += pages.getRowCount();
    for (long row = 0; row < pages.getRowCount(); row++) {
      try {
        id(columns[0], names.get(0));
        id(columns[1], names.get(1));
      } catch (ReadProblem e) {
        throw e.at(firstRow + row);
      }
      batches.edge(columns.length > 2 && goesBothWays(columns[2], names.get(2)));
      batches.endLine();
    }
  }

  private void id(@Nullable ColumnReader column, String name) {
    if (column != null) {
      id(column);
      return;
    }
    String id = requireNonNull(folderColumns.get(name));
    if (id.equals("__HIVE_DEFAULT_PARTITION__")) {
      throw ReadProblem.malformed(name + " is null");
    }
    batches.id(id);
  }

  private static boolean isNull(ColumnReader column) {
    return column.getCurrentDefinitionLevel() < column.getDescriptor().getMaxDefinitionLevel();
  }

  private boolean goesBothWays(@Nullable ColumnReader column, String name) {
    if (column == null) {
      return ColumnNames.meansBothWays(name, requireNonNull(folderColumns.get(name)));
    }
    PrimitiveType type = column.getDescriptor().getPrimitiveType();
    boolean bothWays =
        !isNull(column)
            && ColumnNames.meansBothWays(
                type.getName(),
                type.getPrimitiveTypeName() == PrimitiveType.PrimitiveTypeName.BOOLEAN
                    ? String.valueOf(column.getBoolean())
                    : column.getBinary().toStringUsingUTF8());
    column.consume();
    return bothWays;
  }

  private void id(ColumnReader column) {
    PrimitiveType type = column.getDescriptor().getPrimitiveType();
    if (isNull(column)) {
      throw ReadProblem.malformed(type.getName() + " is null");
    }
    boolean unsigned =
        type.getLogicalTypeAnnotation() instanceof IntLogicalTypeAnnotation number
            && !number.isSigned();
    switch (type.getPrimitiveTypeName()) {
      case INT32 ->
          batches.id(unsigned ? Integer.toUnsignedLong(column.getInteger()) : column.getInteger());
      case INT64 -> {
        if (unsigned && column.getLong() < 0) {
          batches.id(Long.toUnsignedString(column.getLong()));
        } else {
          batches.id(column.getLong());
        }
      }
      case FLOAT -> whole(column.getFloat(), 0x1p24, type.getName());
      case DOUBLE -> whole(column.getDouble(), Numerals.INEXACT, type.getName());
      default -> text(column.getBinary().getBytesUnsafe(), type.getName());
    }
    column.consume();
  }

  /** pandas turns a column of integers into doubles once it has had a missing value. */
  private void whole(double id, double inexact, String column) {
    if (id != Math.rint(id) || Math.abs(id) >= inexact) {
      throw ReadProblem.malformed(
          "%s is %s, which is no exact integer; ids must be integers or text"
              .formatted(column, id));
    }
    batches.id((long) id);
  }

  private void text(byte[] bytes, String column) {
    try {
      if (!utf8.decode(ByteBuffer.wrap(bytes)).hasRemaining()) {
        throw ReadProblem.malformed(column + " is empty");
      }
    } catch (CharacterCodingException e) {
      throw ReadProblem.malformed(column + " is not UTF-8 text");
    }
    batches.id(bytes, 0, bytes.length);
  }
}
