package dev.nimbus.analysis.sum;

import dev.nimbus.game.Game;
import dev.nimbus.game.HeapGame;
import dev.nimbus.game.Options;
import dev.nimbus.testing.Problems;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A sum as one game, which is searched with no theorem. */
record CombinedGame(List<Part> parts) {
  private static final Map<String, Boolean> SPLITS = new ConcurrentHashMap<>();
  private static final List<String> SPECS =
      List.of(
          "nim:2",
          "wythoff",
          "euclid",
          "moore:3,2",
          "slow:3,2",
          "kayles",
          "0.07",
          "grundy",
          "lasker",
          "0.3F",
          "take:3",
          "subtract:2,3",
          "allbut:1,3",
          "divisors");
  private static final List<String> BOARDS =
      List.of("chomp:2x3", "cram:2x3", "node-kayles:2x2", "geography:2x2");

  record Part(Game game, List<Long> position) {
    String text() {
      long[] columns = position.stream().mapToLong(Long::longValue).toArray();
      String spec = game.spec().replaceFirst("^nim:.*", "nim");
      return spec
          + "("
          + (game instanceof HeapGame
              ? position.stream().map(String::valueOf).collect(Collectors.joining(","))
              : Problems.parse(game, "").space().format(columns))
          + ")";
    }

    List<List<Part>> options() {
      List<List<Part>> options = new ArrayList<>();
      List<Part> pieces = new ArrayList<>();
      game.options(
          position.stream().mapToLong(Long::longValue).toArray(),
          new Options() {
            @Override
            public void addPart(long... part) {
              pieces.add(new Part(game, Problems.boxed(part)));
            }

            @Override
            public void add(long... option) {
              addPart(option);
              options.add(List.copyOf(pieces));
              pieces.clear();
            }
          });
      return options;
    }
  }

  static CombinedGame of(String spec, long... position) {
    return new CombinedGame(
        List.of(new Part(Problems.CATALOGUE.game(spec), Problems.boxed(position))));
  }

  static CombinedGame random(Random random) {
    return new CombinedGame(
        Stream.generate(() -> randomPart(random, 6)).limit(1 + random.nextInt(3)).toList());
  }

  /** One game, or several of Nim. */
  static CombinedGame randomMisere(Random random) {
    return new CombinedGame(
        random.nextInt(3) > 0
            ? List.of(randomPart(random, 13))
            : Stream.generate(() -> of("nim:2", random.nextInt(4), random.nextInt(2)).parts.get(0))
                .limit(1 + random.nextInt(3))
                .toList());
  }

  private static Part randomPart(Random random, int bound) {
    if (random.nextInt(6) == 0) {
      Game board = Problems.CATALOGUE.game(BOARDS.get(random.nextInt(BOARDS.size())));
      List<long[]> positions = Problems.positions(Problems.parse(board, "").space());
      return new Part(board, Problems.boxed(positions.get(random.nextInt(positions.size()))));
    }
    HeapGame game = (HeapGame) Problems.CATALOGUE.game(SPECS.get(random.nextInt(SPECS.size())));
    return new Part(
        game, Problems.boxed(random.longs(game.heaps(), 0, 1 + bound / game.heaps()).toArray()));
  }

  String text() {
    return parts.stream().map(Part::text).collect(Collectors.joining(" + "));
  }

  /** The same for any order of the terms or of split heaps, and with or without empty heaps. */
  static String key(String text) {
    return Stream.of(text.split(" \\+ "))
        .flatMap(CombinedGame::heapsOf)
        .filter(term -> !term.endsWith("(0)"))
        .sorted()
        .collect(Collectors.joining(" + "));
  }

  private List<CombinedGame> options() {
    List<CombinedGame> options = new ArrayList<>();
    for (Part moved : parts) {
      for (List<Part> pieces : moved.options()) {
        List<Part> after = new ArrayList<>(parts);
        after.remove(moved);
        after.addAll(pieces);
        after.sort(Comparator.comparing(Part::toString));
        options.add(new CombinedGame(after));
      }
    }
    return options;
  }

  int value(boolean misere) {
    return value(misere, new HashMap<>());
  }

  private int value(boolean misere, Map<CombinedGame, Integer> known) {
    if (!known.containsKey(this)) {
      BitSet seen = new BitSet();
      options().forEach(option -> seen.set(option.value(misere, known)));
      known.put(this, seen.isEmpty() && misere ? 1 : seen.nextClearBit(0));
    }
    return known.get(this);
  }

  List<String> winningMoves(boolean misere) {
    Map<CombinedGame, Integer> known = new HashMap<>();
    return keys(options().stream().filter(option -> option.value(misere, known) == 0));
  }

  /** The options whose parts' values cancel. */
  List<String> movesTo(ToLongFunction<long[]> value) {
    return keys(
        options().stream()
            .filter(
                option ->
                    option.parts.stream()
                            .mapToLong(part -> value.applyAsLong(new long[] {part.position.get(0)}))
                            .reduce(0, (a, b) -> a ^ b)
                        == 0));
  }

  private static List<String> keys(Stream<CombinedGame> games) {
    return games.map(game -> key(game.text())).distinct().toList();
  }

  private static Stream<String> heapsOf(String term) {
    String name = StringUtils.substringBefore(term, "(");
    return SPLITS.computeIfAbsent(
            name, spec -> Problems.CATALOGUE.game(spec.replace("nim", "nim:1")).splits())
        ? Stream.of(StringUtils.substringBetween(term, "(", ")").split(","))
            .map(heap -> name + "(" + heap + ")")
        : Stream.of(term);
  }
}
