package dev.nimbus.engine.model;

import dev.nimbus.core.simd.Loops;
import dev.nimbus.core.space.Partition;
import dev.nimbus.core.space.Tiling;
import dev.nimbus.table.format.Job;
import dev.nimbus.table.format.Results;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/**
 * A problem and the way to solve it.
 *
 * @param shape the sides of a block
 */
public record Plan(Problem problem, Method method, long[] shape) implements Serializable {
  public Tiling tiling() {
    return method.space(problem).tiling(shape);
  }

  public Partition partition() {
    return method.partition(this);
  }

  public Cost cost(Machine machine) {
    return method.cost(this, machine);
  }

  /**
   * Gives the rows of one block, once its inputs are done: to a receiver for each that it fills.
   */
  public void solve(long block, BlockExchange exchange, List<? extends Results> rows) {
    fill(block, rows, results -> method.solve(this, block, exchange, results));
  }

  /** Runs a kernel or a check for a block, whose image, if it fills one, gets the same rows. */
  public void fill(long block, List<? extends Results> rows, Consumer<Results> source) {
    Loops.expect(method.work(problem));
    if (rows.size() > 1 && method.sortsIntoBlocks()) {
      problem.toRows(source, new BlockSorter(tiling(), partition().filledWith(block), rows));
    } else if (rows.size() == 1 || problem.spec().sorted()) {
      // The image of a sorted position is not sorted.
      problem.toRows(source, rows.get(0));
    } else {
      MirrorImage image = new MirrorImage(tiling().tile(block), problem.goal(), rows.get(0));
      problem.toRows(source, image);
      image.copyTo(rows.get(1));
    }
  }

  /** A new run of it. */
  public Job job() {
    return job(partition());
  }

  /** The same, for a job that takes the tiles in an order of its own. */
  public Job job(Partition order) {
    List<Long> sides = LongStream.of(shape).boxed().toList();
    return Job.of(
        problem.spec(),
        problem.space().count(),
        new Job.Layout(
            method.id(), method.isByRank(), sides, order.blocks(), order.waves(), null, null));
  }
}
