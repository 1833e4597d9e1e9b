package dev.nimbus.analysis.sum;

import dev.nimbus.analysis.search.PositionSolver;
import dev.nimbus.core.Failure;
import dev.nimbus.core.Setting;
import dev.nimbus.core.Specs;
import dev.nimbus.core.WholeNumbers;
import dev.nimbus.engine.Catalogue;
import dev.nimbus.engine.read.SolvedPosition;
import dev.nimbus.engine.read.TableReader;
import dev.nimbus.engine.search.SearchSettings;
import dev.nimbus.family.heaps.space.HeapSpace;
import dev.nimbus.family.oneheap.HeapValues;
import dev.nimbus.family.oneheap.OneHeapFamily;
import dev.nimbus.family.oneheap.OneHeapTable;
import dev.nimbus.family.oneheap.sequence.SequenceSpec;
import dev.nimbus.family.oneheap.theorem.Theorems;
import dev.nimbus.family.partizan.PartizanFamily;
import dev.nimbus.game.Game;
import dev.nimbus.game.HeapGame;
import dev.nimbus.table.format.TableSpec;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.collections4.map.LRUMap;

/** Turns expressions into sums. It remembers the values that it has computed. */
public final class Calculator {
  private static final int SHORT_SEQUENCE_BITS = 16;
  private static final BigInteger LARGEST_SEARCHED = BigInteger.valueOf(HeapSpace.largestFree(1));

  /** A family may have a game for each member, and only the latest are worth their memory. */
  private static final int GAMES_KEPT = 16;

  /** More have so many partitions that a long look is seldom enough. */
  private static final int FEW_TOKENS = 44;

  private final Catalogue catalogue;
  private final boolean misere;
  private final boolean trust;
  private final Duration patience;
  private final SearchSettings searches;
  private final Map<String, HeapValues> heapValues = new LRUMap<>(GAMES_KEPT);
  private final Map<String, PositionSolver> solvers = new LRUMap<>(GAMES_KEPT);
  private final Map<String, MisereGame> misereGames = new LRUMap<>(GAMES_KEPT);
  private final Map<String, TableReader> tables = new HashMap<>();

  /**
   * Makes one for normal or misere play.
   *
   * @param trust whether rules that are stored in a table may run
   * @param patience how long to compute for one heap
   */
  public Calculator(
      Catalogue catalogue,
      boolean misere,
      boolean trust,
      Duration patience,
      SearchSettings searches) {
    this.searches = searches;
    this.catalogue = catalogue;
    this.misere = misere;
    this.trust = trust;
    this.patience = patience;
  }

  public Sum evaluate(String expression) {
    // A syntax error is found before any time is spent.
    ExpressionParser.parse(
        expression, (spec, position) -> List.of(NimTerm.nimber(Ordinal.ZERO)), false);
    return ExpressionParser.parse(expression, this::terms, misere);
  }

  public Sum sum(List<Term> terms) {
    return Sum.of(terms, misere);
  }

  /** A game and a position, as they were typed. */
  public record Typed(String spec, String position) {}

  /** Refuses an expression that is more or less than one position of a game with rules. */
  public static Typed single(String expression) {
    List<Typed> found = new ArrayList<>();
    Sum sum =
        ExpressionParser.parse(
            expression,
            (spec, position) -> {
              found.add(new Typed(spec, position));
              return List.of(NimTerm.nimber(Ordinal.ZERO));
            },
            false);
    if (found.size() != 1
        || sum.terms().size() != 1
        || sum.terms().get(0) instanceof SetTerm
        || Specs.path("table", found.get(0).spec).isPresent()) {
      throw Failure.refused(
          Setting.CERTIFICATE
              + " proves one position of one game that is searched, as in cram:5x7(start)");
    }
    return found.get(0);
  }

  /** What finds the positions of an impartial game, here and in later expressions. */
  public PositionSolver solver(String spec) {
    Game game = catalogue.game(spec);
    requireImpartial(game);
    return solvers.computeIfAbsent(
        name(spec, game), unused -> new PositionSolver(catalogue, game, misere, searches));
  }

  private static String name(String spec, Game game) {
    return Specs.path("rules", spec)
        .map(path -> Specs.named("rules", path) + Specs.parameters(game.spec()))
        .orElse(game.spec());
  }

  private List<Term> terms(String spec, String position) {
    Optional<String> table = Specs.path("table", spec);
    if (table.isPresent()) {
      return stored(table.get(), position);
    }
    Game game = catalogue.game(spec);
    requireImpartial(game);
    String name = name(spec, game);
    PositionSolver solver =
        solvers.computeIfAbsent(
            name, unused -> new PositionSolver(catalogue, game, misere, searches));
    if (!new OneHeapFamily().has(game) || catalogue.provenance(game).definesComponents()) {
      return List.of(new PositionTerm(name, solver.solve(position)));
    }
    if (misere && game.splits()) {
      return misereHeaps(
          name,
          (HeapGame) game,
          position,
          heaps -> followers(heaps, solver).map(solved -> new PositionTerm(name, solved)));
    }
    SequenceSpec sequence = SequenceSpec.of(game, misere, false);
    HeapValues values =
        heapValues.computeIfAbsent(name, unused -> HeapValues.computed(sequence, patience));
    Function<BigInteger, Term> single =
        heap -> heap(name, heap, values, solver, Theorems.hasTheorem(sequence));
    return misere
        ? misereHeaps(
            name,
            (HeapGame) game,
            position,
            heaps -> Optional.of(single.apply(heaps.heaps().get(0))))
        : heaps(name, position).stream().map(single).toList();
  }

  /** Their misere value needs all that can follow them. */
  private static Optional<SolvedPosition> followers(MisereHeaps heaps, PositionSolver solver) {
    BigInteger tokens = heaps.heaps().stream().reduce(BigInteger.ZERO, BigInteger::add);
    if (tokens.compareTo(LARGEST_SEARCHED) > 0) {
      return Optional.empty();
    }
    return tokens.longValue() <= FEW_TOKENS
        ? solver.longLook(heaps.position())
        : solver.look(heaps.position());
  }

  private List<Term> misereHeaps(
      String name, HeapGame game, String position, Function<MisereHeaps, Optional<Term>> exact) {
    return List.of(
        new MisereHeaps(
            misereGames.computeIfAbsent(name, unused -> new MisereGame(name, game, patience)),
            heaps(name, position),
            exact));
  }

  /** A large heap comes from the sequence and its period, unless few heaps can follow it. */
  private static Term heap(
      String name, BigInteger heap, HeapValues values, PositionSolver solver, boolean hasTheorem) {
    boolean searchable =
        heap.bitLength() > SHORT_SEQUENCE_BITS && heap.compareTo(LARGEST_SEARCHED) <= 0;
    Optional<SolvedPosition> found =
        searchable && !hasTheorem ? solver.glance(heap.toString()) : Optional.empty();
    try {
      return found.isPresent()
          ? new PositionTerm(name, found.get())
          : HeapTerm.of(name, values, heap);
    } catch (Failure beyond) {
      return new PositionTerm(
          name, (searchable ? solver.look(heap.toString()) : found).orElseThrow(() -> beyond));
    }
  }

  private List<Term> stored(String path, String position) {
    String name = Specs.named("table", path);
    TableReader table = tables.computeIfAbsent(path, unused -> catalogue.open(path, trust));
    TableSpec spec = table.table().spec();
    if (spec.rules() == null && spec.input() == null) {
      requireImpartial(catalogue.builtIn(spec.game()));
    }
    Optional<HeapValues> values = OneHeapTable.of(table).flatMap(OneHeapTable::heapValues);
    if (spec.goal().loopyValues() && !misere) {
      return List.of(LoopyTerm.of(name, table.position(position)));
    }
    if (spec.misere() != misere || (!table.hasValues() && values.isEmpty())) {
      throw Failure.refused(
          "%s %s a term needs %s values, but %s holds %s%s"
              .formatted(
                  misere ? "with" : "without",
                  Setting.MISERE,
                  misere ? "misere" : "normal-play Grundy",
                  path,
                  spec.describe(),
                  spec.goal().loopy() && !misere ? "; solve it with " + Setting.LOOPY_VALUES : ""));
    }
    table.requireMoves();
    if (misere && values.isPresent()) {
      return misereHeaps(
          name,
          values.get().game(),
          position,
          heaps -> Optional.of(HeapTerm.of(name, values.get(), heaps.heaps().get(0))));
    }
    return values.isPresent()
        ? heaps(name, position).stream()
            .<Term>map(heap -> HeapTerm.of(name, values.get(), heap))
            .toList()
        : List.of(new PositionTerm(name, table.position(position)));
  }

  private static void requireImpartial(Game game) {
    if (new PartizanFamily().has(game)) {
      throw Failure.refused(
          game.spec()
              + " is partizan, so it has no Grundy value; see 'nimbus play' and 'nimbus probe'");
    }
  }

  /** Each heap of a one-heap game is a term. */
  private static List<BigInteger> heaps(String name, String position) {
    List<BigInteger> heaps = new ArrayList<>();
    for (String digits : position.split(",", -1)) {
      if (!digits.strip().matches("[0-9]{1,10000}")) {
        throw Failure.refused(
            "bad position '%s': a heap of %s is a whole number, from 0".formatted(position, name));
      }
      heaps.add(new BigInteger(WholeNumbers.unpadded(digits.strip())));
    }
    return heaps;
  }
}
