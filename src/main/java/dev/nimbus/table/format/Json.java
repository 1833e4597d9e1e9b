package dev.nimbus.table.format;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nimbus.core.Failure;
import dev.nimbus.core.storage.Checksums;
import dev.nimbus.core.storage.Durability;
import dev.nimbus.core.storage.Folder;
import dev.nimbus.core.storage.Tokens;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** The JSON files of a table. Each says what it is, and ends with a checksum of the rest. */
public final class Json {
  private static final String VERSION = "format_version";

  private static final String FORMAT = "nimbus";
  private static final String CHECKSUM = "checksum";

  private static final ObjectMapper MAPPER =
      new ObjectMapper()
          .setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private Json() {}

  /** Its keys are the names of its components, in snake case. */
  public static ObjectNode tree(Record value) {
    return MAPPER.valueToTree(value);
  }

  /** Those that {@link #tree} gives a record of this type. */
  public static List<String> keys(Class<? extends Record> type) {
    return Stream.of(type.getRecordComponents())
        .map(each -> PropertyNamingStrategies.SnakeCaseStrategy.INSTANCE.translate(each.getName()))
        .toList();
  }

  public static JsonNode node(@Nullable Object value) {
    return MAPPER.valueToTree(value);
  }

  public static <T> T convert(JsonNode json, Class<T> type) {
    return MAPPER.convertValue(json, type);
  }

  /** Fails, as damage, on what is not such a record. */
  public static <T> T parse(String text, Class<T> type) {
    try {
      return Optional.ofNullable(MAPPER.readValue(text, type)).orElseThrow(IOException::new);
    } catch (IOException e) {
      throw Failure.damaged("its JSON is damaged").because(e);
    }
  }

  /** Writes a file whole, by way of one in {@code scratch}. */
  public static void write(
      Folder folder, String name, String scratch, Durability durability, ObjectNode content) {
    folder.writeWhole(
        name,
        scratch + "/tmp-" + Tokens.next(),
        durability,
        out -> out.write(seal(content)),
        () -> true);
  }

  static byte[] seal(ObjectNode content) {
    ObjectNode json =
        MAPPER
            .createObjectNode()
            .put("format", FORMAT)
            .put(VERSION, Release.FORMAT_VERSION)
            .put("written_by", "Nimbus " + Release.VERSION);
    json.setAll(content);
    json.put(CHECKSUM, checksum(json));
    return (json.toPrettyString() + "\n").getBytes(StandardCharsets.UTF_8);
  }

  /** Of the compact form, so that an editor's line ends and indents do no harm. */
  private static String checksum(ObjectNode json) {
    return Checksums.of(Uncheck.apply(MAPPER::writeValueAsBytes, json));
  }

  static ObjectNode read(Folder folder, String name) {
    String path = folder.path(name);
    if (!(parse(folder, name) instanceof ObjectNode json)
        || !json.path("format").asText().equals(FORMAT)) {
      throw Failure.damaged(path + " is damaged, or Nimbus did not write it");
    }
    String stated = json.path(CHECKSUM).asText();
    boolean intact = checksum(json.without(CHECKSUM)).equals(stated);
    int version = json.path(VERSION).asInt();
    if (version > Release.FORMAT_VERSION) {
      String newer =
          "has format version %d, but Nimbus %s reads versions up to %d"
              .formatted(version, Release.VERSION, Release.FORMAT_VERSION);
      throw intact
          ? Failure.refused(path + " " + newer + "; use a newer Nimbus")
          : Failure.damaged(path + " does not match its checksum, and " + newer);
    }
    if (!intact) {
      throw Failure.damaged(path + " is damaged: it does not match its checksum");
    }
    return json;
  }

  public static Optional<ObjectNode> readIfIntact(Folder folder, String name) {
    return readIfIntact(folder, name, json -> json);
  }

  /** Nothing, also if the reader finds what the file says damaged. */
  public static <T> Optional<T> readIfIntact(
      Folder folder, String name, Function<ObjectNode, T> reader) {
    try {
      return folder.exists(name) ? Optional.of(reader.apply(read(folder, name))) : Optional.empty();
    } catch (Failure failure) {
      if (failure.kind() != Failure.Kind.DAMAGED) {
        throw failure;
      }
      return Optional.empty();
    }
  }

  /** Whether a file says that Nimbus wrote it, intact or not. */
  public static boolean isOurs(Folder folder, String name) {
    return folder.exists(name) && parse(folder, name).path("format").asText().equals(FORMAT);
  }

  /** Whether a file is as a power cut leaves one: empty, or all zeros. */
  public static boolean isLost(Folder folder, String name) {
    if (!folder.exists(name)) {
      return false;
    }
    try (InputStream in = new BufferedInputStream(folder.open(name, 0))) {
      int next = 0;
      while (next == 0) {
        next = in.read();
      }
      return next < 0;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static JsonNode parse(Folder folder, String name) {
    byte[] bytes = folder.read(name);
    try {
      return MAPPER.readTree(bytes);
    } catch (IOException notJson) {
      return MAPPER.missingNode();
    }
  }
}
