package dev.nimbus.family.heaps;

import dev.nimbus.core.Setting;
import dev.nimbus.engine.linear.LinearGame;
import dev.nimbus.engine.model.Guess;
import dev.nimbus.engine.model.Method;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.engine.prefix.PrefixMethod;
import dev.nimbus.engine.recurrence.Compilation;
import dev.nimbus.engine.recurrence.RecurrenceMethod;
import dev.nimbus.engine.sieve.SieveMethod;
import dev.nimbus.family.heaps.rules.LinearMoves;
import dev.nimbus.family.heaps.sorted.SortedMoves;
import dev.nimbus.family.heaps.space.HeapSpace;
import dev.nimbus.family.heaps.space.Moves;
import dev.nimbus.game.HeapGame;
import dev.nimbus.game.Move;
import dev.nimbus.table.format.TableSpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table of heaps within bounds. */
public class HeapProblem extends Problem {
  /** A smaller table is solved before a second kernel could be derived. */
  private static final long WORTH_MIRRORING = 1 << 24;

  private final @Nullable Compilation compilation;

  /** Null unless the first two heaps may change places. */
  private final @Nullable Compilation half;

  private final @Nullable SieveMethod sieve;

  /** {@code copies} is how many heaps of a one-heap game are played, or 0. */
  public HeapProblem(HeapGame game, HeapSpace space, TableSpec spec, int copies) {
    super(game, space, spec.withBounds(copies, LongStream.of(space.box().high()).boxed().toList()));
    Optional<LinearGame> linear = LinearMoves.of(game);
    compilation = linear.map(moves -> new Compilation(moves, space)).orElse(null);
    sieve = linear.map(moves -> new SieveMethod(moves, space.box())).orElse(null);
    boolean isSquare =
        game.heaps() > 1 && !space.sorted() && space.box().side(0) == space.box().side(1);
    half = compilation != null && isSquare && hasMirror(game) ? compilation.mirrored() : null;
  }

  /** A Java game's own word is not taken for it. */
  private static boolean hasMirror(HeapGame game) {
    return (game instanceof LinearGame linear && game.moves().isEmpty())
        ? linear.symmetric()
        : Moves.areSymmetric(game.moves());
  }

  @Override
  public HeapGame game() {
    return (HeapGame) super.game();
  }

  @Override
  public HeapSpace space() {
    return (HeapSpace) super.space();
  }

  @Override
  public HeapProblem withSpec(TableSpec other) {
    return new HeapProblem(
        game(), HeapSpace.of(game(), other.max(), other.sorted()), other, other.heaps());
  }

  /** What the game declares. Patterns cannot describe a split. */
  public List<Move> moves() {
    return game().splits() ? List.of() : game().moves();
  }

  @Override
  public List<Method> methods() {
    List<Method> methods = new ArrayList<>(List.of(LineMethod.values()));
    if (space().sorted() && space().growing() == 0 && space().box().low()[0] == 0) {
      SortedMoves.of(moves()).map(PrefixMethod::new).ifPresent(methods::add);
    }
    if (sieve != null) {
      methods.add(sieve);
    }
    if (compilation != null) {
      // The line methods measure faster, but cannot keep to sorted positions.
      boolean hasLines =
          !hasParallelRays() && Stream.of(LineMethod.values()).anyMatch(each -> each.suits(this));
      methods.addAll(
          compilation.methods(!hasLines || (space().sorted() && game() instanceof LinearGame)));
      if (half != null) {
        methods.add(
            new RecurrenceMethod(half, false, !hasLines && space().size() >= WORTH_MIRRORING));
      }
    }
    return methods;
  }

  boolean prefersRecurrences() {
    return hasParallelRays() && compilation != null && compilation.sweep().isPresent();
  }

  /** Recurrences give such rays one set, and the line methods one each. */
  private boolean hasParallelRays() {
    List<String> directions =
        moves().stream()
            .filter(move -> move.kind() == Move.Kind.RAY)
            .map(move -> Arrays.toString(move.direction()))
            .toList();
    return Set.copyOf(directions).size() < directions.size();
  }

  @Override
  public Optional<SortedMap<Integer, Double>> listedLines(boolean all) {
    return Optional.ofNullable(compilation).flatMap(each -> each.listedLines(all));
  }

  @Override
  public String advice() {
    return "lower " + Setting.MAX;
  }

  @Override
  public Guess guess() {
    return moves().isEmpty()
        ? (compilation == null ? super.guess() : compilation.guess())
        : super.guess().withOptions(options(0.5), options(1), 0);
  }

  /** The options of the position whose heaps are this fraction of their bounds. */
  private double options(double fraction) {
    long[] high = space().box().high();
    double options = 0;
    for (Move move : moves()) {
      DoubleStream times =
          IntStream.range(0, high.length)
              .filter(heap -> move.direction()[heap] > 0)
              .mapToDouble(heap -> fraction * high[heap] / move.direction()[heap]);
      options +=
          switch (move.kind()) {
            case RAY -> times.min().orElseThrow();
            case BOX -> times.reduce(1, (a, b) -> a * b);
            case STEP -> 1;
          };
    }
    return options;
  }
}
