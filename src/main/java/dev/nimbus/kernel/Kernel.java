package dev.nimbus.kernel;

import dev.nimbus.exchange.Mailbox;
import dev.nimbus.plan.Plan;
import dev.nimbus.space.Results;

/** Solves one block, once all earlier waves are done. */
public interface Kernel {
  void solve();

  /** The kernel of the plan's method, which will give the block's rows to {@code results}. */
  static Kernel of(Plan plan, long block, Mailbox mailbox, Results results) {
    Results kept = plan.restrict(results);
    return switch (plan.method()) {
      case SIEVE -> new SieveKernel(plan, block, mailbox, kept);
      case RAYS -> new LineKernel(plan, block, mailbox, kept, RayValues::new);
      case BOXES -> new LineKernel(plan, block, mailbox, kept, BoxValues::new);
      case PLAIN -> new PlainKernel(plan, block, mailbox, kept);
    };
  }
}
