package dev.nimbus.analysis.search;

import static java.util.Objects.requireNonNull;

import dev.nimbus.core.space.Block;
import dev.nimbus.core.space.OptionList;
import dev.nimbus.core.space.Space;
import dev.nimbus.core.space.Tiling;
import dev.nimbus.core.storage.WordStore;
import dev.nimbus.engine.Problem;
import dev.nimbus.engine.Tasks;
import dev.nimbus.engine.exchange.Waves;
import dev.nimbus.engine.plan.Plan;
import dev.nimbus.engine.plan.Planner;
import dev.nimbus.engine.read.SolvedPosition;
import dev.nimbus.engine.read.ValueSource;
import dev.nimbus.table.format.Ids;
import dev.nimbus.table.format.Part;
import dev.nimbus.table.format.Results;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;

/** A small table that the usual kernels fill in memory. */
final class MemoryTable implements ValueSource {
  private static final long MOST_POSITIONS = 1 << 26;
  private static final double MOST_SECONDS = 20;

  private static final long MOST_OPTIONS = 1 << 29;
  private static final int SAMPLES = 256;

  private final Tiling tiling;
  private final Map<Long, Rows> blocks = new HashMap<>();

  private MemoryTable(Plan plan) {
    tiling = plan.tiling();
  }

  /** Nothing, if it would be large or slow. */
  static Optional<ValueSource> of(Problem problem) {
    if (problem.space().size() > MOST_POSITIONS) {
      return Optional.empty();
    }
    Plan plan = new Planner(1, Runtime.getRuntime().maxMemory() / 4, 0).plan(problem);
    if (plan.cost().cpuSeconds() > MOST_SECONDS
        || (plan.method().listsOptions() && hasTooManyOptions(problem))) {
      return Optional.empty();
    }
    MemoryTable table = new MemoryTable(plan);
    new Waves(plan, plan.partition(), WordStore.inMemory())
        .run(
            Tasks.HERE,
            LongSet.of(),
            (block, exchange) -> {
              Rows rows = new Rows(problem, table.tiling.block(block));
              plan.solve(block, exchange, rows);
              table.blocks.put(block, rows);
              return rows;
            },
            wave -> {});
    return Optional.of(table);
  }

  /** By a sample, since the model cannot know the options of a game that declares nothing. */
  private static boolean hasTooManyOptions(Problem problem) {
    Space space = problem.space();
    SplittableRandom random = new SplittableRandom(1);
    long left = MOST_OPTIONS * SAMPLES / space.size();
    for (int sample = 0; sample < SAMPLES && left >= 0; sample++) {
      long words = Math.min(left, 1 << 20) * space.columns().size();
      Optional<List<long[]>> options =
          OptionList.of(problem.game(), space.sample(random), words, part -> {});
      left = options.isEmpty() ? -1 : left - options.get().size();
    }
    return left < 0;
  }

  @Override
  public List<Value> of(List<long[]> positions) {
    return positions.stream()
        .map(position -> requireNonNull(blocks.get(tiling.blockOf(position))).at(position))
        .toList();
  }

  /** Results come in table order, which is that of a block's offsets. */
  private record Rows(Problem problem, Block block, IntArrayList values, IntArrayList plies)
      implements Results {
    Rows(Problem problem, Block block) {
      this(problem, block, new IntArrayList(block.size()), new IntArrayList());
    }

    Value at(long[] position) {
      int offset = block.offsetOf(position);
      return new Value(
          values.getInt(offset), plies.isEmpty() ? SolvedPosition.NONE : plies.getInt(offset));
    }

    @Override
    public void values(long[] origin, int from, int to, long[] grundy, long[] remoteness) {
      for (int i = from; i < to; i++) {
        values.add((int) grundy[i]);
      }
    }

    @Override
    public void rows(Part part, List<Ids> columns) {
      int keys = problem.space().columns().size();
      for (int row = 0; part == Part.VALUES && row < columns.get(0).size(); row++) {
        values.add(
            (int) problem.valueOf(columns.get(keys).key(row), columns.get(keys - 1).key(row)));
        plies.add((int) columns.get(keys + 1).key(row));
      }
    }

    @Override
    public void losing(long[] position) {
      throw new UnsupportedOperationException("no sieve finds values");
    }
  }
}
