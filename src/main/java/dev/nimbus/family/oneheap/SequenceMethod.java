package dev.nimbus.family.oneheap;

import dev.nimbus.core.space.Partition;
import dev.nimbus.core.space.SingleWave;
import dev.nimbus.core.space.Space;
import dev.nimbus.engine.model.BlockExchange;
import dev.nimbus.engine.model.Cost;
import dev.nimbus.engine.model.Machine;
import dev.nimbus.engine.model.Method;
import dev.nimbus.engine.model.Plan;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.engine.model.StoredBlocks;
import dev.nimbus.engine.plain.PlainMethod;
import dev.nimbus.family.oneheap.check.SumCheck;
import dev.nimbus.family.oneheap.solve.SumKernel;
import dev.nimbus.table.format.Results;
import java.util.List;

/**
 * The values of a single heap in order, and then their XOR.
 *
 * @param isExclusive otherwise it is not chosen at all, and serves the tables that record it
 */
record SequenceMethod(boolean isExclusive) implements Method {
  /** Each block reads a whole chunk of the sequence. */
  private static final long WORTH_A_READ = 1 << 19;

  @Override
  public String id() {
    return "sequence";
  }

  @Override
  public boolean suits(Problem problem) {
    return ((OneHeapProblem) problem).isSumOfHeaps();
  }

  /**
   * One heap is cut at a power of two, so that a longer table can often keep a shorter one's
   * blocks.
   */
  @Override
  public List<long[]> shapes(Problem problem, long blockSize) {
    if (!isExclusive) {
      return List.of();
    }
    Space space = problem.space();
    ((OneHeapProblem) problem)
        .sequences()
        .forEach(spec -> spec.requireReachable(space.box().largest()));
    long whole = Long.highestOneBit(space.size());
    long side =
        blockSize > 0
            ? blockSize
            : Math.max(Math.max(whole >> 6, Math.min(whole >> 2, WORTH_A_READ)), 1 << 14);
    return space.box().axes() > 1 ? space.shapes() : List.of(new long[] {Math.min(side, 1 << 26)});
  }

  /** Without the sequence itself, whose cost cannot be told from the rules. */
  @Override
  public Cost cost(Plan plan, Machine machine) {
    return Cost.byPosition(
        plan, Cost.COPY_NANOS / (plan.problem().pOnly() ? 4 : 1), 2 * Cost.TASK_BYTES, 0);
  }

  @Override
  public boolean fits(Plan plan, Cost cost) {
    return plan.shape().length == 1 || Method.super.fits(plan, cost);
  }

  @Override
  public Partition partitionToCheck(Plan plan) {
    return new SingleWave(plan.tiling());
  }

  @Override
  public void solve(Plan plan, long block, BlockExchange exchange, Results results) {
    SumKernel.solve(plan, ((OneHeapProblem) plan.problem()).sequences(), block, exchange, results);
  }

  @Override
  public void check(
      Plan plan, long block, BlockExchange exchange, StoredBlocks stored, Results expected) {
    SumCheck.run(plan, ((OneHeapProblem) plan.problem()).sequences(), block, exchange, expected);
  }

  @Override
  public String checkedAgainst(Problem problem) {
    return problem.spec().rules() == null
        ? Method.super.checkedAgainst(problem)
        : PlainMethod.PLAIN.checkedAgainst(problem);
  }
}
