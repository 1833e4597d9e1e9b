package dev.nimbus.verify;

import dev.nimbus.exchange.Mailbox;
import dev.nimbus.plan.Outcomes;
import dev.nimbus.plan.Plan;
import dev.nimbus.space.Results;
import dev.nimbus.table.Table;
import dev.nimbus.table.Totals;

/**
 * Checks every position of one block. The earlier waves must have passed, so that the first
 * difference is a wrong row and not the echo of one.
 */
public final class BlockCheck {
  private BlockCheck() {}

  /** Returns the totals of the block's rows, or fails naming a position. */
  public static Totals run(Table table, long block, Mailbox mailbox) {
    Plan plan = table.plan();
    Comparison comparison = new Comparison(table, block);
    Results expected =
        plan.problem().isDuel() ? new Outcomes(plan, comparison) : plan.restrict(comparison);
    switch (plan.methodToCheck()) {
      case SEQUENCE -> SumCheck.run(plan, block, mailbox, expected);
      case SIEVE -> new RowCheck(plan, block, mailbox).run(expected);
      case RAYS, BOXES -> new LineCheck(plan, block, mailbox).run(expected);
      case MASKS -> new MaskCheck(plan, block, mailbox).run(expected);
      case PURSUIT -> new PursuitCheck(plan, block, mailbox).run((Outcomes) expected);
      case UNMOVES -> new UnmoveCheck(plan, block, mailbox).run(expected);
      case PLAIN -> new PlainCheck(table, block).run(expected);
    }
    if (expected instanceof Outcomes rows) {
      rows.flush();
    }
    return comparison.finish();
  }
}
