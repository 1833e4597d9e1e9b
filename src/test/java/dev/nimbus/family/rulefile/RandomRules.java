package dev.nimbus.family.rulefile;

import dev.nimbus.core.space.Box;
import dev.nimbus.testing.Problems;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.LongBinaryOperator;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.collections4.CollectionUtils;

/**
 * A random rule file, beside the same rules in plain Java. Those try every value of every choice,
 * and so share nothing with the compiler.
 */
final class RandomRules {
  private static final List<String> NAMES = List.of("x", "y", "z");

  final int heaps;
  final int max;
  final boolean symmetric;
  final boolean splits;
  private final Random random;
  private final Condition positions;
  private final Condition terminal;
  private final List<Line> moves = new ArrayList<>();
  private final Map<List<Long>, List<List<List<Long>>>> options = new HashMap<>();

  /** Of the heaps, and then the choices k and l. */
  private record Term(String text, ToLongFunction<long[]> value) {
    long at(long[] point) {
      return value.applyAsLong(point);
    }

    Term with(String pattern, Term other, LongBinaryOperator join) {
      return new Term(
          pattern.formatted(text, other.text), p -> join.applyAsLong(at(p), other.at(p)));
    }

    Term plus(Term other) {
      return with("(%s + %s)", other, Long::sum);
    }

    Term minus(Term other) {
      return with("(%s - %s)", other, (a, b) -> a - b);
    }

    Term times(Term other) {
      return with("%s*%s", other, (a, b) -> a * b);
    }

    Condition is(String sign, Term other, IntPredicate order) {
      return new Condition(
          text + " " + sign + " " + other.text, p -> order.test(Long.compare(at(p), other.at(p))));
    }

    Condition atMost(Term other) {
      return is("<=", other, order -> order <= 0);
    }
  }

  private record Condition(String text, Predicate<long[]> holds) {
    Condition and(Condition other) {
      return new Condition(text + " and " + other.text, holds.and(other.holds));
    }
  }

  private record Line(List<List<Term>> parts, int choices, Condition condition) {}

  RandomRules(Random random) {
    this.random = random;
    heaps = List.of(1, 2, 2, 2, 2, 3).get(random.nextInt(6));
    max = new int[] {90, 17, 8}[heaps - 1] + random.nextInt(heaps == 3 ? 2 : 8);
    symmetric = heaps > 1 && random.nextInt(5) < 2;
    splits = random.nextInt(12) == 0;
    Term tokens =
        IntStream.range(0, heaps).mapToObj(RandomRules::heap).reduce(Term::plus).orElseThrow();
    boolean grows = heaps > 1 && random.nextInt(5) < 2;
    positions = grows ? tokens.atMost(number(max)) : domain();
    terminal = random.nextInt(4) == 0 ? tokens.atMost(number(random.nextInt(4))) : null;
    for (int count = 1 + random.nextInt(3); count > 0; count--) {
      moves.add(move(grows));
    }
  }

  private Condition domain() {
    Term last = heap(heaps - 1);
    return switch (symmetric ? -1 : random.nextInt(14)) {
      case 0 -> heap(0).atMost(last.plus(number(3)));
      case 1 ->
          new Condition(
              "(x <= 4 or %s <= 9)".formatted(last.text), p -> p[0] <= 4 || last.at(p) <= 9);
      case 2 -> heap(0).times(last).atMost(number(3 * max));
      default -> null;
    };
  }

  private static Term heap(int heap) {
    return new Term(NAMES.get(heap), p -> p[heap]);
  }

  private Term choice(int index) {
    return new Term(index == 0 ? "k" : "l", p -> p[heaps + index]);
  }

  private static Term number(long value) {
    return new Term(Long.toString(value), p -> value);
  }

  private Term floor(Term term) {
    return term.with("floor(%s/%s)", number(2 + random.nextInt(2)), Math::floorDiv);
  }

  private Line move(boolean grows) {
    int choices = List.of(0, 1, 1, 1, 1, 2, 2).get(random.nextInt(7));
    Term k = choices == 0 ? number(1 + random.nextInt(3)) : choice(0);
    int lowered = random.nextInt(heaps);
    Term rest = heap(lowered).minus(random.nextInt(5) == 0 ? number(2).times(k) : k);
    List<Term> option = new ArrayList<>();
    for (int heap = 0; heap < heaps; heap++) {
      option.add(
          heap == lowered ? rest : other(heap(heap), k, choices == 2 ? choice(1) : k, rest, grows));
    }
    Condition condition = number(1 + random.nextInt(5) / 4).atMost(k);
    if (choices == 2) {
      condition =
          condition.and(
              choice(1).atMost(random.nextBoolean() ? k.plus(number(2)) : heap(heaps - 1)));
    }
    for (int count = random.nextInt(3); count > 0; count--) {
      condition =
          condition.and(condition(k, choices == 2 ? choice(1) : heap(random.nextInt(heaps))));
    }
    List<Term> part = new ArrayList<>(Collections.nCopies(heaps, number(0)));
    part.set(lowered, k.minus(number(1)));
    return new Line(splits ? List.of(part, option) : List.of(option), choices, condition);
  }

  private Term other(Term heap, Term k, Term l, Term rest, boolean grows) {
    return switch (random.nextInt(grows ? 16 : 10)) {
      case 0, 1, 2 -> heap;
      case 3, 4 -> heap.minus(l);
      case 5 -> heap.minus(floor(l));
      case 6 -> heap.with("min(%s, %s)", floor(rest), Math::min);
      case 7 -> heap.minus(l).with("max(%s, %s)", number(0), Math::max);
      case 8 -> random.nextBoolean() ? heap.minus(l.times(l)) : heap.minus(number(1));
      case 9 -> number(2).times(k).with("min(%s, %s)", rest, Math::min);
      case 10, 11, 13, 14 -> heap.plus(k).minus(number(1));
      case 12 -> heap.plus(floor(k));
      default -> k.minus(number(1));
    };
  }

  private Condition condition(Term k, Term other) {
    Term heap = heap(random.nextInt(heaps));
    Term small = number(random.nextInt(3));
    return switch (random.nextInt(11)) {
      case 0 ->
          k.with("%s %% %s", number(2 + random.nextInt(3)), Math::floorMod)
              .is("!=", small, order -> order != 0);
      case 1 ->
          heap.plus(k)
              .with("%s %% %s", number(3), Math::floorMod)
              .is("=", small, order -> order == 0);
      case 2 -> k.atMost(number(4 + random.nextInt(max / 2)));
      case 3 -> new Condition(k.text + " <= " + heap.text + "/2", p -> 2 * k.at(p) <= heap.at(p));
      case 4 -> k.is("!=", other, order -> order != 0);
      case 5 -> k.atMost(other.plus(small));
      case 6 -> k.is(">", other, order -> order > 0);
      case 7 -> k.with("abs(%s - %s)", other, (a, b) -> Math.abs(a - b)).atMost(small);
      case 8 -> heap.atMost(other.plus(number(random.nextInt(6))));
      case 9 -> k.with("xor(%s, %s)", other, (a, b) -> a ^ b).atMost(heap.plus(number(5)));
      default -> {
        Condition one = condition(k, other);
        Condition two = condition(k, other);
        yield new Condition(
            "(" + one.text + " or not " + two.text + ")", one.holds.or(two.holds.negate()));
      }
    };
  }

  String text() {
    StringBuilder text =
        new StringBuilder("heaps " + String.join(", ", NAMES.subList(0, heaps)) + "\n");
    text.append(symmetric ? "symmetric\n" : "");
    text.append(positions == null ? "" : "positions where " + positions.text + "\n");
    text.append(terminal == null ? "" : "terminal where " + terminal.text + "\n");
    for (Line move : moves) {
      text.append("move ")
          .append(
              move.parts.stream()
                  .map(part -> part.stream().map(Term::text).collect(Collectors.joining(", ")))
                  .collect(Collectors.joining(" plus ")))
          .append(List.of("", " for k", " for k, l").get(move.choices))
          .append(" where " + move.condition.text + "\n");
    }
    return text.toString();
  }

  /** In the order of a table. */
  List<List<Long>> positions() {
    List<List<Long>> all = new ArrayList<>();
    Box box = new Box(new long[heaps], LongStream.generate(() -> max).limit(heaps).toArray());
    long[] position = new long[heaps];
    do {
      if (positions == null || positions.holds.test(position)) {
        all.add(Problems.boxed(position));
      }
    } while (box.next(position));
    return all;
  }

  /** Each as its parts. */
  List<List<List<Long>>> options(List<Long> position) {
    return options.computeIfAbsent(position, this::list);
  }

  private List<List<List<Long>>> list(List<Long> position) {
    Set<List<List<Long>>> found = new HashSet<>();
    List<Integer> unchanged = IntStream.range(0, heaps).boxed().toList();
    if (terminal == null
        || !terminal.holds.test(position.stream().mapToLong(heap -> heap).toArray())) {
      for (List<Integer> order :
          symmetric ? CollectionUtils.permutations(unchanged) : List.of(unchanged)) {
        long[] point = Arrays.copyOf(order.stream().mapToLong(position::get).toArray(), heaps + 2);
        moves.forEach(move -> list(move, point, order, found));
      }
    }
    return List.copyOf(found);
  }

  private void list(Line move, long[] point, List<Integer> order, Set<List<List<Long>>> found) {
    for (point[heaps] = 0; point[heaps] <= (move.choices > 0 ? max : 0); point[heaps]++) {
      for (point[heaps + 1] = 0;
          point[heaps + 1] <= (move.choices > 1 ? max + 2 : 0);
          point[heaps + 1]++) {
        if (move.condition.holds.test(point)) {
          List<List<Long>> parts =
              move.parts.stream()
                  .map(
                      part ->
                          IntStream.range(0, heaps)
                              .mapToObj(heap -> part.get(order.indexOf(heap)).at(point))
                              .toList())
                  .toList();
          if (parts.stream().flatMap(List::stream).allMatch(heap -> heap >= 0)) {
            found.add(parts);
          }
        }
      }
    }
  }
}
