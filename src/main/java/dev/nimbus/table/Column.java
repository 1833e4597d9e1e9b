package dev.nimbus.table;

import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.Type;

/** A column of a table's Parquet files. */
public record Column(String name, Kind kind) {
  /** What it holds. */
  public enum Kind {
    NUMBER,
    /** In memory, -1 stands for null. */
    OPTIONAL_NUMBER,
    TEXT
  }

  static Column number(String name) {
    return new Column(name, Kind.NUMBER);
  }

  static Column of(SchemaElement element) {
    boolean optional = element.getRepetition_type() == FieldRepetitionType.OPTIONAL;
    return new Column(
        element.getName(),
        element.getType() == Type.BYTE_ARRAY
            ? Kind.TEXT
            : optional ? Kind.OPTIONAL_NUMBER : Kind.NUMBER);
  }

  SchemaElement element() {
    SchemaElement element =
        new SchemaElement(name)
            .setType(type())
            .setRepetition_type(
                kind == Kind.OPTIONAL_NUMBER
                    ? FieldRepetitionType.OPTIONAL
                    : FieldRepetitionType.REQUIRED);
    return kind == Kind.TEXT
        ? element
            .setConverted_type(ConvertedType.UTF8)
            .setLogicalType(LogicalType.STRING(new StringType()))
        : element;
  }

  Type type() {
    return kind == Kind.TEXT ? Type.BYTE_ARRAY : Type.INT64;
  }

  Encoding encoding() {
    return kind == Kind.NUMBER ? Encoding.DELTA_BINARY_PACKED : Encoding.PLAIN;
  }
}
