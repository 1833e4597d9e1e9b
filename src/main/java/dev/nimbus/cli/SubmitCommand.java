package dev.nimbus.cli;

import dev.nimbus.api.command.Session;
import dev.nimbus.core.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Unmatched;

/** {@code nimbus submit}. */
@Command(
    name = "submit",
    description = "Run a command on a cluster, through your spark-submit.",
    customSynopsis = "nimbus submit [OPTIONS] [spark-submit options] -- COMMAND...",
    footer = {
      "  nimbus submit --master spark://head:7077 -- @jobs/wythoff.args",
      "  nimbus submit --master yarn --deploy-mode cluster -- solve wythoff \\",
      "      --max 262143 --out hdfs:///tables/w --report hdfs:///tables/w.json"
    })
final class SubmitCommand extends Subcommand {
  private static final Pattern SAFE_IN_A_SHELL = Pattern.compile("[\\w@%+=:,./-]+");

  @Unmatched private List<String> unmatched = new ArrayList<>();

  @Option(
      names = "--dry-run",
      description = "Print the spark-submit command instead of running it.")
  private boolean dryRun;

  @Option(
      names = "--profile",
      paramLabel = "NAME",
      description =
          "Settings from conf/: local, standalone, yarn or kubernetes. Default: the one that suits --master.")
  private @Nullable String profile;

  @Override
  public void run() {
    List<String> all = spec.root().commandLine().getParseResult().originalArgs();
    int dashes = all.indexOf("--");
    if (dashes < 0 || dashes == all.size() - 1) {
      throw Failure.refused(
          "submit needs -- and then a command, as in: nimbus submit --master URL -- solve ...");
    }
    List<String> typed = all.subList(dashes + 1, all.size());
    // Job files travel as arguments, so the driver needs no copy of them.
    List<String> command = nimbus.jobFiles.expand(typed);
    CommandLine.ParseResult parsed = Main.check(command);
    Submission submission =
        new Submission(unmatched.subList(0, unmatched.size() - typed.size()), profile, command);
    if (dryRun) {
      List<String> words = submission.words(Submission.findSparkSubmit().orElse("spark-submit"));
      nimbus.print(
          new Report(words.stream().map(SubmitCommand::quoted).collect(Collectors.joining(" ")))
              .data("command", words));
      return;
    }
    String sparkSubmit =
        Submission.findSparkSubmit()
            .orElseThrow(
                () ->
                    Failure.refused(
                        "spark-submit was not found; set SPARK_HOME, or put it on the PATH"));
    ProcessBuilder process = new ProcessBuilder(submission.words(sparkSubmit)).inheritIO();
    Optional<ReportFile> file = Optional.empty();
    if (submission.driverIsRemote()
        && parsed.hasSubcommand()
        && parsed.subcommand().commandSpec().userObject() instanceof SparkCommand remote) {
      remote.nimbus = nimbus;
      file = remote.beginReport(Session.local());
    }
    if (submission.driverIsRemote() && file.isEmpty()) {
      nimbus.note(
          "in cluster deploy mode the answer stays in the driver's log; --report brings it back");
    }
    int status = run(process);
    nimbus.status = file.map(answer -> answer.relay(nimbus, status)).orElse(status);
  }

  private static int run(ProcessBuilder builder) {
    builder.environment().put(Submission.SUBMITTED, "true");
    Process process = Uncheck.get(builder::start);
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
    return Submission.status(process.onExit().join().exitValue());
  }

  private static String quoted(String word) {
    return SAFE_IN_A_SHELL.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
