package dev.nimbus.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nimbus.error.Failure;
import dev.nimbus.storage.Folder;
import java.io.IOException;
import java.nio.charset.StandardCharsets;

/** The file of {@code --report}: a command's JSON answer, or its error and exit status. */
record ReportFile(Folder file) {
  private static final String ERROR = "error";
  private static final String EXIT_STATUS = "exit_status";

  /** Finds a bad place early, and keeps an old answer from passing for the new one. */
  void begin() {
    fail(Failure.failed("the job has not reported an answer; see the driver's log"));
  }

  void fail(Failure failure) {
    save(
        new Report("")
            .data(ERROR, failure.getMessage())
            .data(EXIT_STATUS, failure.kind().exitStatus()));
  }

  void save(Report answer) {
    try {
      file.write("", (answer.json() + "\n").getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw Failure.refused(
              "cannot write the report " + file.path("") + ": " + Failure.from(e).getMessage())
          .because(e);
    }
  }

  /** Prints what a remote driver left here, and returns the status that it would have given. */
  int relay(Nimbus nimbus, int submitStatus) throws IOException {
    JsonNode answer = new ObjectMapper().readTree(file.read(""));
    if (answer.has(ERROR)) {
      nimbus.note(answer.path(ERROR).asText());
      return answer.path(EXIT_STATUS).asInt();
    }
    nimbus.out.println(answer);
    boolean wrong = !answer.path("valid").asBoolean(true) || answer.hasNonNull("counterexample");
    return wrong ? Failure.Kind.DAMAGED.exitStatus() : submitStatus;
  }
}
