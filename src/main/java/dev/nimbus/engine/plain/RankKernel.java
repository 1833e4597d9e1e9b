package dev.nimbus.engine.plain;

import dev.nimbus.core.Cancellation;
import dev.nimbus.core.Cores;
import dev.nimbus.core.Failure;
import dev.nimbus.core.Memory;
import dev.nimbus.core.RadixOrder;
import dev.nimbus.core.Values;
import dev.nimbus.core.Words;
import dev.nimbus.core.space.Block;
import dev.nimbus.core.space.MoveCheck;
import dev.nimbus.core.space.Numbering;
import dev.nimbus.core.space.RankBands;
import dev.nimbus.engine.model.BlockExchange;
import dev.nimbus.engine.model.Plan;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.engine.plain.options.BlockValues;
import dev.nimbus.engine.plain.options.WholeTable;
import dev.nimbus.engine.spark.ProcessCache;
import dev.nimbus.table.format.Results;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.BitSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Solves a band of ranks in a {@link WholeTable}, for a game whose moves may lead anywhere in it.
 * Positions of equal rank cannot be each other's options, so all cores share them. Their values
 * enter the table only once all are found, so a move that keeps the rank finds nothing there.
 */
final class RankKernel {
  /** A rank that took less than this is too little work to wake the other cores for the next. */
  private static final long NANOS_WORTH_SHARING = 200_000;

  private static final int SHARES_A_THREAD = 16;

  private final Plan plan;
  private final Problem problem;
  private final BlockExchange exchange;
  private final RankBands bands;
  private final RankIndex rankIndex;
  private final Numbering numbering;
  private final long[] position;
  private Values values;

  RankKernel(Plan plan, BlockExchange exchange) {
    this.plan = plan;
    this.exchange = exchange;
    problem = plan.problem();
    bands = new RankBands(plan.tiling());
    rankIndex = ProcessCache.get(exchange.store(), RankIndex.class, RankIndex::new);
    numbering = problem.space().numbering().orElseThrow();
    position = new long[problem.space().box().axes()];
    values = Values.of(problem.goal(), 0);
  }

  /** Solves the exchange's block if that is a band, and gives its rows if it is a tile. */
  void solve(Results results) {
    int wave = bands.waveOf(exchange.block());
    boolean fits =
        ArrayMex.run(
            problem,
            exchange.store(),
            (table, workers) -> {
              IntStream.range(0, wave)
                  .forEach(band -> table.once(RankBands.idOf(band), () -> load(table, band)));
              if (wave < bands.bands()) {
                new Levels(table, workers, rankIndex.band(problem, bands.bands(), wave)).solve();
              } else {
                copyTile(table);
              }
            });
    if (!fits) {
      throw Failure.failed(
          "the values of %s do not fit a heap of %s; give Java more (NIMBUS_JAVA_OPTS=-Xmx..., or spark.executor.memory), and the job resumes"
              .formatted(problem.spec().describe(), Words.bytes(Memory.heapBytes())));
    }
    if (wave < bands.bands()) {
      LongArrayList message = new LongArrayList();
      BlockValues.of(values).write(message);
      exchange.send(BlockExchange.EVERYONE, message);
    } else {
      results.block(plan.tiling().block(exchange.block()), values, position);
    }
  }

  /** Reads a band that another process solved. */
  private void load(WholeTable table, int band) {
    BlockValues loaded = BlockValues.read(exchange.published(RankBands.idOf(band)), problem.goal());
    LongArrayList ordinals = rankIndex.band(problem, bands.bands(), band).ordinals();
    for (int at = 0; at < ordinals.size(); at++) {
      table.set(indexAt(ordinals.getLong(at)), loaded, at);
    }
  }

  private long indexAt(long ordinal) {
    numbering.positionAt(ordinal, position);
    return numbering.indexOf(position);
  }

  private void copyTile(WholeTable table) {
    Block tile = plan.tiling().block(exchange.block());

    values = Values.of(problem.goal(), tile.size());
    for (int offset = 0; offset < tile.size(); ) {
      tile.positionAt(offset, position);
      for (int end = offset + tile.runFrom(position); offset < end; offset++) {
        long index = numbering.indexOf(position);
        position[position.length - 1]++;
        table.get(index, values, offset);
      }
    }
  }

  /** The positions of a band, rank by rank. */
  private final class Levels {
    private final WholeTable table;
    private final long[] ordinals;
    private final long[] ranks;
    private final int[] order;
    private final BitSet known;
    private final ArrayMex[] threads;

    Levels(WholeTable table, Supplier<ArrayMex> workers, RankIndex.Band band) {
      this.table = table;
      ordinals = band.ordinals().elements();
      ranks = band.ranks().elements();
      order = RadixOrder.of(ranks, band.ranks().size());
      values = Values.of(problem.goal(), order.length);
      known =
          SmallerTable.copy(
              problem, (at, into) -> numbering.positionAt(ordinals[at], into), values);
      threads = Stream.generate(workers).limit(Cores.count()).toArray(ArrayMex[]::new);
    }

    void solve() {
      double nanos = TimingSample.of(problem).nanos();
      for (int from = 0, to = 0; from < order.length; from = to) {
        while (to < order.length && ranks[order[to]] == ranks[order[from]]) {
          to++;
        }
        Cancellation.check();
        long start = System.nanoTime();
        boolean shared =
            threads.length > 1 && to - from > 1 && nanos * (to - from) > NANOS_WORTH_SHARING;
        if (shared) {
          share(from, to);
        } else {
          evaluate(threads[0], position, from, to);
        }
        nanos = (double) (System.nanoTime() - start) * (shared ? threads.length : 1) / (to - from);
        enter(from, to);
      }
      table.once(exchange.block(), () -> {});
    }

    private void share(int from, int to) {
      int share = Math.max(1, (to - from) / (SHARES_A_THREAD * threads.length));
      AtomicInteger next = new AtomicInteger(from);
      Cores.run(
          Stream.of(threads),
          all ->
              all.forEach(
                  mex -> {
                    long[] own = new long[position.length];
                    for (int first = next.getAndAdd(share);
                        first < to;
                        first = next.getAndAdd(share)) {
                      evaluate(mex, own, first, Math.min(first + share, to));
                    }
                  }));
    }

    private void evaluate(ArrayMex mex, long[] scratch, int from, int to) {
      for (int place = from; place < to; place++) {
        int at = order[place];
        if (!known.get(at)) {
          numbering.positionAt(ordinals[at], scratch);
          mex.store(mex.valueOf(scratch), values, at);
        }
      }
    }

    private void enter(int from, int to) {
      for (int place = from; place < to; place++) {
        if (values.grundy(order[place]) == ArrayMex.UNKNOWN) {
          MoveCheck check = new MoveCheck(problem.game(), problem.space());
          numbering.positionAt(ordinals[order[place]], position);
          check.list(position, option -> {});
          throw check.unrepeatable();
        }
      }
      for (int place = from; place < to; place++) {
        int at = order[place];
        table.set(indexAt(ordinals[at]), values, at);
      }
    }
  }
}
