package dev.nimbus.engine.verify;

import static java.util.Objects.requireNonNull;

import dev.nimbus.engine.model.Problem;
import dev.nimbus.engine.model.Tasks;
import dev.nimbus.engine.plain.check.EnclosedCheck;
import dev.nimbus.engine.plain.options.Enclosure;
import dev.nimbus.engine.plain.options.WholeTable;
import dev.nimbus.engine.plan.EnclosingTable;
import dev.nimbus.engine.read.ReachableTable;
import dev.nimbus.table.format.Page;
import dev.nimbus.table.format.Results;
import dev.nimbus.table.format.TableFile;
import dev.nimbus.table.format.Totals;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** The rows of a table of reachable positions, for an {@link EnclosedCheck}. */
final class ReachableRows implements EnclosedCheck.Rows {
  static final String PLAIN_LIST = "the list of their options";

  /** A smaller table is soon held to all its options. */
  private static final int FEWEST_DERIVED = 1 << 14;

  private static final int SAMPLED = 256;

  private final ReachableTable table;
  private final Problem problem;
  private final ToLongFunction<long[]> blockOf;
  private final AtomicLong count = new AtomicLong();
  private final Map<Long, Totals> passed = new ConcurrentHashMap<>();

  private ReachableRows(ReachableTable table) {
    this.table = table;
    problem = table.rows().problem();
    blockOf = table.rows().blockOf();
  }

  /** Returns false, and has told the job nothing, unless the whole table has passed in arrays. */
  static boolean pass(ReachableTable table, VerifyJob job) {
    ReachableRows rows = new ReachableRows(table);
    long positions =
        table.table().files(table.membersPart()).stream().mapToLong(TableFile::rows).sum();
    return Enclosure.of(rows.problem, job.cluster().settings().isLocal())
        .filter(enclosure -> positions >= enclosure.size() / Enclosure.SPARSEST)
        .filter(enclosure -> rows.pass(enclosure, positions, job))
        .isPresent();
  }

  private boolean pass(Enclosure enclosure, long positions, VerifyJob job) {
    long[] start = problem.space().parse(requireNonNull(problem.spec().from()));
    Tasks tasks = job.cluster().inProcess();
    WholeTable derived =
        positions < FEWEST_DERIVED
            ? null
            : EnclosingTable.plan(enclosure, positions, job.cluster().settings().machine())
                .flatMap(kernel -> EnclosingTable.derive(kernel, enclosure, tasks, job.store()))
                .orElse(null);
    long every = Math.max(1, positions / SAMPLED);
    if (!new EnclosedCheck(problem, enclosure, this, derived, every)
        .passes(start, tasks, job.store())) {
      return false;
    }
    job.add(
        new VerifyJob.Passed(
            count.get(), passed.values().stream().reduce(Totals.NONE, Totals::plus)));
    job.remark(
        "checked",
        "all %,d positions, against %s"
            .formatted(job.checked(), derived == null ? PLAIN_LIST : "the game's declared moves"));
    if (derived != null) {
      job.remark(
          "sampled", "one position in %,d, against the plain list of options".formatted(every));
    }
    return true;
  }

  @Override
  public long[] blocks() {
    return table.blocks();
  }

  @Override
  public void read(long block, Row row) {
    table.read(block, row);
  }

  @Override
  public boolean isInPlace(long block, long[] position, long @Nullable [] previous) {
    return (previous == null || Arrays.compare(previous, position) < 0)
        && problem.space().contains(position)
        && blockOf.applyAsLong(position) == block;
  }

  @Override
  public void compare(long block, Consumer<Results> source) {
    Comparison stored = new Comparison(table.rows(), block);
    problem.toRows(source, stored);
    passed.put(block, stored.finish());
    count.addAndGet(
        table.table().checkedPages(table.membersPart(), block).mapToLong(Page::rows).sum());
  }
}
