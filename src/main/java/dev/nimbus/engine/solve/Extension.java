package dev.nimbus.engine.solve;

import dev.nimbus.core.Progress;
import dev.nimbus.core.Values;
import dev.nimbus.core.space.Space;
import dev.nimbus.engine.model.KnownValues;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.engine.plain.SmallerTable;
import dev.nimbus.engine.read.BlockTable;
import dev.nimbus.table.commit.TableDestination;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/** The finished table with smaller bounds that a job extends. */
public record Extension(BlockTable smaller) implements KnownValues {
  /**
   * Lets the kernels read the smaller table in the folder, unless its values rest on a doubtful
   * declaration.
   */
  public static void offer(Problem problem, TableDestination destination, Progress progress) {
    destination
        .beginning()
        .map(old -> new BlockTable(problem.withSpec(old.spec()), destination.folder(), old))
        .filter(smaller -> smaller.plan().method().suits(smaller.problem()))
        .ifPresent(
            smaller -> {
              problem.extend(new Extension(smaller));
              progress.note(
                  "reusing the %,d positions of %s"
                      .formatted(
                          SmallerTable.positions(problem), smaller.problem().spec().describe()));
            });
  }

  @Override
  public Space space() {
    return smaller.problem().space();
  }

  @Override
  public Values find(LongArrayList positions) {
    return smaller.values().of(positions);
  }
}
