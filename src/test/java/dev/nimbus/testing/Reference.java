package dev.nimbus.testing;

import dev.nimbus.game.Options;
import dev.nimbus.plan.Method;
import dev.nimbus.plan.Problem;
import dev.nimbus.space.HeapSpace;
import dev.nimbus.table.Part;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The plain definition, with ordinary collections: what every kernel is held to. */
public final class Reference {
  private Reference() {}

  /** The rows of one part of the problem's table, in table order. */
  public static List<List<Long>> rows(Problem problem, Part part) {
    if (part == Part.SEQUENCE) {
      return sequence(problem);
    }
    Map<List<Long>, long[]> known = new HashMap<>();
    List<List<Long>> rows = new ArrayList<>();
    for (long[] position : Problems.positions(new HeapSpace(problem.space().box(), false))) {
      List<long[]> options = options(problem, position, known);
      long[] value = evaluate(options, problem.misere());
      known.put(Problems.boxed(position), value);
      boolean stored = part == Part.VALUES ? !problem.pOnly() : value[0] == 0;
      if (stored && problem.space().contains(position)) {
        List<Long> row = new ArrayList<>(Problems.boxed(position));
        row.addAll(Problems.boxed(value));
        rows.add(row.subList(0, part.columns(problem).size()));
      }
    }
    return rows;
  }

  private static List<List<Long>> sequence(Problem problem) {
    if (!Method.SEQUENCE.suits(problem) || !problem.storesSequence()) {
      return List.of();
    }
    long[] values = Sequences.plain(problem.series().get(0), (int) problem.largestHeap() + 1);
    return IntStream.range(0, values.length)
        .mapToObj(heap -> Problems.boxed(heap, values[heap]))
        .toList();
  }

  private static List<long[]> options(
      Problem problem, long[] position, Map<List<Long>, long[]> known) {
    List<long[]> options = new ArrayList<>();
    problem
        .game()
        .options(
            position,
            new Options() {
              private long parts;

              @Override
              public void addPart(long[] part) {
                parts ^= known.get(Problems.boxed(part))[0];
              }

              @Override
              public void add(long[] option) {
                long[] value = known.get(Problems.boxed(option));
                options.add(new long[] {value[0] ^ parts, value[1]});
                parts = 0;
              }
            });
    return options;
  }

  /** The Grundy value and the remoteness. */
  private static long[] evaluate(List<long[]> options, boolean misere) {
    if (options.isEmpty()) {
      return new long[] {misere ? 1 : 0, 0};
    }
    Set<Long> seen = options.stream().map(option -> option[0]).collect(Collectors.toSet());
    long mex =
        LongStream.iterate(0, n -> n + 1).filter(n -> !seen.contains(n)).findFirst().orElseThrow();
    long next =
        mex == 0
            ? options.stream().mapToLong(option -> option[1]).max().orElseThrow()
            : options.stream()
                .filter(option -> option[0] == 0)
                .mapToLong(option -> option[1])
                .min()
                .orElseThrow();
    return new long[] {mex, next + 1};
  }
}
