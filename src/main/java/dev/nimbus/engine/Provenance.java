package dev.nimbus.engine;

import dev.nimbus.core.Progress;
import dev.nimbus.engine.plan.Plan;
import dev.nimbus.table.format.StoredRules;
import java.io.Serializable;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where the rules of a game come from, and so how far they can be believed. */
public interface Provenance extends Serializable {
  Provenance BUILT_IN = new Provenance() {};

  /** What a table must record of the rules beside their spec. */
  default @Nullable StoredRules stored() {
    return null;
  }

  /** Why the moves cannot be listed, if they cannot. */
  default Optional<String> obstacle() {
    return Optional.empty();
  }

  /** Looks for mistakes in the rules, before a folder is touched. */
  default void screen(Problem problem, Progress progress) {}

  /** Checks in full whatever the plan's table takes on trust. */
  default void audit(Plan plan, Tasks tasks) {}
}
