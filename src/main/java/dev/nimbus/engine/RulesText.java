package dev.nimbus.engine;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Specs;
import dev.nimbus.core.storage.Folder;
import dev.nimbus.core.storage.Text;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * A user's file of rules, as tables record it.
 *
 * @param name with no folder
 * @param text with line feeds alone, and no byte order mark
 */
public record RulesText(String name, String text) {
  public static final String PREFIX = "rules:";

  /** The whole text goes into the manifest. */
  private static final int MOST_BYTES = 1 << 20;

  public static RulesText read(Folder file) {
    String path = file.path("");
    if (!file.exists("")) {
      throw Failure.refused("there is no file of rules at " + path);
    }
    if (!path.matches("(?is).*\\.(game|java)") || file.size("") > MOST_BYTES) {
      throw Failure.refused(path + " is not a .game or .java file of at most 1 MiB");
    }
    try (InputStream in = Text.narrow(file.open("", 0))) {
      String text = Text.decode(in.readAllBytes()).replaceAll("\r\n?", "\n");
      return new RulesText(path.replaceFirst("(?s).*/", ""), text);
    } catch (CharacterCodingException e) {
      throw Failure.refused(path + " is not text").because(e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The text that a table or a certificate holds for the game of this spec. */
  public static RulesText recorded(String spec, String source, String sha256) {
    if (!spec.startsWith(PREFIX) || !DigestUtils.sha256Hex(source).equals(sha256)) {
      throw Failure.damaged("the stored source is not that of the game " + spec);
    }
    int end = spec.length() - Specs.parameters(spec).length();
    return new RulesText(spec.substring(PREFIX.length(), end), source);
  }

  public String sha256() {
    return DigestUtils.sha256Hex(text);
  }
}
