package dev.nimbus.engine.sieve;

import dev.nimbus.core.Failure;
import dev.nimbus.core.polyhedra.Polyhedron;
import dev.nimbus.core.space.Box;
import dev.nimbus.core.space.BoxTiling;
import dev.nimbus.core.space.Partition;
import dev.nimbus.core.space.Space;
import dev.nimbus.core.space.StackedTiling;
import dev.nimbus.engine.linear.LinearGame;
import dev.nimbus.engine.linear.LinearMove;
import dev.nimbus.engine.model.BlockExchange;
import dev.nimbus.engine.model.Cost;
import dev.nimbus.engine.model.Machine;
import dev.nimbus.engine.model.Method;
import dev.nimbus.engine.model.Plan;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.engine.model.StoredBlocks;
import dev.nimbus.engine.recurrence.derive.Mark;
import dev.nimbus.engine.recurrence.derive.RowLine;
import dev.nimbus.engine.recurrence.derive.RowSweep;
import dev.nimbus.engine.recurrence.derive.RowSymmetry;
import dev.nimbus.engine.recurrence.derive.Rows;
import dev.nimbus.engine.recurrence.derive.Sweep;
import dev.nimbus.engine.sieve.check.SieveCheck;
import dev.nimbus.engine.sieve.lines.LossKeys;
import dev.nimbus.engine.sieve.lines.RowBatch;
import dev.nimbus.engine.sieve.lines.RowSieve;
import dev.nimbus.engine.sieve.lines.SieveLayout;
import dev.nimbus.engine.sieve.lines.SieveLines;
import dev.nimbus.engine.sieve.solve.CompiledSieve;
import dev.nimbus.engine.spark.ProcessCache;
import dev.nimbus.table.format.Results;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * Follows the recurrences of a {@link RowSweep}, which is derived once and then travels to the
 * tasks.
 */
public final class SieveMethod implements Method {
  /** With more heaps, rows are too short to pay. */
  private static final int MOST_HEAPS = 6;

  /** Cutting long rows keeps the differences of a page small enough to pack. */
  private static final long LONGEST_UNCUT = 1 << 22;

  private static final long LONGEST_CUT = 1 << 27;

  private final LinearGame game;
  private final Box box;
  private @Nullable Rows table;
  private boolean isDerived;
  private @Nullable RowSweep sweep;
  private @Nullable List<RowSymmetry> symmetries;

  public SieveMethod(LinearGame game, Box box) {
    this.game = game;
    this.box = box;
  }

  @Override
  public String id() {
    return "rows";
  }

  /** To open a table takes no sweep, so one is looked for only when there are shapes to choose. */
  @Override
  public boolean suits(Problem problem) {
    return problem.pOnly() && !game.splits() && game.heaps() > 1 && game.heaps() <= MOST_HEAPS;
  }

  private synchronized Rows table() {
    if (table == null) {
      table = Rows.of(box, game.hull());
    }
    return table;
  }

  /** Nothing, if the game has none. */
  public synchronized Optional<RowSweep> sweep() {
    if (!isDerived) {
      sweep = RowSweep.of(game, table()).orElse(null);
      isDerived = true;
    }
    return Optional.ofNullable(sweep);
  }

  @Override
  public void prepare(Problem problem) {
    sweep().ifPresent(found -> symmetries(problem));
  }

  private SieveLayout layout(Plan plan) {
    return new SieveLayout(
        sweep()
            .orElseThrow(
                () -> Failure.damaged("the table records a sieve of rows, but its game has none")),
        plan.shape(),
        Sweep.ascending(plan.problem().space().sortedColumns()));
  }

  /** Its tiles have unsorted positions too. */
  @Override
  public Space space(Problem problem) {
    return problem.space().sortedColumns().length == 0
        ? problem.space()
        : problem.space().unsorted();
  }

  @Override
  public double leastSeconds(Problem problem, int cores) {
    return startSeconds() + Cost.NANO * problem.space().size() / box.largest() / cores;
  }

  /** To derive and compile a kernel, and for the JIT to warm to it. */
  private double startSeconds() {
    return 0.05 * box.axes() * box.axes();
  }

  /** Cubes of rows. */
  @Override
  public List<long[]> shapes(Problem problem, long blockSize) {
    List<long[]> shapes = new ArrayList<>();
    if (sweep().isEmpty()) {
      return shapes;
    }
    long[] shape = box.sides();
    IntStream.of(table().shortHeaps()).forEach(heap -> shape[heap] = 1);
    int place = table().place();
    if (shape[place] > LONGEST_UNCUT) {
      shape[place] = Math.min(LONGEST_CUT, Long.highestOneBit(shape[place] - 1) / 4);
    }
    int[] cut = table().longHeaps();
    long longest = IntStream.of(cut).mapToLong(box::side).max().orElse(2);
    for (long parts = 1; parts == 1 || longest / parts >= 2; parts += 1 + parts / 3) {
      long even = (longest - 1) / parts + 1;
      long side =
          even > RowBatch.MOST_ROWS ? (even + RowBatch.MOST_ROWS - 1) & -RowBatch.MOST_ROWS : even;
      IntStream.of(cut).forEach(heap -> shape[heap] = Math.min(side, box.side(heap)));
      shapes.add(shape.clone());
      // Still smaller tiles would be all boundary, and slow even to count.
      if (blockSize == 0
          && Math.pow((double) parts, cut.length) > 4096
          && Math.pow((double) side, cut.length) < 1 << 22
          && cut.length > 1) {
        break;
      }
    }
    return shapes;
  }

  private SieveCost model(Plan plan) {
    return new SieveCost(layout(plan), plan.problem(), alike(plan));
  }

  @Override
  public Cost cost(Plan plan, Machine machine) {
    return model(plan).cost();
  }

  @Override
  public double seconds(Plan plan, Cost cost, Machine machine) {
    return startSeconds() + model(plan).seconds(cost, stacks(plan).waves(), machine);
  }

  /**
   * A row takes less than a position of other methods does, and vector code would be slow for
   * longer.
   */
  @Override
  public long work(Problem problem) {
    return (long) (table().count(box.axes() - 1) / 8);
  }

  @Override
  public double tableBytes(Plan plan) {
    return model(plan).tableBytes();
  }

  @Override
  public Optional<SortedMap<Integer, Double>> listedLines(Problem problem) {
    return game.hasLines() ? Optional.of(new TreeMap<>()) : Optional.empty();
  }

  @Override
  public boolean fits(Plan plan, Cost cost) {
    return cost.cells() <= MOST_CELLS && canHold(layout(plan)) && model(plan).bandFits();
  }

  private boolean canHold(SieveLayout layout) {
    long[] shape = layout.shape();
    long[] sides = layout.tileSides();
    long[] delay = layout.delay();
    int place = table().place();
    return (shape[place] >= box.side(place) || Long.bitCount(shape[place]) == 1)
        && IntStream.of(table().shortHeaps()).allMatch(heap -> shape[heap] == 1)
        && IntStream.of(table().longHeaps())
            .allMatch(heap -> !layout.hasBands() || delay[heap] <= sides[heap])
        && layout.keys().fits()
        && layout.earlierRows() <= MOST_CELLS
        && layout.lineWords().allMatch(words -> words < Integer.MAX_VALUE / 2.0);
  }

  private StackedTiling stacks(Plan plan) {
    return new StackedTiling(
        plan.tiling(), new BoxTiling(box, SieveLayout.tileSides(table(), plan.shape()), false));
  }

  private boolean hasBands() {
    return table().longHeaps().length == 1;
  }

  @Override
  public Partition partitionToCheck(Plan plan) {
    return hasBands() ? new BandSweep.Order(stacks(plan)) : stacks(plan);
  }

  @Override
  public boolean sortsIntoBlocks() {
    return true;
  }

  private SieveTiles tiles(Plan plan) {
    RowSweep found = layout(plan).sweep();
    Stream<long[]> steps =
        Stream.concat(
            found.lines().stream().map(RowLine::step), found.delayed().stream().map(Mark::offset));
    int[] alike = alike(plan);
    List<RowSymmetry> all = symmetries(plan.problem());
    return new SieveTiles(
        stacks(plan),
        hasBands() ? List.of() : steps.toList(),
        alike.length > 0 ? all : all.subList(0, 1),
        alike);
  }

  private int[] sortedRowHeaps(Problem problem) {
    return IntStream.of(problem.space().sortedColumns())
        .filter(heap -> ArrayUtils.contains(table().longHeaps(), heap))
        .toArray();
  }

  private synchronized List<RowSymmetry> symmetries(Problem problem) {
    if (symmetries == null) {
      symmetries = RowSymmetry.of(sweep().orElseThrow(), sortedRowHeaps(problem));
    }
    return symmetries;
  }

  /** The heaps of which only one order is solved. */
  private int[] alike(Plan plan) {
    int[] sorted = sortedRowHeaps(plan.problem());
    boolean areCutAlike =
        IntStream.of(sorted).allMatch(heap -> plan.shape()[heap] == plan.shape()[sorted[0]]);
    return areCutAlike && symmetries(plan.problem()).size() > 1 ? sorted : new int[0];
  }

  @Override
  public long reach(Plan plan) {
    return tiles(plan).reach();
  }

  @Override
  public Optional<long[]> inputs(Plan plan, long block) {
    return Optional.of(tiles(plan).inputs(block));
  }

  @Override
  public void solve(Plan plan, long block, BlockExchange exchange, Results results) {
    run(plan, exchange, CompiledSieve::of, results);
  }

  @Override
  public void check(
      Plan plan, long block, BlockExchange exchange, StoredBlocks stored, Results expected) {
    if (!canHold(layout(plan))) {
      throw Failure.damaged("the table records a sieve of rows, in blocks that no such sieve has");
    }
    run(plan, exchange, SieveCheck::new, expected);
  }

  @Override
  public Optional<List<Polyhedron>> optionsOf(long[] position) {
    return Optional.of(game.linearMoves())
        .filter(moves -> moves.stream().allMatch(LinearMove::isExact))
        .map(
            moves ->
                moves.stream()
                    .flatMap(move -> move.pieces().stream())
                    .map(piece -> piece.optionsOf(position))
                    .toList());
  }

  @Override
  public boolean sharesRecurrences() {
    return true;
  }

  @Override
  public String checkedAgainst(Problem problem) {
    return "the recurrences of the game's moves, followed for whole rows with no generated code";
  }

  private void run(Plan plan, BlockExchange exchange, RowSieve.Factory sieves, Results results) {
    SieveLayout layout = layout(plan);
    SieveTiles tiles = tiles(plan);
    StackedTiling stacks = tiles.stacks();
    long block = exchange.block();
    Box tile = stacks.stackOf(block);
    BandSweep.Sweeper sweeper =
        (lines, rows, losses) ->
            lines.sweep(rows, sieves.of(lines, plan.problem().misere(), losses), losses);
    if (layout.hasBands()) {
      ProcessCache.get(exchange.store(), BandSweep.class, BandSweep::new)
          .sweepTo(stacks.stacks().blockOf(tile.low()), stacks.stacks(), layout, sweeper, results)
          .finish(results);
    } else if (tiles.isSolved(block)) {
      SieveLines lines = new SieveLines(layout, tile);
      tiles.receive(lines, exchange);
      LossKeys losses = new LossKeys(layout.keys(), tile.low(), 0, results, new ArrayDeque<>());
      sweeper.sweep(lines, tile, losses);
      losses.finish(results);
      tiles.send(lines, exchange);
    }
  }
}
