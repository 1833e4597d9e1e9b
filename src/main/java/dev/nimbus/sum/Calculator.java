package dev.nimbus.sum;

import dev.nimbus.duel.Duel;
import dev.nimbus.error.Failure;
import dev.nimbus.error.WholeNumbers;
import dev.nimbus.game.Game;
import dev.nimbus.game.HeapGame;
import dev.nimbus.oracle.HeapValues;
import dev.nimbus.oracle.Spots;
import dev.nimbus.plan.Series;
import dev.nimbus.plugin.Games;
import dev.nimbus.rules.Catalogue;
import dev.nimbus.storage.Folder;
import dev.nimbus.table.Manifest;
import dev.nimbus.table.Recipe;
import dev.nimbus.table.Table;
import java.io.IOException;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Turns expressions into sums. It remembers the one-heap values that it has computed. */
public final class Calculator {
  private final Function<String, Folder> folders;
  private final boolean misere;
  private final boolean trust;
  private final Duration patience;
  private final Map<String, HeapValues> heapValues = new HashMap<>();

  /**
   * {@code folders} says where a path leads.
   *
   * @param trust whether rules that are stored in a table may run
   * @param patience how long to compute for one heap
   */
  public Calculator(
      Function<String, Folder> folders, boolean misere, boolean trust, Duration patience) {
    this.folders = folders;
    this.misere = misere;
    this.trust = trust;
    this.patience = patience;
  }

  public Sum evaluate(String expression) throws IOException {
    // A syntax error is found before any time is spent.
    new Parser(expression, (spec, position) -> List.of(NimTerm.nimber(Ordinal.ZERO)), false).sum();
    return new Parser(expression, this::terms, misere).sum();
  }

  private List<Term> terms(String spec, String position) throws IOException {
    Optional<String> table = Catalogue.path("table", spec);
    if (table.isPresent()) {
      return stored(table.get(), position);
    }
    Game game = Games.named(spec, folders);
    if (game instanceof Duel) {
      throw partizan(game.spec());
    }
    String name =
        Catalogue.path("rules", spec).map(path -> named("rules", path)).orElse(game.spec());
    if (game instanceof HeapGame heap && Series.isSingleHeap(heap) && !(misere && game.splits())) {
      Series series = new Series(heap, Series.Measure.GRUNDY, misere);
      return heaps(
          name,
          heapValues.computeIfAbsent(name, unused -> HeapValues.computed(series, patience)),
          position);
    }
    return List.of(new SpotTerm(name, Spots.solved(game, position, misere)));
  }

  private List<Term> stored(String path, String position) throws IOException {
    String name = named("table", path);
    Folder folder = folders.apply(path);
    Manifest manifest = Table.manifest(folder);
    Recipe recipe = manifest.job().recipe();
    if (recipe.input() == null && !heapValues.containsKey(name)) {
      Table table = Table.of(folder, manifest, trust);
      if (table.problem().isDuel()) {
        throw partizan(recipe.game());
      }
      HeapValues.stored(table).ifPresent(values -> heapValues.put(name, values));
    }
    HeapValues values = heapValues.get(name);
    if (recipe.misere() != misere || recipe.loopy() || (recipe.pOnly() && values == null)) {
      throw Failure.refused(
          "%s --misere a term needs %s values, but %s holds %s"
              .formatted(
                  misere ? "with" : "without",
                  misere ? "misere" : "normal-play Grundy",
                  path,
                  recipe.describe()));
    }
    return values != null
        ? heaps(name, values, position)
        : List.of(new SpotTerm(name, Spots.stored(folder, manifest, position, trust)));
  }

  private static Failure partizan(String spec) {
    return Failure.refused(
        spec + " is partizan, so it has no Grundy value; see 'nimbus play' and 'nimbus probe'");
  }

  /** A spec that reads back as the same path. */
  public static String named(String kind, String path) {
    return kind + ":" + (path.matches("[\\w./:@%=~-]+") ? path : '"' + path + '"');
  }

  /** Each heap of a one-heap game is a term. */
  private static List<Term> heaps(String name, HeapValues values, String position)
      throws IOException {
    List<Term> terms = new ArrayList<>();
    for (String digits : position.split(",", -1)) {
      if (!digits.strip().matches("[0-9]{1,10000}")) {
        throw Failure.refused(
            "bad position '%s': a heap of %s is a whole number, from 0".formatted(position, name));
      }
      BigInteger heap = new BigInteger(WholeNumbers.unpadded(digits.strip()));
      values.reach(heap);
      terms.add(new HeapTerm(name, values, heap));
    }
    return terms;
  }
}
