package dev.nimbus.kernel;

import dev.nimbus.exchange.Mailbox;
import dev.nimbus.plan.Plan;
import dev.nimbus.space.Results;

/** Solves one block, once all earlier waves are done. */
public interface Kernel {
  void solve(Results results);

  /** Solves a block by the plan's method. */
  static void solve(Plan plan, long block, Mailbox mailbox, Results results) {
    Kernel kernel =
        switch (plan.method()) {
          case SIEVE -> new SieveKernel(plan, block, mailbox);
          case RAYS -> new LineKernel(plan, block, mailbox, RayValues::new);
          case BOXES -> new LineKernel(plan, block, mailbox, BoxValues::new);
          case PLAIN -> new PlainKernel(plan, block, mailbox);
        };
    kernel.solve(plan.restrict(results));
  }
}
