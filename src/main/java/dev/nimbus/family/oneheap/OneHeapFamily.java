package dev.nimbus.family.oneheap;

import dev.nimbus.core.Goal;
import dev.nimbus.core.Specs;
import dev.nimbus.core.storage.Folder;
import dev.nimbus.engine.CertificateKind;
import dev.nimbus.engine.GameEntry;
import dev.nimbus.engine.Query;
import dev.nimbus.engine.TermFamily;
import dev.nimbus.engine.model.Plan;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.engine.read.BlockTable;
import dev.nimbus.engine.read.TableReader;
import dev.nimbus.engine.solve.TableJob;
import dev.nimbus.engine.spark.Cluster;
import dev.nimbus.engine.term.Followers;
import dev.nimbus.engine.term.Terms;
import dev.nimbus.engine.verify.TableCheck;
import dev.nimbus.family.heaps.HeapFamily;
import dev.nimbus.family.oneheap.check.OneHeapCheck;
import dev.nimbus.family.oneheap.check.PeriodCertificate;
import dev.nimbus.family.oneheap.check.QuotientCertificate;
import dev.nimbus.family.oneheap.rules.CodedGame;
import dev.nimbus.family.oneheap.rules.Divisors;
import dev.nimbus.family.oneheap.rules.HeapMultiset;
import dev.nimbus.family.oneheap.rules.SeveralHeaps;
import dev.nimbus.family.oneheap.rules.SplittingGame;
import dev.nimbus.family.oneheap.rules.Subtraction;
import dev.nimbus.family.oneheap.sequence.SequenceSpec;
import dev.nimbus.family.oneheap.sum.HeapTerms;
import dev.nimbus.game.Game;
import dev.nimbus.game.HeapGame;
import dev.nimbus.table.format.Manifest;
import dev.nimbus.table.format.TableSpec;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;

/** Games on a single heap, which have a sequence of values and may have a period. */
public final class OneHeapFamily extends HeapFamily implements TermFamily {
  private static final GameEntry CODES =
      new GameEntry(
          "D.DDD",
          "0.137",
          "an octal or hexadecimal code; bit p of digit k: take k and leave p heaps",
          CodedGame::parse);

  @Override
  public List<GameEntry> entries() {
    return List.of(
        CODES,
        coded("kayles", "0.77", "take 1 or 2 neighbours from a row"),
        coded("dawson-chess", "0.137", "take a place in a row, and its neighbours"),
        coded("dawson-kayles", "0.07", "take 2 neighbours from a row"),
        coded("officers", "0.6", "take 1, and leave one heap or two"),
        coded("treblecross", "0.007", "take 3 neighbours from a row"),
        GameEntry.named("grundy", "split a heap into two unequal ones", SplittingGame.GRUNDY),
        GameEntry.named(
            "lasker",
            "take any positive number from a heap, or split it in two",
            SplittingGame.LASKER),
        new GameEntry("take:K", "take:4", "one heap; take from 1 to K", Subtraction::take),
        new GameEntry(
            "subtract:A,B,...",
            "subtract:1,3,4",
            "one heap; take a member of the set, which may be squares, primes or fibonacci",
            Subtraction::subtract),
        new GameEntry(
            "allbut:A,B,...",
            "allbut:2,3",
            "one heap; take any number outside the set",
            Subtraction::allBut),
        GameEntry.named(
            "divisors", "one heap; take a divisor of it that is smaller than it", new Divisors()));
  }

  private static GameEntry coded(String name, String code, String rules) {
    return GameEntry.named(name, code + ": " + rules, CodedGame.of(code));
  }

  @Override
  public Optional<GameEntry> entry(String spec) {
    return CodedGame.isMeant(spec) ? Optional.of(CODES) : super.entry(spec);
  }

  Game parse(String spec) {
    return entry(Specs.tidy(spec)).orElseThrow().parse(spec);
  }

  @Override
  public boolean has(Game game) {
    return game instanceof HeapGame heap && SequenceSpec.isSingleHeap(heap);
  }

  @Override
  public Problem problem(Game game, TableSpec spec) {
    HeapGame single = (HeapGame) game;
    HeapGame played = spec.heaps() > 1 ? new SeveralHeaps(single, spec.heaps()) : single;
    return new OneHeapProblem(single, played, spec);
  }

  @Override
  public Problem reachable(Game game, TableSpec spec) {
    HeapGame single = (HeapGame) game;
    return spec.heaps() > 1
        ? reachable(new SeveralHeaps(single, spec.heaps()), spec, spec.heaps())
        : reachable(single, spec, 0);
  }

  @Override
  public TableJob job(Plan plan, Cluster cluster) {
    return plan.method() instanceof SequenceMethod
        ? new SequenceJob(plan, cluster)
        : super.job(plan, cluster);
  }

  @Override
  public BlockTable open(Problem problem, Folder folder, Manifest manifest) {
    return OneHeapTable.of(problem, folder, manifest)
        .map(BlockTable.class::cast)
        .orElseGet(() -> super.open(problem, folder, manifest));
  }

  /** Misere values do not add, so the heaps into which one splits stay a single position. */
  @Override
  public Query query(Game game, String text, boolean misere) {
    if (!misere || !game.splits()) {
      return super.query(game, text, misere);
    }
    HeapGame heap = (HeapGame) game;
    TableSpec spec = TableSpec.of(game.spec(), List.of(), Goal.values(true));
    Problem problem = new Problem(new HeapMultiset(heap), anyHeaps(heap), spec);
    return new Query(
        problem, HeapMultiset.position(LongStream.of(heaps(text, heap, 0))), Optional::empty);
  }

  @Override
  public Optional<TableCheck> check(TableReader table) {
    return OneHeapTable.of(table)
        .map(heaps -> new OneHeapCheck(heaps, heaps.problem().sequences(), heaps.period()));
  }

  @Override
  public Terms terms(Game game, Terms.Settings settings, Followers followers) {
    return HeapTerms.of((HeapGame) game, settings, followers);
  }

  @Override
  public Optional<Terms> terms(TableReader table, Terms.Settings settings) {
    return OneHeapTable.of(table)
        .flatMap(OneHeapTable::heapValues)
        .map(values -> HeapTerms.of(values, settings));
  }

  @Override
  public List<CertificateKind> certificates() {
    return List.of(PeriodCertificate.KIND, QuotientCertificate.KIND);
  }
}
