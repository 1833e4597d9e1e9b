package dev.nimbus.cli;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nimbus.error.Words;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One answer, in the two forms in which it can be printed. */
final class Report {
  private static final ObjectMapper MAPPER = new ObjectMapper();

  private final List<String> lines;
  private final Map<String, @Nullable Object> data = new LinkedHashMap<>();

  Report(String title) {
    this(List.of(title));
  }

  Report(List<String> lines) {
    this.lines = new ArrayList<>(lines);
  }

  /** Adds to the JSON alone. */
  Report data(String key, @Nullable Object value) {
    data.put(key, value);
    return this;
  }

  /** Adds to the start of the JSON. */
  Report leading(String key, String value) {
    Map<String, @Nullable Object> others = new LinkedHashMap<>(data);
    data.clear();
    data.put(key, value);
    data.putAll(others);
    return this;
  }

  /** Adds to the text alone. */
  Report line(String label, String value) {
    lines.add("  %-14s %s".formatted(label, value));
    return this;
  }

  /** Adds a count to both. */
  Report count(String key, String label, Number value) {
    return data(key, value).line(label, "%,d".formatted(value));
  }

  String text() {
    return lines.stream().map(Words::printable).collect(joining(System.lineSeparator()));
  }

  String json() {
    try {
      return Words.printable(MAPPER.writeValueAsString(data));
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
