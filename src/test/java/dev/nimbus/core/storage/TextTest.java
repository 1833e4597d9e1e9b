package dev.nimbus.core.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextTest {
  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE", "windows-1252"})
  void aCharsetIsFoundWithOrWithoutItsMark(String charset) throws IOException {
    for (String mark : new String[] {"", charset.startsWith("UTF") ? "\ufeff" : ""}) {
      InputStream in = new ByteArrayInputStream((mark + "Zo\u00eb").getBytes(charset));
      assertThat(Text.decode(Text.narrow(in).readAllBytes())).isEqualTo("Zo\u00eb");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16LE", "UTF-16BE"})
  void aFirstCharacterThatEndsInAZeroByteDoesNotSwapTheOrder(String charset) throws IOException {
    for (String text : new String[] {"\u4e00 b\n", "\u0100\r\nb\r\n", "\u4e00\n"}) {
      InputStream in = new ByteArrayInputStream(text.getBytes(charset));
      assertThat(Text.decode(Text.narrow(in).readAllBytes())).isEqualTo(text);
    }
  }

  /** A detector that goes by statistics takes these for other charsets. */
  @ParameterizedTest
  @ValueSource(strings = {"UTF-16LE", "UTF-16BE", "windows-1252"})
  void aShortTextWithNoMarkIsNotMisread(String charset) throws IOException {
    for (String text : new String[] {"1\n", "a b\n", "Zo\u00eb b\n"}) {
      InputStream in = new ByteArrayInputStream(text.getBytes(charset));
      assertThat(Text.decode(Text.narrow(in).readAllBytes())).isEqualTo(text);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-32BE"})
  @Timeout(10)
  void aShortLineOnAnOpenPipeIsReadAtOnce(String charset) throws IOException {
    try (PipedOutputStream out = new PipedOutputStream()) {
      InputStream pipe = new PipedInputStream(out);
      out.write("3\n".getBytes(charset));
      InputStream in = Text.narrow(pipe);
      assertThat(new int[] {in.read(), in.read()}).containsExactly('3', '\n');
    }
  }
}
