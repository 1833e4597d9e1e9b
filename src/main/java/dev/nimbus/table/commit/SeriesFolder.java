package dev.nimbus.table.commit;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.nimbus.core.Failure;
import dev.nimbus.core.Setting;
import dev.nimbus.core.Specs;
import dev.nimbus.core.storage.Durability;
import dev.nimbus.core.storage.Folder;
import dev.nimbus.table.format.Job;
import dev.nimbus.table.format.Json;
import dev.nimbus.table.format.Manifest;
import dev.nimbus.table.format.TableSpec;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.collections4.ListUtils;
import org.jspecify.annotations.Nullable;

/**
 * A folder with a table for each member of a series, in folders such as {@code s=1/t=2}, whose
 * names readers of Parquet take for columns. Each table is committed and resumed by itself.
 */
public record SeriesFolder(Folder folder) {
  static final String FILE = "_family.json";

  /**
   * What the folder is for. The components are stored keys.
   *
   * @param pattern the spec with its places for parameters, and the options
   * @param rules the hash of a user's rules, if all members have the same
   * @param members all that have been asked for here, whether they are finished or not
   * @param replaced the members of an earlier series whose tables are still here
   * @param games by the path of each member, the {@link #gameOf} its table; release 0.2.0 has none
   */
  public record Series(
      String pattern,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String rules,
      List<Map<String, Long>> members,
      List<Map<String, Long>> replaced,
      @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, String> games) {
    /** Whether a member's folder still has a table of an earlier series. */
    public boolean isStale(Map<String, Long> member) {
      return replaced.stream().anyMatch(old -> path(old).equals(path(member)));
    }

    /** Whether it is recorded that a member has another game than this table's. */
    public boolean disowns(Map<String, Long> member, TableSpec table) {
      return !games.getOrDefault(path(member), gameOf(table)).equals(gameOf(table));
    }

    private List<String> names() {
      return List.copyOf(members.get(0).keySet());
    }

    private boolean isTypedAs(Series other) {
      return Specs.tidy(pattern).equals(Specs.tidy(other.pattern)) && names().equals(other.names());
    }

    private boolean continues(Series old) {
      return isTypedAs(old) && (rules == null || rules.equals(old.rules));
    }

    private boolean agreesWith(Series old) {
      return games.entrySet().stream()
          .allMatch(
              game ->
                  old.games.getOrDefault(game.getKey(), game.getValue()).equals(game.getValue()));
    }

    private Series with(
        Stream<Map<String, Long>> newMembers,
        Stream<Map<String, Long>> newReplaced,
        Map<String, String> newGames) {
      List<Map<String, Long>> all = newMembers.distinct().toList();
      Map<String, String> kept = new TreeMap<>(newGames);
      kept.keySet().retainAll(all.stream().map(SeriesFolder::path).collect(Collectors.toSet()));
      return new Series(pattern, rules, all, newReplaced.distinct().toList(), kept);
    }
  }

  /** The folder of a member's table, within this one. */
  public static String path(Map<String, Long> member) {
    return member.entrySet().stream().map(Object::toString).collect(joining("/"));
  }

  /** A hash of what a table is of, but for its bounds, which a later run may raise. */
  public static String gameOf(TableSpec spec) {
    String rules = spec.rules() == null ? "" : spec.rules().sha256();
    return DigestUtils.sha256Hex(spec.withBounds(spec.heaps(), List.of()).describe() + rules)
        .substring(0, 16);
  }

  public Optional<Series> read() {
    return Json.readIfIntact(folder, FILE)
        .map(json -> requireNames(Json.convert(json, Series.class)));
  }

  /** The names of parameters become those of folders. */
  private Series requireNames(Series series) {
    for (Map<String, Long> member : ListUtils.union(series.members, series.replaced)) {
      if (!path(member).matches("\\w+=-?[0-9]+(/\\w+=-?[0-9]+)*")) {
        throw Failure.damaged(
            "%s is damaged: '%s' is no member of a family"
                .formatted(folder.path(FILE), path(member)));
      }
    }
    return series;
  }

  /** The folder of a member's table. */
  public Folder of(Map<String, Long> member) {
    return folder.below(path(member));
  }

  /**
   * Refuses a folder that is for something else.
   *
   * @param obstacleToReuse why no earlier table may be used, if none may
   */
  public void require(Series series, boolean overwrite, @Nullable String obstacleToReuse) {
    FolderKind.SERIES.require(folder, List.of(), overwrite);
    Series old = read().orElse(null);
    Stream.concat(Stream.of(series), Stream.ofNullable(old))
        .flatMap(each -> Stream.concat(each.members.stream(), each.replaced.stream()))
        .forEach(member -> folder.requireNoLink(path(member)));
    if (old == null
        || overwrite
        || (series.continues(old) && series.agreesWith(old) && obstacleToReuse == null)) {
      return;
    }
    String difference =
        !old.isTypedAs(series)
            ? "not %s in %s".formatted(series.pattern, String.join(",", series.names()))
            : obstacleToReuse == null ? "whose rules have changed since" : "but " + obstacleToReuse;
    throw Failure.refused(
        "%s holds the family %s in %s, %s; choose another folder, or replace it with %s"
            .formatted(
                folder.path(""),
                old.pattern,
                String.join(",", old.names()),
                difference,
                Setting.OVERWRITE));
  }

  /**
   * Records these members, beside those of the same series or in place of any others, and returns
   * the record.
   */
  public Series begin(Series series, boolean reuses) {
    Series old = read().orElse(null);
    if (old == null) {
      return write(series);
    }
    if (reuses && series.continues(old)) {
      Map<String, String> games = new HashMap<>(old.games);
      games.putAll(series.games);
      return write(
          series.with(
              Stream.concat(old.members.stream(), series.members.stream()),
              old.replaced.stream(),
              games));
    }
    Stream<Map<String, Long>> own =
        old.members.stream().filter(member -> !holdsAnother(old, member));
    return write(
        series.with(
            series.members.stream(), Stream.concat(own, old.replaced.stream()), series.games));
  }

  /** Whether a member's folder has a table, finished or not, that is not that member's. */
  public boolean holdsAnother(Series series, Map<String, Long> member) {
    Folder table = of(member);
    return Json.readIfIntact(table, Manifest.FILE, Job::fromJson)
        .or(() -> Json.readIfIntact(table, Job.FILE, Job::fromJson))
        .filter(job -> series.disowns(member, job.spec()))
        .isPresent();
  }

  /** Records that a member's table now belongs to this series. */
  public Series afterSolving(Series series, Map<String, Long> member) {
    return series.isStale(member)
        ? write(
            series.with(
                series.members.stream(),
                series.replaced.stream().filter(old -> !path(old).equals(path(member))),
                series.games))
        : series;
  }

  /** Removes the table of a member of an earlier series, and nothing that Nimbus did not write. */
  public void remove(Map<String, Long> member, Duration leaseTerm, Consumer<String> notes) {
    Folder table = of(member);
    if (FolderKind.TABLE.marks(table)) {
      try (Lease lease = Lease.take(table, leaseTerm, notes)) {
        lease.check();
        Publication.removeTable(table);
      }
    }
    for (String left = path(member); !left.isEmpty(); left = left.replaceFirst("/?[^/]*$", "")) {
      folder.deleteIfEmpty(left);
    }
  }

  /** Forgets the earlier series, and the members that an earlier run did not finish. */
  public void finish(Series series) {
    write(
        series.with(
            series.members.stream()
                .filter(
                    member -> of(member).exists(Manifest.FILE) && !holdsAnother(series, member)),
            Stream.empty(),
            series.games));
  }

  /** Makes this the folder's record. */
  public Series write(Series series) {
    Json.write(folder, FILE, Job.WORK, Durability.NOW, Json.tree(series));
    return series;
  }
}
