package dev.nimbus.family.heaps;

import dev.nimbus.core.space.Box;
import dev.nimbus.core.space.Space;
import dev.nimbus.engine.linear.LinearGame;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.engine.recurrence.Compilation;
import dev.nimbus.family.heaps.rules.VectorGame;
import dev.nimbus.family.heaps.space.HeapSpace;
import dev.nimbus.game.Game;
import dev.nimbus.game.HeapGame;
import dev.nimbus.game.Move;
import dev.nimbus.table.format.Extent;
import dev.nimbus.table.format.TableSpec;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The heaps that play reaches from a start. */
public final class ReachableHeaps extends Problem {
  private final long[] start;

  public ReachableHeaps(HeapGame game, Space space, TableSpec spec, long[] start) {
    super(game, space, spec);
    this.start = start;
  }

  @Override
  public Optional<SortedMap<Integer, Double>> listedLines(boolean all) {
    return game() instanceof LinearGame linear ? Compilation.allLines(linear) : Optional.empty();
  }

  /** A heap that grows is given twice the largest size of the start, unless it has a bound. */
  @Override
  public Optional<Problem> enclosing() {
    HeapGame game = (HeapGame) game();
    long[] high = space().box().high().clone();
    long largest = LongStream.of(start).max().orElseThrow();
    boolean grows = IntStream.range(0, start.length).anyMatch(game::mayGrow);
    boolean isSorted = space().sortedColumns().length > 0;
    for (int heap = 0; heap < high.length; heap++) {
      boolean mayGrow = isSorted ? grows : game.mayGrow(heap);
      high[heap] =
          !mayGrow
              ? start[heap]
              : spec().max().isEmpty() ? Math.min(high[heap], 2 * largest) : high[heap];
    }
    if (!(space() instanceof HeapSpace) && isSorted) {
      return Optional.empty();
    }
    HeapSpace within = HeapSpace.of(game, new Box(space().box().low(), high), isSorted);
    Problem enclosing =
        !grows && mayHaveKernel(within)
            ? new HeapProblem(game, within, wholeSpec(isSorted), 0)
            : new Problem(game, within, spec());
    enclosing.setProvenance(provenance());
    return Optional.of(enclosing);
  }

  /**
   * A ray repeats its first step, and a move adds nothing if each of its tokens can be taken alone.
   */
  @Override
  public Optional<Game> generators() {
    List<Move> moves = game().splits() ? List.of() : ((HeapGame) game()).moves();
    long singles =
        moves.stream()
            .filter(ReachableHeaps::isSingle)
            .mapToLong(ReachableHeaps::heapsOf)
            .reduce(0, (a, b) -> a | b);
    List<Move> fewer =
        moves.stream()
            .filter(move -> isSingle(move) || (heapsOf(move) & ~singles) != 0)
            .map(move -> isRepeated(move) ? new Move(Move.Kind.STEP, move.amounts()) : move)
            .toList();
    return moves.isEmpty() || ((HeapGame) game()).smallestHeap() > 0
        ? Optional.empty()
        : Optional.of(new VectorGame(game().spec(), fewer));
  }

  /** Whether it can take one token, and takes from no other heap. */
  private static boolean isSingle(Move move) {
    return LongStream.of(move.amounts()).sum() == 1 && !move.isOffset();
  }

  /** Whether it is its least step, made any number of times. */
  private static boolean isRepeated(Move move) {
    return move.kind() == Move.Kind.RAY ? !move.isOffset() : isSingle(move);
  }

  private static long heapsOf(Move move) {
    return IntStream.range(0, move.amounts().length)
        .mapToLong(
            heap -> Long.signum(move.amounts()[heap] | move.direction()[heap]) * (1L << heap))
        .sum();
  }

  /** The moves that take from one heap alone reach a whole grid of positions. */
  @Override
  public double leastReachable() {
    HeapGame game = (HeapGame) game();
    double positions = 1;
    for (int heap = 0; heap < start.length; heap++) {
      long sizes = 1;
      for (Move move : game.moves()) {
        long amount = move.amounts()[heap];
        if (amount == LongStream.of(move.amounts()).sum()) {
          sizes = Math.max(sizes, (start[heap] - game.smallestHeap()) / amount + 1);
        }
      }
      positions *= (double) sizes / (spec().sorted() ? heap + 1 : 1);
    }
    return Math.max(1, Math.floor(positions));
  }

  private boolean mayHaveKernel(HeapSpace within) {
    return space() instanceof HeapSpace
        && (game() instanceof LinearGame || !((HeapGame) game()).moves().isEmpty())
        && within.count().bitLength() < Integer.SIZE + 2;
  }

  private TableSpec wholeSpec(boolean isSorted) {
    return TableSpec.of(
            spec().game(), new Extent(0, List.of(), isSorted, null), goal().withValues())
        .withGame(spec().game(), spec().rules());
  }
}
