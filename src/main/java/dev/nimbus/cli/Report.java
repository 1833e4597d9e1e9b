package dev.nimbus.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One answer, in the two forms in which it can be printed. */
final class Report {
  private static final ObjectMapper MAPPER = new ObjectMapper();

  private final StringBuilder text;
  private final Map<String, @Nullable Object> data = new LinkedHashMap<>();

  Report(String title) {
    text = new StringBuilder(title);
  }

  /** Adds to the JSON alone. */
  Report data(String key, @Nullable Object value) {
    data.put(key, value);
    return this;
  }

  /** Adds to the text alone. */
  Report line(String label, String value) {
    text.append("%n  %-14s %s".formatted(label, value));
    return this;
  }

  /** Adds a count to both. */
  Report count(String key, String label, Number value) {
    return data(key, value).line(label, "%,d".formatted(value));
  }

  String text() {
    return text.toString();
  }

  String json() {
    try {
      return MAPPER.writeValueAsString(data);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
