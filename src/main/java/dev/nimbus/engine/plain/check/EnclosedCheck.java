package dev.nimbus.engine.plain.check;

import dev.nimbus.core.Failure;
import dev.nimbus.core.ValueArray;
import dev.nimbus.core.Values;
import dev.nimbus.core.space.Numbering;
import dev.nimbus.core.storage.WordStore;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.engine.model.StoredBlocks;
import dev.nimbus.engine.model.Tasks;
import dev.nimbus.engine.model.Timing;
import dev.nimbus.engine.plain.options.Enclosure;
import dev.nimbus.engine.plain.options.WholeTable;
import dev.nimbus.table.format.Results;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Checks a table of reachable positions in the arrays of this process. Each row is derived from its
 * options, which are marked, and at the end every row but the start must have a mark. It only tells
 * whether all is well, and leaves naming a fault to the check that goes through storage.
 */
public final class EnclosedCheck {
  private static final Timing UNTIMED = new Timing(0, 0, 0);

  private final Problem problem;
  private final Enclosure enclosure;
  private final Rows rows;
  private final ValueArray marks;
  private final @Nullable WholeTable derived;
  private final long sampleEvery;
  private volatile boolean isInDoubt;

  /** The stored rows, block by block. */
  public interface Rows extends StoredBlocks {
    long[] blocks();

    /** Whether a position is in its place, after the one before it in this block, if any. */
    boolean isInPlace(long block, long[] position, long @Nullable [] previous);

    /** Holds a block's rows to those that the source gives. */
    void compare(long block, Consumer<Results> source);
  }

  /**
   * If the values of the whole enclosure have been {@code derived} already, a row is held to those,
   * and only its generators are listed. One row in so many is then held to its options too.
   */
  public EnclosedCheck(
      Problem problem,
      Enclosure enclosure,
      Rows rows,
      @Nullable WholeTable derived,
      long sampleEvery) {
    this.derived = derived;
    this.sampleEvery = sampleEvery;
    this.problem = problem;
    this.enclosure = enclosure;
    this.rows = rows;
    marks = ValueArray.of(enclosure.size(), Byte.BYTES);
  }

  /** The tasks must run in this process. */
  public boolean passes(long[] start, Tasks tasks, WordStore job) {
    Problem within = enclosure.problem();
    Problem marking =
        derived == null
            ? within
            : problem
                .generators()
                .map(game -> new Problem(game, within.space(), within.spec()))
                .orElse(within);
    try {
      return WholeTable.run(
              within,
              UNTIMED,
              job,
              ArrayCheck.class,
              stored -> new ArrayCheck(marking, UNTIMED, stored, marks),
              (stored, workers) -> check(start, stored, workers, tasks))
          && !isInDoubt;
    } catch (Failure fault) {
      if (fault.kind() != Failure.Kind.DAMAGED) {
        throw fault;
      }
      return false;
    }
  }

  private void check(long[] start, WholeTable stored, Supplier<ArrayCheck> workers, Tasks tasks) {
    List<Long> counts =
        tasks.stage("blocks, to read them", rows.blocks(), block -> load(block, stored));
    if (counts.contains(-1L)) {
      throw new ValueArray.Overflow();
    }
    long first = enclosure.numbering().indexOf(start);
    isInDoubt |= stored.grundy().get(first) == 0;
    if (isInDoubt) {
      return;
    }
    marks.set(first, 1);
    Queue<ArrayCheck> idle = new ConcurrentLinkedQueue<>();
    Supplier<ArrayCheck> another =
        () -> {
          synchronized (workers) {
            return workers.get();
          }
        };
    tasks.stage(
        "blocks",
        rows.blocks(),
        Tasks.of(
            block -> {
              ArrayCheck check = Objects.requireNonNullElseGet(idle.poll(), another);
              rows.compare(block, expected -> derive(block, check, stored, expected));
              idle.add(check);
            }));
    // Only rows were marked, since an option with no row is in doubt.
    isInDoubt |= marks.sum() != counts.stream().mapToLong(Long::longValue).sum();
  }

  /** Returns how many rows it has, or -1 if their values need a wider table. */
  private long load(long block, WholeTable stored) {
    Numbering numbering = enclosure.numbering();
    long[] previous = new long[problem.space().box().axes()];
    long[] count = {0};
    try {
      rows.read(
          block,
          (position, offset, values) -> {
            if (enclosure.problem().space().contains(position)
                && rows.isInPlace(block, position, count[0]++ == 0 ? null : previous)) {
              stored.set(numbering.indexOf(position), values, 0);
            } else {
              isInDoubt = true;
            }
            System.arraycopy(position, 0, previous, 0, previous.length);
          });
    } catch (ValueArray.Overflow tooNarrow) {
      return -1;
    }
    return count[0];
  }

  private void derive(long block, ArrayCheck check, WholeTable stored, Results expected) {
    Numbering numbering = enclosure.numbering();
    ArrayCheck plain = new ArrayCheck(enclosure.problem(), UNTIMED, stored, null);
    Values row = Values.of(problem.goal(), 1);
    long[] seen = {0};
    rows.read(
        block,
        (position, offset, values) -> {
          Values found = check.derive(position);
          if (found != null && derived != null) {
            derived.get(numbering.indexOf(position), row, 0);
            found = seen[0]++ % sampleEvery == 0 ? plain.derive(position) : row;
          }
          if (found == null) {
            throw Failure.damaged("an option is in doubt");
          }
          expected.values(position, 0, 1, found);
        });
  }
}
