package dev.nimbus.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;

/** What a command line did. */
public record Run(int status, String out, String err) {
  public JsonNode json() throws IOException {
    assertThat(out.lines()).as(err).hasSize(1);
    return new ObjectMapper().readTree(out);
  }

  /** Requires a failure with this status, told in one line that has all these words. */
  public void failed(int expected, String... words) {
    assertThat(status).as(err).isEqualTo(expected);
    assertThat(out).isEmpty();
    assertThat(err.lines().filter(line -> !isProgress(line) && !line.contains("waiting up to")))
        .singleElement()
        .asString()
        .startsWith("nimbus: ")
        .contains(words);
  }

  /** Whether a stage is shown depends on how long it happens to take. */
  public static boolean isProgress(String line) {
    return line.matches(".* [\\d? ]+% \\[.*");
  }

  public Run succeeded() {
    assertThat(status).as(err).isZero();
    return this;
  }
}
