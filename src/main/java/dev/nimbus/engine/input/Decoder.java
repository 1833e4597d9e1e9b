package dev.nimbus.engine.input;

import dev.nimbus.core.Setting;
import dev.nimbus.core.storage.Text;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;

/**
 * Turns a line into UTF-8: as it is if it is valid, and otherwise from Windows-1252. A file that
 * needs both is refused in the end, as two ids could then be taken for one.
 */
final class Decoder {

  private final boolean strict;
  private final Findings findings;
  private final CharsetDecoder utf8 = StandardCharsets.UTF_8.newDecoder();
  private CharBuffer chars = CharBuffer.allocate(0);

  byte[] bytes = new byte[0];
  int from;
  int to;

  Decoder(ReadOptions reading, Findings findings) {
    this.findings = findings;
    strict = !reading.encoding().isEmpty();
  }

  void decode(Lines lines) {
    bytes = lines.buffer;
    from = lines.from;
    to = lines.to;
    int signs = 0;
    for (int at = from; at < to; at++) {
      signs |= bytes[at] | (bytes[at] - 1);
    }
    if (signs < 0) {
      decodeUnusual(lines.offset());
    }
  }

  private void decodeUnusual(long offset) {
    for (int at = from; at < to; at++) {
      if (bytes[at] == 0) {
        throw ReadProblem.malformed(
            "a zero byte: this is not text, or it needs " + Setting.ENCODING);
      }
    }
    chars = chars.capacity() < to - from ? CharBuffer.allocate(to - from) : chars.clear();
    if (!utf8.reset().decode(ByteBuffer.wrap(bytes, from, to - from), chars, true).isError()) {
      findings.hasUnicode = true;
      // Files that were joined keep their byte order marks.
      from += chars.get(0) == '\uFEFF' ? 3 : 0;
      return;
    }
    String line = new String(bytes, from, to - from, Text.WINDOWS);
    if (strict || line.indexOf('\uFFFD') >= 0) {
      throw ReadProblem.malformed(
          "the line is not UTF-8; name the file's charset with " + Setting.ENCODING);
    }
    findings.firstWindows = findings.firstWindows < 0 ? offset : findings.firstWindows;
    bytes = line.getBytes(StandardCharsets.UTF_8);
    from = 0;
    to = bytes.length;
  }

  boolean isComment() {
    int at = from;
    while (at < to && (bytes[at] == ' ' || bytes[at] == '\t')) {
      at++;
    }
    return at < to
        && (bytes[at] == '%' || (bytes[at] == '#' && !Text.beginsWithFailedCell(text())));
  }

  String text() {
    return new String(bytes, from, to - from, StandardCharsets.UTF_8);
  }
}
