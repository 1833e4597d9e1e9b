package dev.nimbus.engine.model;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Goal;
import dev.nimbus.core.OptionVisitor;
import dev.nimbus.core.Setting;
import dev.nimbus.core.space.Numbering;
import dev.nimbus.core.space.Space;
import dev.nimbus.game.Game;
import dev.nimbus.table.format.Column;
import dev.nimbus.table.format.Part;
import dev.nimbus.table.format.Results;
import dev.nimbus.table.format.Schema;
import dev.nimbus.table.format.TableSpec;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A game, its space, and what a table of it is to hold. As it stands here, any impartial game is
 * solved from its list of options; a family extends it with what it knows better.
 */
public class Problem implements Serializable {

  private final Game game;
  private final Space space;
  private final TableSpec spec;
  private Provenance provenance = Provenance.BUILT_IN;

  private @Nullable Timing timing;
  private @Nullable KnownValues known;

  /** The spec must be canonical. */
  public Problem(Game game, Space space, TableSpec spec) {
    this.game = game;
    this.space = space;
    this.spec = spec;
  }

  public Game game() {
    return game;
  }

  public Space space() {
    return space;
  }

  public TableSpec spec() {
    return spec;
  }

  public Provenance provenance() {
    return provenance;
  }

  /** Says where its rules come from, unless they are built in. */
  public void setProvenance(Provenance source) {
    provenance = source;
  }

  /** What its kernels and checks find for each position. */
  public Goal goal() {
    return spec.goal();
  }

  public boolean misere() {
    return goal().misere();
  }

  public boolean remoteness() {
    return goal().remoteness();
  }

  public boolean pOnly() {
    return goal().pOnly();
  }

  /** Refuses settings that contradict each other, or the game. */
  public void validate() {
    requireWhole(game, goal());
    if (pOnly() && game.splits() && !schema().has(Part.SEQUENCE)) {
      throw Failure.refused(
          "%s does not work with %s, whose moves split: a sum is judged by the values of its parts"
              .formatted(Setting.P_ONLY, game.spec()));
    }
    goal().requireConsistent();
  }

  /** Refuses what does not add over sums, if the game has sums. */
  public static void requireWhole(Game game, Goal goal) {
    if (game.splits() && (goal.misere() || !goal.columns().isEmpty())) {
      String column = goal.misere() ? "misere" : goal.columns().get(0).label();
      throw Failure.refused(
          "%s does not work with %s, whose moves can split a heap: %s over a sum of heaps"
              .formatted(
                  Setting.option(column),
                  game.spec(),
                  goal.misere() ? "misere values do not add" : column + " does not add"));
    }
  }

  /** The family's own ways to solve it. The planner adds those that list the options. */
  public List<Method> methods() {
    return List.of();
  }

  /** What its rules cost. That is measured once, and then travels to the tasks. */
  public Timing timing(Function<Problem, Timing> measure) {
    if (timing == null) {
      timing = measure.apply(this);
    }
    return timing;
  }

  /**
   * A copy of the rules for one thread. It is quick, and leaves naming a mistake to {@link #game}.
   */
  public Game unguarded() {
    return provenance.unguarded(game);
  }

  /**
   * Whether every move that stays in the space, does not ascend and changes anything lowers the
   * rank.
   */
  public boolean descendsByOrder() {
    return provenance.hasUsualRank(game)
        && space.numbering().filter(all -> all.drift() != Numbering.Drift.UNKNOWN).isPresent();
  }

  /**
   * Whether its tiles can be solved in arrays with no look at an option's rank. Rules that are
   * built in need no proof that they descend, so an order by rank within each tile will do for
   * those.
   */
  public boolean isSweptInArrays() {
    return descendsByOrder() || (spec.rules() == null && space.numbering().isPresent());
  }

  /** Those of a finished table with smaller bounds, if there is one. */
  public Optional<KnownValues> known() {
    return Optional.ofNullable(known);
  }

  /** The same game within the bounds of another spec, if it has bounds. */
  public Problem withSpec(TableSpec other) {
    return this;
  }

  public void extend(KnownValues smaller) {
    known = smaller;
  }

  public Guess guess() {
    return Guess.of(space);
  }

  /**
   * For a rule file: the lines whose options are listed one by one, each with how many a position
   * has on average, or NaN if that is not known.
   *
   * @param all whether the method lists every option
   */
  public Optional<SortedMap<Integer, Double>> listedLines(boolean all) {
    return Optional.empty();
  }

  public double tableBytes() {
    return space.count().doubleValue() * guess().bytesAPosition(spec);
  }

  /** How a user makes the job smaller. */
  public String advice() {
    return "choose a smaller board";
  }

  /** Shows a fold the win that a position has apart from its options, if it has one. */
  public void addOutrightWin(long[] position, OptionVisitor fold) {
    int plies = pliesToWinOutright(position);
    if (plies != OptionVisitor.NO_OUTRIGHT_WIN) {
      fold.winsOutright(plies);
    }
  }

  /** As {@link OptionVisitor#winsOutright} takes them, or {@link OptionVisitor#NO_OUTRIGHT_WIN}. */
  public int pliesToWinOutright(long[] position) {
    return OptionVisitor.NO_OUTRIGHT_WIN;
  }

  /** If the sides have names: the one to move, and then the other. */
  public List<String> sides(long[] position) {
    return List.of();
  }

  /** Of the table's folders. Where some reachable positions have no value, all are listed apart. */
  public final Schema schema() {
    boolean hasGaps = spec.from() != null && (pOnly() || spec.goal().winner() != null);
    return hasGaps ? valueSchema().withValues(Part.VERTICES, List.of()) : valueSchema();
  }

  protected Schema valueSchema() {
    Schema losses =
        Schema.of(space.columns().stream().map(Column::number).toList())
            .withValues(Part.P_POSITIONS, List.of());

    return pOnly()
        ? losses
        : losses.withValues(Part.VALUES, goal().names().stream().map(Column::number).toList());
  }

  /** The folder that says the most of each position. */
  public Part mainPart() {
    return pOnly() ? Part.P_POSITIONS : Part.VALUES;
  }

  /** Whether a value says no more than 0 for a loss of the side to move, and 1 for a win. */
  public boolean hasOutcomesOnly() {
    return pOnly();
  }

  /** The value that the first value column of a row stands for, given its last position column. */
  public long valueOf(long stored, long last) {
    return stored;
  }

  /** The value of a position that has no row, or -1 if every position must have one. */
  public long valueOfAbsent(long[] position) {
    return pOnly() ? 1 : -1;
  }

  /** Runs a kernel or a check, and turns its values into the rows of the {@link #schema}. */
  public void toRows(Consumer<Results> source, Results rows) {
    source.accept(rows);
  }

  /** The same, in a small space that is likely to hold all that play reaches from its start. */
  public Optional<Problem> enclosing() {
    return Optional.of(this);
  }

  /** Rules that reach the same positions with fewer moves, if it knows any. */
  public Optional<Game> generators() {
    return Optional.empty();
  }

  /** How many positions play is sure to reach from the start of its spec. */
  public double leastReachable() {
    return 1;
  }
}
