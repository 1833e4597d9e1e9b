package dev.nimbus.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nimbus.api.command.Outputs;
import dev.nimbus.core.Failure;
import dev.nimbus.core.Setting;
import dev.nimbus.core.Words;
import dev.nimbus.core.storage.Folder;
import dev.nimbus.table.commit.OutputFile;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.StringUtils;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The file of {@code --report}: a command's JSON answers, or its error and exit status. */
record ReportFile(OutputFile file, String subject) {
  private static final String SUBJECT = "report_of";
  private static final String ERROR = "error";
  private static final String EXIT_STATUS = "exit_status";
  private static final String NO_ANSWER =
      "the job has not reported an answer; see the driver's log";

  /** Finds a bad place early, and keeps an old answer from passing for the new one. */
  static ReportFile begin(String location, CommandSpec command, Outputs outputs) {
    String subject = command.name() + " " + outputs.canonicalSubject();
    String opening =
        StringUtils.chop(new Report("").data(SUBJECT, subject).json()).replaceAll("\\P{ASCII}", "");
    OutputFile file = outputs.file(location, head -> head.startsWith(opening));
    for (Setting setting : List.of(Setting.OUT, Setting.CERTIFICATE)) {
      OptionSpec option = command.findOption(setting.toString());
      if (option != null && option.getValue() instanceof String place && !place.isEmpty()) {
        outputs.requireClearOf(file, setting, place);
      }
    }
    ReportFile report = new ReportFile(file, subject);
    if (report.holdsReport()) {
      report.fail(Failure.failed(NO_ANSWER));
    } else if (!file.isStream()) {
      report.attempt(file::tryFolder);
    }
    return report;
  }

  private boolean holdsReport() {
    return isReport(file.location());
  }

  private static boolean isReport(Folder file) {
    return file.size("") > 0 && OutputFile.head(file).startsWith("{\"" + SUBJECT + "\":");
  }

  /**
   * Only an answer replaces a file that is no report, which a failed command may not have got to
   * reading.
   */
  void fail(Failure failure) {
    if (!file.isInput() && (file.location().size("") <= 0 || holdsReport())) {
      save(
          List.of(
              new Report("")
                  .data(ERROR, failure.getMessage())
                  .data(EXIT_STATUS, failure.kind().exitStatus())));
    }
  }

  void save(List<Report> answers) {
    attempt(
        () -> file.write(answers.stream().map(answer -> answer.leading(SUBJECT, subject).json())));
  }

  private void attempt(Runnable writing) {
    try {
      writing.run();
    } catch (UncheckedIOException e) {
      throw Failure.refused("cannot write the report " + file.path(), e);
    }
  }

  /** Prints what a remote driver left here, and returns the status that it would have given. */
  static int relay(Folder report, NimbusCommand nimbus, int submitStatus) {
    if (!isReport(report)) {
      nimbus.note(NO_ANSWER);
      return Failure.Kind.FAILED.exitStatus();
    }
    int status = submitStatus;
    for (String line : new String(report.read(""), UTF_8).lines().toList()) {
      JsonNode answer = Uncheck.get(() -> new ObjectMapper().readTree(line));
      if (answer.has(ERROR)) {
        nimbus.note(answer.path(ERROR).asText());
        return answer.path(EXIT_STATUS).asInt();
      }
      nimbus.out.println(Words.printable(answer.toString()));
      if (Report.refutes(answer)) {
        status = Failure.Kind.DAMAGED.exitStatus();
      }
    }
    return status;
  }
}
