package dev.nimbus.engine.plain;

import dev.nimbus.core.space.Space;
import dev.nimbus.engine.Method;
import dev.nimbus.engine.Problem;
import dev.nimbus.engine.exchange.BlockExchange;
import dev.nimbus.engine.plan.Cost;
import dev.nimbus.engine.plan.Plan;
import dev.nimbus.engine.plan.Planner;
import dev.nimbus.engine.read.BlockTable;
import dev.nimbus.engine.verify.PlainCheck;
import dev.nimbus.table.format.Results;

/** The mex of the listed options. It suits any game. */
public class PlainMethod implements Method {
  public static final Method PLAIN = new PlainMethod();

  /**
   * A method that a table records, but that its game's rules do not bear out: they may not run, or
   * the table believed a declaration. Its blocks can be read, and get the plain check.
   */
  public static Method unsuited(String id) {
    return new PlainMethod() {
      @Override
      public String id() {
        return id;
      }

      @Override
      public boolean suits(Problem problem) {
        return false;
      }

      /** Every method that rests on a declaration tiles the unsorted positions. */
      @Override
      public Space space(Problem problem) {
        return problem.space().unsorted();
      }
    };
  }

  @Override
  public String id() {
    return "plain";
  }

  @Override
  public boolean suits(Problem problem) {
    return true;
  }

  @Override
  public Cost cost(Plan plan) {
    Problem problem = plan.problem();
    double cells = plan.tiling().largestBlock();
    double options = problem.guess().meanOptions();
    double each = 200 + options * (30 + 8 * problem.space().box().axes());
    double needed = Math.min((double) problem.space().size(), cells * options);
    return Cost.byPosition(plan, each, Cost.TASK_BYTES + 48 * cells + 4 * needed, 2 * cells);
  }

  @Override
  public boolean fits(Plan plan, Cost cost) {
    return cost.cells() <= Planner.MOST_HELD_CELLS && Method.super.fits(plan, cost);
  }

  @Override
  public void solve(Plan plan, long block, BlockExchange exchange, Results results) {
    PlainKernel.solve(plan, block, exchange, results);
  }

  @Override
  public void check(BlockTable table, long block, BlockExchange exchange, Results expected) {
    PlainCheck.run(table, block, expected);
  }

  @Override
  public String checkedAgainst(Problem problem) {
    return "the list of their options";
  }

  @Override
  public boolean listsOptions() {
    return true;
  }
}
