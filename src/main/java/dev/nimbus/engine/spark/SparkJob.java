package dev.nimbus.engine.spark;

import dev.nimbus.core.Cancellation;
import dev.nimbus.core.Cores;
import dev.nimbus.core.Failure;
import dev.nimbus.engine.model.Tasks.Task;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.jspecify.annotations.Nullable;
import scala.Function2;
import scala.reflect.ClassTag$;
import scala.runtime.AbstractFunction2;
import scala.runtime.BoxedUnit;

/**
 * Runs tasks as one job. It stands apart so that a program which starts no Spark needs none of
 * Scala's classes.
 */
final class SparkJob {
  private SparkJob() {}

  static <R> List<R> run(SparkContext spark, RDD<Long> items, Task<R> task, Consumer<R> done) {
    Map<Integer, Batch<R>> batches = new TreeMap<>();
    Function2<Object, Batch<R>, BoxedUnit> collect =
        (index, batch) -> {
          batches.put((Integer) index, batch);
          batch.results().forEach(done);
          return BoxedUnit.UNIT;
        };
    spark.runJob(items, new Runner<>(task), collect, ClassTag$.MODULE$.apply(Batch.class));
    List<R> results = new ArrayList<>();
    for (Batch<R> batch : batches.values()) {
      if (batch.failure() != null) {
        throw batch.failure();
      }
      results.addAll(batch.results());
    }
    return results;
  }

  private record Batch<R>(List<R> results, @Nullable Failure failure) implements Serializable {}

  /**
   * Returns what a retry cannot mend as a result, so that Spark neither retries it nor exits. It is
   * no lambda, or Spark would parse the bytecode around it for every job.
   */
  private static final class Runner<R>
      extends AbstractFunction2<TaskContext, scala.collection.Iterator<Long>, Batch<R>>
      implements Serializable {
    private final Task<R> task;

    Runner(Task<R> task) {
      this.task = task;
    }

    @Override
    public Batch<R> apply(TaskContext context, scala.collection.Iterator<Long> items) {
      List<R> results = new ArrayList<>();
      try {
        while (items.hasNext()) {
          long item = items.next();
          results.add(
              Cancellation.watch(
                  context::isInterrupted,
                  () -> {
                    Cancellation.check();
                    return Cores.grant(TaskProcess::coresHere, () -> task.run(item));
                  }));
        }
        return new Batch<>(results, null);
      } catch (Failure | OutOfMemoryError e) {
        return new Batch<>(results, Failure.from(e));
      }
    }
  }
}
