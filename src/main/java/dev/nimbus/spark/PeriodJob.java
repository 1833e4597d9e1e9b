package dev.nimbus.spark;

import dev.nimbus.error.Failure;
import dev.nimbus.exchange.Tape;
import dev.nimbus.period.Question;
import dev.nimbus.period.Search;
import dev.nimbus.period.Verdict;
import dev.nimbus.plan.Method;
import dev.nimbus.plan.Plan;
import dev.nimbus.plan.Series;
import dev.nimbus.storage.Folder;
import dev.nimbus.table.Destination;
import dev.nimbus.table.Draft;
import dev.nimbus.table.Extension;
import dev.nimbus.table.Lease;
import dev.nimbus.table.Recipe;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Decides a period, and keeps the values in a one-heap table. */
public record PeriodJob(SolveJob solver, Function<Recipe, Plan> planner) {
  /**
   * Starts from what the folder holds of the same sequence, and makes its table as long as it
   * takes.
   *
   * @param wanted the table that {@code solve} would write for the largest heap that may be needed
   */
  public Verdict run(Destination wanted, Question question, long knownSize) throws IOException {
    Destination destination = wanted.atLeastAsLongAsItHolds();
    Folder folder = destination.folder();
    Plan plan = planner.apply(destination.recipe());
    if (plan.method() != Method.SEQUENCE) {
      throw Failure.refused(
          "--out cannot keep the sequence of "
              + plan.problem().game().spec()
              + "; solve writes its table");
    }
    destination.finished();
    try (Lease lease = Lease.take(folder, solver.leaseTerm(), solver.progress()::note)) {
      Optional<Extension> extension = destination.extension(plan);
      Draft draft = destination.draft(plan);
      List<Series> all = plan.problem().series();
      DraftTapes tapes = solver.tapes(draft, plan, extension, lease);
      Search search = tapes.search(all.get(all.size() - 1), knownSize);
      Verdict verdict = search.decide(question);
      Tape tape = search.tape();
      tapes.save(tape);
      if (extension.isPresent() && extension.get().old().problem().space().size() == tape.size()) {
        draft.abandon();
      } else {
        Plan fresh = planner.apply(destination.recipe().withMax(tape.size() - 1));
        Plan whole = extension.map(old -> old.inOldBlocks(fresh)).orElse(fresh);
        solver.solve(draft.revise(whole), whole, extension, lease);
      }
      return verdict;
    }
  }
}
