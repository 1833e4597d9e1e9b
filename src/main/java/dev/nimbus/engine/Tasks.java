package dev.nimbus.engine;

import dev.nimbus.core.Progress;
import java.io.Serializable;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;

/** Runs a task for each of some numbers. */
public interface Tasks {
  /** One after another, in this thread. */
  Tasks HERE = new Tasks() {};

  /** Work that may run anywhere, and more than once. */
  interface Task<R> extends Serializable {
    R run(long item);
  }

  /** The same, with no result. */
  interface Action extends Serializable {
    void run(long item);
  }

  static long[] upTo(long count) {
    return LongStream.range(0, count).toArray();
  }

  default Progress progress() {
    return Progress.SILENT;
  }

  /**
   * Returns the results in the order of the items, or throws the first item's failure. {@code done}
   * hears of items as they finish.
   */
  default <R> List<R> run(long[] items, Task<R> task, LongConsumer done) {
    return runHere(LongStream.of(items), task, done);
  }

  default <R> List<R> run(long[] items, Task<R> task) {
    return run(items, task, count -> {});
  }

  /** The same as a stage of the progress, whose {@code unit} is in the plural. */
  default <R> List<R> stage(String unit, long[] items, Task<R> task) {
    progress().start(unit, items.length, 0, 0);
    return run(items, task, progress()::advance);
  }

  static Task<Boolean> of(Action action) {
    return item -> {
      action.run(item);
      return true;
    };
  }

  static <R> List<R> runHere(LongStream items, Task<R> task, LongConsumer done) {
    return items.mapToObj(task::run).peek(result -> done.accept(1)).toList();
  }
}
