package dev.nimbus.family.heaps;

import static java.util.Objects.requireNonNull;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Goal;
import dev.nimbus.core.Setting;
import dev.nimbus.core.Words;
import dev.nimbus.core.space.Space;
import dev.nimbus.core.space.Tuples;
import dev.nimbus.engine.BlockFamily;
import dev.nimbus.engine.GameEntry;
import dev.nimbus.engine.Query;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.family.heaps.rules.CircularNim;
import dev.nimbus.family.heaps.rules.Euclid;
import dev.nimbus.family.heaps.rules.MooreNim;
import dev.nimbus.family.heaps.rules.Nim;
import dev.nimbus.family.heaps.rules.SlowNim;
import dev.nimbus.family.heaps.rules.VectorGame;
import dev.nimbus.family.heaps.rules.Wythoff;
import dev.nimbus.family.heaps.space.HeapSpace;
import dev.nimbus.game.Game;
import dev.nimbus.game.HeapGame;
import dev.nimbus.table.format.TableSpec;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Games on a fixed number of heaps, such as Nim and Wythoff's game. */
public class HeapFamily implements BlockFamily {

  /** No table of more positions is worked out on the spot. */
  private static final double LARGEST_ENCLOSING = 1 << 30;

  @Override
  public List<GameEntry> entries() {
    return List.of(
        new GameEntry("nim:K", "nim:3", "K heaps; take any positive number from one", Nim::parse),
        new GameEntry(
            "wythoff[:K]",
            "wythoff:3",
            "2 or K heaps; take the same number from any non-empty set of them",
            Wythoff::parse),
        new GameEntry(
            "euclid[:grossman]",
            "euclid:grossman",
            "take a multiple of one heap from the other; grossman: never all of it",
            Euclid::parse),
        new GameEntry(
            "moore:N,K",
            "moore:4,2",
            "N heaps; take positive amounts from 1 to K of them",
            MooreNim::upTo),
        new GameEntry(
            "exact:N,K",
            "exact:4,2",
            "N heaps; take positive amounts from exactly K of them",
            MooreNim::exactly),
        new GameEntry(
            "slow:N,K",
            "slow:4,3",
            "N heaps; take one token from each of exactly K",
            SlowNim::parse),
        new GameEntry(
            "circular:N,K",
            "circular:5,2",
            "N heaps in a ring; take any amounts from K neighbouring heaps",
            CircularNim::parse),
        new GameEntry(
            "moves:A[+|@V]/...",
            "moves:1,0+/0,1+/2,1",
            "subtract one of the vectors A; + allows any multiple of it, and @V any multiple of V too",
            VectorGame::parse));
  }

  @Override
  public boolean has(Game game) {
    return game instanceof HeapGame;
  }

  @Override
  public Set<Setting> settings() {
    return Set.of(Setting.MAX, Setting.SORTED, Setting.HEAPS);
  }

  @Override
  public Problem problem(Game game, TableSpec spec) {
    HeapGame heaps = (HeapGame) game;
    requireHeaps(heaps, spec);
    return new HeapProblem(heaps, HeapSpace.of(heaps, spec.max(), spec.sorted()), spec, 0);
  }

  @Override
  public Problem reachable(Game game, TableSpec spec) {
    requireHeaps((HeapGame) game, spec);
    return reachable((HeapGame) game, spec, 0);
  }

  /** {@code copies} is how many heaps of a one-heap game are played, or 0. */
  protected static Problem reachable(HeapGame game, TableSpec spec, int copies) {
    long[] start = heaps(requireNonNull(spec.from()), game, game.heaps());
    HeapSpace space = HeapSpace.uncounted(game, spec.max(), spec.sorted());
    List<Long> max =
        spec.max().isEmpty() ? List.of() : LongStream.of(space.box().high()).boxed().toList();
    return new ReachableHeaps(game, space, spec.withBounds(copies, max), start);
  }

  protected static void requireHeaps(HeapGame game, TableSpec spec) {
    if (spec.heaps() != 0 && spec.heaps() != game.heaps()) {
      throw Failure.refused(
          game.heaps() == 1
              ? "the heap of %s may grow, or cannot have every size from 0, so it has a table alone: no sequence, and no %s"
                  .formatted(game.spec(), Setting.HEAPS)
              : "%s is for one-heap games, but %s has %d heaps"
                  .formatted(Setting.HEAPS, game.spec(), game.heaps()));
    }
  }

  @Override
  public Query query(Game game, String text, boolean misere) {
    HeapGame rules = (HeapGame) game;
    long[] position = heaps(text, rules, rules.heaps());
    TableSpec spec = TableSpec.of(game.spec(), LongArrayList.wrap(position), Goal.values(misere));
    Problem.requireWhole(game, Goal.values(misere));
    boolean fitsBox =
        LongStream.of(position).mapToDouble(heap -> heap + 1.0).reduce(1, (a, b) -> a * b)
                <= LARGEST_ENCLOSING
            && IntStream.range(0, position.length).noneMatch(rules::mayGrow);
    return new Query(
        new Problem(game, anyHeaps(rules), spec),
        position,
        () -> fitsBox ? Optional.of(problem(game, spec)) : Optional.empty());
  }

  protected static Space anyHeaps(HeapGame game) {
    return HeapSpace.cube(game.heaps(), HeapSpace.largestFree(game.heaps()));
  }

  /** {@code count} is 0 if any number of heaps will do. */
  protected static long[] heaps(String text, HeapGame game, int count) {
    String advice = "bad position '" + text + "': write whole numbers with commas between them";
    long[] heaps = Tuples.parse(text).orElseThrow(() -> Failure.refused(advice));
    if (count > 0 && heaps.length != count) {
      throw Failure.refused(
          "%s is played on %s, but '%s' has %d"
              .formatted(game.spec(), Words.count(count, "heap"), text, heaps.length));
    }
    long largest = HeapSpace.largestFree(heaps.length);
    if (LongStream.of(heaps).anyMatch(heap -> heap < game.smallestHeap() || heap > largest)) {
      throw Failure.refused(
          "bad position '%s': a heap of %s is from %d to 10^%.0f"
              .formatted(text, game.spec(), game.smallestHeap(), Math.log10((double) largest)));
    }
    return heaps;
  }
}
