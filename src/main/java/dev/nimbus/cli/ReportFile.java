package dev.nimbus.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nimbus.error.Failure;
import dev.nimbus.error.Words;
import dev.nimbus.storage.Folder;
import dev.nimbus.table.ReservedNames;
import java.io.IOException;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** The file of {@code --report}: a command's JSON answers, or its error and exit status. */
record ReportFile(OutputFile file, String subject) {
  private static final String SUBJECT = "report_of";
  private static final String ERROR = "error";
  private static final String EXIT_STATUS = "exit_status";

  /** Finds a bad place early, and keeps an old answer from passing for the new one. */
  static ReportFile begin(String location, Invocation invocation) throws IOException {
    String subject = invocation.subject();
    String opening =
        StringUtils.chop(new Report("").data(SUBJECT, subject).json()).replaceAll("\\P{ASCII}", "");
    OutputFile file = invocation.output(location, head -> head.startsWith(opening));
    for (String option : List.of("--out", "--certificate")) {
      Folder other = invocation.place(option).orElse(null);
      if (other != null
          && (file.location().holds(other) || ReservedNames.isPartOf(other, file.location()))) {
        throw Failure.refused(
            "%s is in the way of %s; choose another file for the report"
                .formatted(file.path(), option));
      }
    }
    ReportFile report = new ReportFile(file, subject);
    if (!file.isStream()) {
      report.fail(Failure.failed("the job has not reported an answer; see the driver's log"));
    }
    return report;
  }

  void fail(Failure failure) {
    save(
        List.of(
            new Report("")
                .data(ERROR, failure.getMessage())
                .data(EXIT_STATUS, failure.kind().exitStatus())));
  }

  void save(List<Report> answers) {
    try {
      file.write(
          out -> {
            for (Report answer : answers) {
              out.write((answer.leading(SUBJECT, subject).json() + "\n").getBytes(UTF_8));
            }
          });
    } catch (IOException e) {
      throw Failure.refused(
              "cannot write the report " + file.path() + ": " + Failure.from(e).getMessage())
          .because(e);
    }
  }

  /** Prints what a remote driver left here, and returns the status that it would have given. */
  int relay(Nimbus nimbus, int submitStatus) throws IOException {
    int status = submitStatus;
    for (String line : new String(file.location().read(""), UTF_8).lines().toList()) {
      JsonNode answer = new ObjectMapper().readTree(line);
      if (answer.has(ERROR)) {
        nimbus.note(answer.path(ERROR).asText());
        return answer.path(EXIT_STATUS).asInt();
      }
      nimbus.out.println(Words.printable(answer.toString()));
      if (!answer.path("valid").asBoolean(true) || answer.hasNonNull("counterexample")) {
        status = Failure.Kind.DAMAGED.exitStatus();
      }
    }
    return status;
  }
}
