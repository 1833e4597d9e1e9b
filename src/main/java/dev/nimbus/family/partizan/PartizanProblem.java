package dev.nimbus.family.partizan;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Goal;
import dev.nimbus.core.Setting;
import dev.nimbus.engine.model.Method;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.family.partizan.rules.AngelRules;
import dev.nimbus.family.partizan.rules.PartizanGame;
import dev.nimbus.family.partizan.space.SidedSpace;
import dev.nimbus.family.partizan.winners.WinnerRows;
import dev.nimbus.table.format.Column;
import dev.nimbus.table.format.Part;
import dev.nimbus.table.format.Results;
import dev.nimbus.table.format.Schema;
import dev.nimbus.table.format.TableSpec;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A table of winners and plies. A position ends with the side to move, which makes the game an
 * impartial one, whose outcome and remoteness these are.
 */
public final class PartizanProblem extends Problem {
  private static final double ROW_BYTES = 0.5;

  private final PartizanGame game;
  private final Goal goal;
  private final @Nullable String winner;

  PartizanProblem(PartizanGame game, TableSpec spec) {
    super(
        game,
        new SidedSpace(game.board(), game.sides(), game.opener()),
        spec.withGoal(spec.goal().withRemoteness(false)));
    this.game = game;
    winner = spec.goal().winner();
    goal = spec.goal().withRemoteness(true);
    goal.requireCommon(game.spec());
  }

  @Override
  public void validate() {
    String sides = String.join(" or ", game.sides());
    requireNormal(game.spec(), misere());
    if (pOnly()) {
      throw Failure.refused(
          "%s is for impartial games; for a smaller table of %s, give %s %s"
              .formatted(Setting.P_ONLY, game.spec(), Setting.WINNER, sides));
    }
    if (winner != null && !game.sides().contains(winner)) {
      throw Failure.refused("%s must be %s, not '%s'".formatted(Setting.WINNER, sides, winner));
    }
  }

  public static void requireNormal(String game, boolean misere) {
    if (misere) {
      throw Failure.refused(
          "%s is for impartial games, and the rules of %s say who wins"
              .formatted(Setting.MISERE, game));
    }
  }

  @Override
  public Goal goal() {
    return goal;
  }

  /** The share of the positions that have a row. On a small board the devil seldom wins. */
  double keptShare() {
    return game instanceof AngelRules angel && !WinnerRows.keepsWinsOf(this, AngelRules.ANGEL)
        ? Math.min(0.4, 0.05 * angel.bites())
        : 1;
  }

  @Override
  public List<Method> methods() {
    return List.of(new AngelMethod());
  }

  @Override
  public double tableBytes() {
    return space().size() * keptShare() * ROW_BYTES;
  }

  @Override
  public String advice() {
    return game instanceof AngelRules
        ? "choose a smaller board, give %s devil, or see 'nimbus trap'".formatted(Setting.WINNER)
        : super.advice();
  }

  @Override
  public int pliesToWinOutright(long[] position) {
    return game.pliesToWinOutright(position);
  }

  @Override
  public List<String> sides(long[] position) {
    int mover = (int) position[position.length - 1];
    return List.of(game.sides().get(mover), game.sides().get(1 - mover));
  }

  @Override
  protected Schema valueSchema() {
    Schema values =
        Schema.of(
                space().columns().stream()
                    .map(name -> name.equals(SidedSpace.TO_MOVE) ? side(name) : Column.number(name))
                    .toList())
            .withValues(Part.VALUES, List.of(side("winner"), Column.number("plies")));
    return winner == null ? values.withValues(Part.P_POSITIONS, List.of()) : values;
  }

  private Column side(String name) {
    return new Column(name, Column.Kind.LABEL, game.sides());
  }

  @Override
  public boolean hasOutcomesOnly() {
    return true;
  }

  @Override
  public long valueOf(long winningSide, long mover) {
    return winningSide == mover ? 1 : 0;
  }

  @Override
  public long valueOfAbsent(long[] position) {
    return winner == null
        ? -1
        : WinnerRows.keepsWinsOf(this, (int) position[position.length - 1]) ? 0 : 1;
  }

  @Override
  public void toRows(Consumer<Results> source, Results rows) {
    WinnerRows winners = new WinnerRows(this, rows);
    source.accept(winners);
    winners.finish();
  }
}
