package dev.nimbus.cli;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nimbus.core.Words;
import dev.nimbus.table.format.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One answer, in the two forms in which it can be printed. */
final class Report {
  private final List<String> lines;
  private ObjectNode data = JsonNodeFactory.instance.objectNode();

  Report(String title) {
    this(List.of(title));
  }

  Report(List<String> lines) {
    this.lines = new ArrayList<>(lines);
  }

  /** Adds to the JSON alone. */
  Report data(String key, @Nullable Object value) {
    data.set(key, Json.node(value));
    return this;
  }

  /** Adds every component of a record to the JSON. */
  Report data(Record fields) {
    data.setAll(Json.tree(fields));
    return this;
  }

  /** Adds to the start of the JSON. */
  Report leading(String key, String value) {
    data = data.objectNode().put(key, value).setAll(data);
    return this;
  }

  /** Its JSON, as a part of another answer. */
  ObjectNode fields() {
    return data;
  }

  /** Its JSON, as that of one member of a series. */
  ObjectNode member(Map<String, Long> parameters) {
    return data("parameters", parameters).data;
  }

  /** Adds to the text alone. */
  Report line(String label, String value) {
    lines.add("  %-14s %s".formatted(label, value));
    return this;
  }

  /** The same, with a format. */
  @SuppressWarnings("AnnotateFormatMethod")
  Report line(String label, String format, @Nullable Object... values) {
    return line(label, format.formatted(values));
  }

  /** Adds a count to both. */
  Report count(String key, String label, Number value) {
    return data(key, value).line(label, "%,d", value);
  }

  /** Whether an answer says that a table, a formula or a claim is wrong. */
  static boolean refutes(JsonNode answer) {
    return !answer.path("valid").asBoolean(true) || answer.hasNonNull("counterexample");
  }

  boolean refutes() {
    return refutes(data);
  }

  String text() {
    return lines.stream().map(Words::printable).collect(joining(System.lineSeparator()));
  }

  String json() {
    return Words.printable(data.toString());
  }
}
