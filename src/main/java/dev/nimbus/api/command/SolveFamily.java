package dev.nimbus.api.command;

import dev.nimbus.analysis.parameters.ParameterGrid;
import dev.nimbus.analysis.parameters.Template;
import dev.nimbus.core.Specs;
import dev.nimbus.engine.Catalogue;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.table.commit.FamilyFolder;
import dev.nimbus.table.format.Column;
import dev.nimbus.table.format.StoredRules;
import dev.nimbus.table.format.TableSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a table for each member of a family, or finds it finished, in one Spark application.
 *
 * @param template whose game and start have places for the parameters
 * @param ranges as in {@code s=1..3}
 */
public record SolveFamily(Solve template, List<String> ranges) {
  private static final int MOST_MEMBERS = 10_000;

  /** One table of the family. */
  public record Member(Map<String, Long> parameters, Solve.Result result) {}

  /** The family as it would be typed, its folder, and its tables. */
  public record Result(String pattern, String path, List<Member> members) {}

  public Result run(Session session, String directory) {
    ParameterGrid grid = ParameterGrid.parse(ranges, MOST_MEMBERS);
    TableSpec spec = template.spec();
    List<String> start = Stream.ofNullable(spec.from()).toList();
    Template game =
        Template.ofGame(spec.game(), session.catalogue().isBuiltIn(spec.game()), grid, start);
    new Template(game.text() + " " + String.join("", start)).using(grid);
    String rules = screen(session, game, grid);
    TableSpec named = spec.withGame(Specs.withoutFolders(game.text()), null);
    String pattern = named.withBounds(spec.heaps(), List.of()).describe();
    FamilyFolder folder = new FamilyFolder(session.folder(directory));
    FamilyFolder.Family family =
        folder.begin(
            new FamilyFolder.Family(pattern, rules, grid.members(), List.of()),
            template.overwrite());
    // A replacement that is under way goes on from where it was.
    boolean replacesAll = template.overwrite() && family.replaced().isEmpty();
    List<Member> members = new ArrayList<>();
    for (Map<String, Long> member : grid.members()) {
      session
          .cluster()
          .progress()
          .note(
              "%s, member %,d of %,d"
                  .formatted(ParameterGrid.describe(member), members.size() + 1, grid.size()));
      Solve request = template.of(specOf(game, member), replacesAll || family.isStale(member));
      members.add(
          new Member(
              member,
              ParameterGrid.at(
                  member,
                  () -> request.run(session, folder.folder().uri(FamilyFolder.path(member))))));
      family = folder.afterSolving(family, member);
    }
    folder.finish(family);
    return new Result(named.describe() + grid.describe(), folder.folder().path(""), members);
  }

  private TableSpec specOf(Template game, Map<String, Long> member) {
    String from = template.spec().from();
    return template
        .spec()
        .withGame(game.at(member), null)
        .withFrom(from == null ? null : new Template(from).at(member));
  }

  /**
   * Finds a mistake in any member before the first is solved, and returns the hash of a user's
   * rules.
   */
  private @Nullable String screen(Session session, Template game, ParameterGrid grid) {
    if (Specs.path("graph", game.text()).isPresent()) {
      return null;
    }
    Catalogue catalogue = session.catalogue();
    StoredRules rules = null;
    for (Map<String, Long> member : grid.members()) {
      Problem problem =
          ParameterGrid.at(
              member,
              () -> catalogue.problem(catalogue.game(game.at(member)), specOf(game, member)));
      grid.requireApartFrom(
          problem.schema().parts().values().stream()
              .flatMap(List::stream)
              .map(Column::name)
              .toList());
      rules = problem.spec().rules();
    }
    return rules == null ? null : rules.sha256();
  }
}
