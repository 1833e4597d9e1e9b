package dev.nimbus.engine.prefix;

import dev.nimbus.core.Measure;
import dev.nimbus.core.space.Partition;
import dev.nimbus.core.space.RankBands;
import dev.nimbus.engine.model.BlockExchange;
import dev.nimbus.engine.model.Cost;
import dev.nimbus.engine.model.Machine;
import dev.nimbus.engine.model.Method;
import dev.nimbus.engine.model.Plan;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.engine.model.StoredBlocks;
import dev.nimbus.engine.prefix.check.OptionSets;
import dev.nimbus.engine.prefix.solve.OutcomeBits;
import dev.nimbus.engine.prefix.solve.ValueSets;
import dev.nimbus.engine.prefix.walk.Entries;
import dev.nimbus.engine.prefix.walk.PrefixMoves;
import dev.nimbus.engine.spark.ProcessCache;
import dev.nimbus.table.format.Results;
import java.util.List;
import java.util.stream.LongStream;

/**
 * Solves a table that one process can hold by a {@link PrefixWalk}, in bands. Its tiles only divide
 * the rows between files.
 */
public record PrefixMethod(PrefixMoves moves) implements Method {
  /** A Java array of longs holds no more. */
  private static final double MOST_BYTES = 15L << 30;

  private static final double MOST_TERMS = 1 << 24;

  /** A table that takes less is left to the plain kernel, whose values a larger one can reuse. */
  private static final double START_SECONDS = 0.2;

  @Override
  public String id() {
    return "prefixes";
  }

  @Override
  public boolean isByRank() {
    return true;
  }

  @Override
  public boolean suits(Problem problem) {
    return problem.space().box().axes() >= 3
        && LongStream.of(problem.space().box().high()).sum() < Entries.LARGEST;
  }

  @Override
  public boolean replacesSmallerTables() {
    return true;
  }

  @Override
  public List<long[]> shapes(Problem problem, long blockSize) {
    PrefixLayout layout = PrefixLayout.of(problem, moves);
    return problem.space().size() > MOST_BYTES * Byte.SIZE
            || layout.entryBytes() > MOST_BYTES
            || moves.work(problem, layout.depth()).mostTerms() > MOST_TERMS
        ? List.of()
        : problem.space().shapes();
  }

  @Override
  public Partition partitionToCheck(Plan plan) {
    return new RankBands(plan.tiling());
  }

  @Override
  public long reach(Plan plan) {
    return partition(plan).waves();
  }

  /** To find the entries of a position, and then to write its rows. */
  private double solvingNanos(Problem problem) {
    PrefixLayout layout = PrefixLayout.of(problem, moves);
    PrefixMoves.Work work = moves.work(problem, layout.depth());
    double sets = 1 + problem.guess().greatestValue() / 2 / Long.SIZE;
    return layout.measures().size()
        * (3 * work.listed()
            + (problem.pOnly()
                ? 0.05 * work.read()
                : (sets > 3 ? 2.5 : 0.6) * work.read() + 3 * sets + 3));
  }

  private static double writingNanos(Problem problem) {
    return (problem.pOnly() ? problem.guess().losingShare() : 1)
        * (8 + 2 * problem.space().box().axes());
  }

  @Override
  public Cost cost(Plan plan, Machine machine) {
    Problem problem = plan.problem();
    PrefixLayout layout = PrefixLayout.of(problem, moves);
    double message = layout.entryBytes() / new RankBands(plan.tiling()).bands();
    double bytes =
        Cost.TASK_BYTES
            + layout.slotBytes()
            + Long.BYTES * moves.work(problem, layout.depth()).mostTerms()
            + (1.5 * layout.entryBytes() + 6 * message) / machine.together();
    return Cost.byPosition(plan, solvingNanos(problem) + writingNanos(problem), bytes, message);
  }

  @Override
  public double seconds(Plan plan, Cost cost, Machine machine) {
    Problem problem = plan.problem();
    double writing = Cost.NANO * writingNanos(problem);
    return START_SECONDS
        + Cost.NANO * solvingNanos(problem) * problem.space().size() / machine.together()
        + writing * ((double) problem.space().size() / machine.cores() + cost.cells() / 2)
        + partition(plan).blocks() * Cost.TASK_SECONDS;
  }

  @Override
  public boolean fits(Plan plan, Cost cost) {
    return cost.cells() <= MOST_CELLS;
  }

  @Override
  public void solve(Plan plan, long block, BlockExchange exchange, Results results) {
    table(
            plan,
            exchange,
            (entries, measure, misere, slots) ->
                measure == Measure.OUTCOME
                    ? new OutcomeBits(entries, misere, slots)
                    : new ValueSets(entries, measure, misere, slots))
        .fill(plan, exchange, results);
  }

  @Override
  public void check(
      Plan plan, long block, BlockExchange exchange, StoredBlocks stored, Results expected) {
    table(plan, exchange, OptionSets::new).fill(plan, exchange, expected);
  }

  private PrefixTable table(Plan plan, BlockExchange exchange, PrefixTable.Folds folds) {
    return ProcessCache.get(
        exchange.store(),
        PrefixTable.class,
        () -> new PrefixTable(PrefixLayout.of(plan.problem(), moves), folds));
  }

  @Override
  public boolean sharesRecurrences() {
    return true;
  }
}
