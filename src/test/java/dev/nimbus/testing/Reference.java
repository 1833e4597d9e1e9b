package dev.nimbus.testing;

import dev.nimbus.core.space.Box;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.family.oneheap.OneHeapProblem;
import dev.nimbus.family.partizan.rules.PartizanGame;
import dev.nimbus.game.Options;
import dev.nimbus.table.format.Part;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The plain definition, with ordinary collections: what every kernel is held to. */
public final class Reference {
  private Reference() {}

  /** The rows of one part of the problem's table, in table order. */
  public static List<List<Long>> rows(Problem problem, Part part) {
    if (part == Part.SEQUENCE) {
      return sequence(problem);
    }
    if (part == Part.EDGES || part == Part.VERTICES) {
      return List.of();
    }
    Box box = problem.space().box();
    long[][] known = new long[number(box.high(), box) + 1][];
    List<List<Long>> rows = new ArrayList<>();
    List<long[]> positions = Problems.positions(problem.space().unsorted());
    for (long[] position :
        positions.stream().sorted(Comparator.comparingLong(problem.game()::rank)).toList()) {
      int outright =
          problem.game() instanceof PartizanGame partizan
              ? partizan.pliesToWinOutright(position)
              : -1;
      known[number(position, box)] =
          outright >= 0
              ? new long[] {1, outright}
              : evaluate(options(problem, position.clone(), known), problem.misere());
    }
    for (long[] position : positions) {
      long[] value = known[number(position, box)];
      boolean stored = part == Part.VALUES ? !problem.pOnly() : value[0] == 0;
      if (problem.game() instanceof PartizanGame sided) {
        long winner = position[position.length - 1] ^ (value[0] == 0 ? 1 : 0);
        String kept = problem.spec().goal().winner();
        stored &=
            kept == null || (part == Part.VALUES && kept.equals(sided.sides().get((int) winner)));
        value = new long[] {winner, value[1]};
      }
      if (stored && problem.space().contains(position)) {
        List<Long> row = new ArrayList<>(Problems.boxed(position));
        row.addAll(Problems.boxed(value));
        rows.add(row.subList(0, position.length + valueColumns(problem, part)));
      }
    }
    return rows;
  }

  private static int valueColumns(Problem problem, Part part) {
    boolean two = problem.remoteness() || problem.game() instanceof PartizanGame;
    return part != Part.VALUES ? 0 : two ? 2 : 1;
  }

  private static int number(long[] position, Box box) {
    long number = 0;
    for (int heap = 0; heap < position.length; heap++) {
      number = number * (box.high()[heap] + 1) + position[heap];
    }
    return (int) number;
  }

  private static List<List<Long>> sequence(Problem problem) {
    if (!(problem instanceof OneHeapProblem oneHeap && oneHeap.storesSequence())) {
      return List.of();
    }
    long[] values = Sequences.plain(oneHeap.sequences().get(0), (int) oneHeap.largestHeap() + 1);
    return IntStream.range(0, values.length)
        .mapToObj(heap -> Problems.boxed(heap, values[heap]))
        .toList();
  }

  private static List<long[]> options(Problem problem, long[] position, long[][] known) {
    Box box = problem.space().box();
    List<long[]> options = new ArrayList<>();
    problem
        .game()
        .options(
            position,
            new Options() {
              private long parts;

              @Override
              public void addPart(long... part) {
                parts ^= known[number(part, box)][0];
              }

              @Override
              public void add(long... option) {
                long[] value = known[number(option, box)];
                options.add(new long[] {value[0] ^ parts, value[1]});
                parts = 0;
              }
            });
    return options;
  }

  /** The Grundy value and the remoteness. */
  public static long[] evaluate(List<long[]> options, boolean misere) {
    if (options.isEmpty()) {
      return new long[] {misere ? 1 : 0, 0};
    }
    BitSet seen = new BitSet();
    options.forEach(option -> seen.set((int) option[0]));
    long mex = seen.nextClearBit(0);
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
