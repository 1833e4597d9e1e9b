package dev.nimbus.core.storage;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.apache.commons.io.input.ReaderInputStream;

/**
 * Turns users' bytes into text: UTF-8, UTF-16 or UTF-32, with any mark, or Windows-1252. No library
 * chooses the charset: ICU4J's detector misreads short texts, and that of commons-io knows only
 * marks.
 */
public final class Text {
  public static final Charset WINDOWS = Charset.forName("windows-1252");

  private static final int LOOK_AHEAD = 1 << 16;

  private static final Pattern FAILED_CELL =
      Pattern.compile("\\s*#(N/A\\b|[\u00a1\u00bf]?\\p{Lu}[\\p{Lu}/0_]*+([!?]|[,;\\t]\\S))");

  private Text() {}

  /**
   * Whether a line begins with a spreadsheet's error, such as #N/A or #WERT!, and so is no comment.
   */
  public static boolean beginsWithFailedCell(String line) {
    return FAILED_CELL.matcher(line).lookingAt();
  }

  /**
   * UTF-16 or UTF-32, by a byte order mark or a zero among the first bytes, and otherwise UTF-8. It
   * waits for no byte beyond a first line, which may be all that a pipe has.
   */
  public static Charset charset(InputStream in) throws IOException {
    String first = next(in);
    if (first.matches("fffe|..00")) {
      first += next(in);
    }
    if (first.matches("(?!0000)....0000|0000(?!0000)....")) {
      return Charset.forName(first.startsWith("0000") ? "UTF-32BE" : "UTF-32LE");
    }
    if (!first.matches("fffe.*|feff|(?!00)..00.*|00..")) {
      return StandardCharsets.UTF_8;
    }
    Charset guess =
        first.matches("feff|00..") ? StandardCharsets.UTF_16BE : StandardCharsets.UTF_16LE;
    return first.matches("fffe.*|feff")
        ? guess
        : byLineFeed(first.substring(first.length() - 4), in, guess);
  }

  /** With no mark, only a line feed tells the order: the zero of U+4E00 is on the other side. */
  private static Charset byLineFeed(String last, InputStream in, Charset guess) throws IOException {
    String unit = last;
    for (int read = 0; read < LOOK_AHEAD && !unit.matches("0a00|000a|"); read += 2) {
      unit = next(in);
    }
    return switch (unit) {
      case "0a00" -> StandardCharsets.UTF_16LE;
      case "000a" -> StandardCharsets.UTF_16BE;
      default -> guess;
    };
  }

  private static String next(InputStream in) throws IOException {
    return HexFormat.of().formatHex(in.readNBytes(2));
  }

  /** The same text in bytes for {@link #decode}, in which those below 128 are ASCII. */
  public static InputStream narrow(InputStream in) throws IOException {
    InputStream buffered = new BufferedInputStream(in);
    buffered.mark(LOOK_AHEAD + Integer.BYTES);
    Charset charset = charset(buffered);
    buffered.reset();
    return charset.equals(StandardCharsets.UTF_8) ? buffered : toUtf8(buffered, charset);
  }

  /** Reading it fails at bytes that the charset does not have. */
  public static InputStream toUtf8(InputStream in, Charset charset) throws IOException {
    return ReaderInputStream.builder()
        .setReader(new InputStreamReader(in, charset.newDecoder()))
        .setCharset(StandardCharsets.UTF_8)
        .get();
  }

  /** As UTF-8, without its mark, if it is valid, and otherwise as Windows-1252. */
  public static String decode(byte[] bytes) {
    try {
      String text = StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      return text.startsWith("\uFEFF") ? text.substring(1) : text;
    } catch (CharacterCodingException e) {
      return new String(bytes, WINDOWS);
    }
  }
}
