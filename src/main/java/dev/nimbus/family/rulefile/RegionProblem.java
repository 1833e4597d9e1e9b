package dev.nimbus.family.rulefile;

import dev.nimbus.core.Setting;
import dev.nimbus.engine.model.Guess;
import dev.nimbus.engine.model.Method;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.engine.recurrence.Compilation;
import dev.nimbus.engine.sieve.SieveMethod;
import dev.nimbus.family.heaps.HeapProblem;
import dev.nimbus.family.heaps.space.HeapSpace;
import dev.nimbus.family.rulefile.rules.RuleGame;
import dev.nimbus.table.format.TableSpec;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import org.apache.commons.collections4.ListUtils;

/** A table of a rule file whose positions fill no box, or of which only some heaps are sorted. */
final class RegionProblem extends Problem {
  private final Compilation compilation;
  private final SieveMethod sieve;

  private RegionProblem(RuleGame game, RegionSpace space, TableSpec spec) {
    super(game, space, spec);
    compilation = new Compilation(game, space);
    sieve = new SieveMethod(game, space.box());
  }

  /** It is a table of heaps like any other, if it can be. */
  static Problem of(RuleGame game, TableSpec spec) {
    RegionSpace space = RegionSpace.of(game, spec, HeapSpace.LARGEST_HEAP, false);
    TableSpec bounded = spec.withBounds(0, space.bounds());
    if (!game.isBounded() && space.simplest() instanceof HeapSpace) {
      return new HeapProblem(game, HeapSpace.of(game, space.bounds(), spec.sorted()), bounded, 0);
    }
    return new RegionProblem(game, space, bounded);
  }

  @Override
  public Problem withSpec(TableSpec other) {
    return of((RuleGame) game(), other);
  }

  @Override
  public List<Method> methods() {
    return ListUtils.union(compilation.methods(true), List.of(sieve));
  }

  @Override
  public Guess guess() {
    return compilation.guess();
  }

  @Override
  public Optional<SortedMap<Integer, Double>> listedLines(boolean all) {
    return compilation.listedLines(all);
  }

  @Override
  public String advice() {
    return "lower " + Setting.MAX + " or the game's parameters";
  }
}
