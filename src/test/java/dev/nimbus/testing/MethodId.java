package dev.nimbus.testing;

import dev.nimbus.engine.model.Method;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.engine.plan.Planner;
import dev.nimbus.engine.prefix.PrefixMethod;
import java.util.Locale;

/** The methods by the ids that tables record, and the two that go by rank. */
public enum MethodId {
  PLAIN,
  RANKS,
  RECURRENCE,
  MIRRORED,
  BANDS,
  PREFIXES,
  RAYS,
  BOXES,
  SIEVE,
  ROWS,
  UNMOVES,
  MASKS,
  SEQUENCE,
  PURSUIT;

  public static MethodId of(Method method) {
    return method.isByRank() && !(method instanceof PrefixMethod)
        ? (method.listsOptions() ? RANKS : BANDS)
        : valueOf(method.id().toUpperCase(Locale.ROOT));
  }

  /** The method of this id that the problem's family offers. */
  public Method in(Problem problem) {
    return Planner.methods(problem).stream()
        .filter(method -> of(method) == this)
        .findFirst()
        .orElseThrow();
  }
}
