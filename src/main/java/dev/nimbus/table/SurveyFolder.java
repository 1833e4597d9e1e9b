package dev.nimbus.table;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nimbus.error.Failure;
import dev.nimbus.storage.Folder;
import dev.nimbus.storage.Tokens;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Where a survey is written. The verdicts that took long are kept as they come, for a resume. */
public record SurveyFolder(Folder folder, Topic topic) implements Serializable {
  static final String STARTED = "_survey.json";
  static final String FINISHED = "survey.json";
  private static final Set<String> TEXT_COLUMNS =
      Set.of(
          "game",
          "status",
          "theorem",
          "angel_first",
          "devil_first",
          "angel_first_method",
          "devil_first_method");
  private static final long NO_MAX = -1;
  private static final String FILE = "nimbus-00000000.parquet";
  private static final String VERDICTS = Draft.WORK + "/survey";

  /** What is surveyed. */
  public record Topic(String pattern, long max, boolean misere, boolean remoteness)
      implements Serializable {
    public String describe() {
      return pattern
          + (max == NO_MAX ? "" : " --max " + max)
          + (misere ? " --misere" : "")
          + (remoteness ? " --remoteness" : "");
    }
  }

  /**
   * How a survey came out.
   *
   * @param verdicts all of them, if it was of regions
   */
  public record Summary(
      Topic topic,
      long games,
      long proved,
      @JsonInclude(JsonInclude.Include.NON_NULL)
          @Nullable List<Map<String, @Nullable Object>> verdicts) {}

  /** For a sweep of the Angel game's regions. */
  public static SurveyFolder ofRegions(Folder folder, String sweep) {
    return new SurveyFolder(folder, new Topic(sweep, NO_MAX, false, false));
  }

  private String rows() {
    return topic.max() == NO_MAX ? "regions" : "periods";
  }

  /** The summary, if this survey is finished and is to be left alone. Refuses any conflict. */
  public Optional<Summary> finished(boolean overwrite) throws IOException {
    refuseStrangers(overwrite);
    Optional<Topic> started = started();
    if (overwrite || started.isEmpty()) {
      return Optional.empty();
    }
    if (!started.get().equals(topic)) {
      throw Failure.refused(
          "%s holds a survey of %s, not of %s; choose another folder, or replace it with --overwrite"
              .formatted(folder.path(""), started.get().describe(), topic.describe()));
    }
    boolean whole = folder.exists(rows() + "/" + FILE);
    return Json.readIfIntact(folder, FINISHED)
        .map(json -> Json.convert(json, Summary.class))
        .filter(summary -> whole && summary.topic().equals(topic));
  }

  private Optional<Topic> started() throws IOException {
    return Json.readIfIntact(folder, STARTED).map(json -> Json.convert(json, Topic.class));
  }

  private void refuseStrangers(boolean overwrite) throws IOException {
    ReservedNames.requireOutside(folder);
    if (folder.exists("")) {
      throw Failure.refused(folder.path("") + " is a file, but a survey is a folder");
    }
    boolean ours = Json.isOurs(folder, STARTED);
    for (String name : folder.list("").keySet()) {
      boolean inTheWay =
          name.equals(rows())
              ? folder.list(name).keySet().stream()
                  .anyMatch(file -> !file.equals(FILE) && !Folder.isHidden(file))
              : !ours && (name.equals(STARTED) || name.equals(FINISHED));
      if (inTheWay) {
        throw Failure.refused(
            folder.path(name)
                + " is in the survey's way and is not Nimbus's; move it, or choose another folder");
      }
      if (!ours && !overwrite && !name.startsWith(".") && !name.equals(Draft.WORK)) {
        throw Failure.refused(
            "%s is not empty (it has %s); choose another folder, or add --overwrite to put the survey beside what is there"
                .formatted(folder.path(""), name));
      }
    }
  }

  /** Returns the name of a file that every task must be able to see. */
  public String start() throws IOException {
    if (!started().equals(Optional.of(topic))) {
      folder.delete(VERDICTS);
      write(STARTED, Json.seal(Json.tree(topic)));
    }
    return STARTED;
  }

  private record Kept(Map<String, @Nullable Object> verdict) {}

  /** The verdict that an earlier run kept, or else a new one, which is kept. */
  public Map<String, @Nullable Object> keptOr(
      long game, Supplier<Map<String, @Nullable Object>> decide) throws IOException {
    Optional<ObjectNode> kept = Json.readIfIntact(folder, VERDICTS + "/" + game);
    if (kept.isPresent()) {
      return Json.fields(kept.get().path("verdict"));
    }
    Map<String, @Nullable Object> verdict = decide.get();
    write(VERDICTS + "/" + game, Json.seal(Json.tree(new Kept(verdict))));
    return verdict;
  }

  public Summary publish(List<Map<String, @Nullable Object>> verdicts) throws IOException {
    long proved =
        verdicts.stream().filter(verdict -> "proved".equals(verdict.get("status"))).count();
    Summary summary =
        new Summary(topic, verdicts.size(), proved, topic.max() == NO_MAX ? verdicts : null);
    folder.delete(FINISHED);
    write(rows() + "/" + FILE, RecordFile.encode(verdicts, TEXT_COLUMNS));
    write(FINISHED, Json.seal(Json.tree(summary)));
    folder.delete(VERDICTS);
    return summary;
  }

  private void write(String name, byte[] content) throws IOException {
    String temporary = VERDICTS + "/tmp-" + Tokens.next();
    folder.write(temporary, content);
    folder.move(temporary, name);
  }
}
