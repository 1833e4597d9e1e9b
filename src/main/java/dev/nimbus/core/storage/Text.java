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
import org.apache.commons.io.input.ReaderInputStream;

/**
 * Turns users' bytes into text: UTF-8, UTF-16 or UTF-32, with any mark, or Windows-1252. No library
 * chooses the charset: ICU4J's detector misreads short texts, and that of commons-io knows only
 * marks.
 */
public final class Text {
  public static final Charset WINDOWS = Charset.forName("windows-1252");

  private Text() {}

  /**
   * UTF-16 or UTF-32, by a byte order mark or the zeros beside a first character that is ASCII, and
   * otherwise UTF-8. It waits for no byte beyond a first line, which may be all that a pipe has.
   */
  public static Charset charset(InputStream in) throws IOException {
    String first = HexFormat.of().formatHex(in.readNBytes(2));
    if (first.matches("fffe|..00")) {
      first += HexFormat.of().formatHex(in.readNBytes(2));
    }
    if (first.matches("(fffe|(?!00)..00).*")) {
      return Charset.forName(first.matches(".{4}0000") ? "UTF-32LE" : "UTF-16LE");
    }
    boolean wide = first.matches("0000(?!0000)....");
    return Charset.forName(wide ? "UTF-32BE" : first.matches("feff|00..") ? "UTF-16BE" : "UTF-8");
  }

  /** The same text in bytes for {@link #decode}, in which those below 128 are ASCII. */
  public static InputStream narrow(InputStream in) throws IOException {
    InputStream buffered = new BufferedInputStream(in);
    buffered.mark(Integer.BYTES);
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
