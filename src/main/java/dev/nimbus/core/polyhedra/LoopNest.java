package dev.nimbus.core.polyhedra;

import dev.nimbus.core.space.Box;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Nested loops over the whole points of a polyhedron. The bounds of a loop depend on the variables
 * that are given, and on the loops outside it. For 1 <= k <= l <= x with x given, the guard is x >=
 * 1, k runs from 1 to x, and l from k to x.
 *
 * @param guard what the given variables must meet
 * @param loops from the outermost
 */
public record LoopNest(Polyhedron guard, List<Loop> loops) implements Serializable {
  private static final int SAMPLES = 128;

  /** A search for a point gives up after so many steps. */
  private static final int MOST_STEPS = 1 << 18;

  /** One variable, and the constraints that bound it from below and from above. */
  public record Loop(int variable, Linear[] lower, Linear[] upper) implements Serializable {
    /** The point has the outer variables. Its entry for this one is overwritten. */
    public long first(long[] point) {
      point[variable] = 0;
      long first = Long.MIN_VALUE;
      for (Linear bound : lower) {
        first = Math.max(first, -quotient(bound.at(point), bound.coefficient(variable)));
      }
      return first;
    }

    public long last(long[] point) {
      point[variable] = 0;
      long last = Long.MAX_VALUE;
      for (Linear bound : upper) {
        last = Math.min(last, quotient(bound.at(point), -bound.coefficient(variable)));
      }
      return last;
    }

    /** Whether it has one value at most, which needs no division. */
    public boolean isSingle() {
      return lower.length == 1
          && upper.length == 1
          && lower[0].equals(upper[0].times(-1))
          && hasUnitSteps();
    }

    boolean hasUnitSteps() {
      return Stream.concat(Stream.of(lower), Stream.of(upper))
          .allMatch(bound -> Math.abs(bound.coefficient(variable)) == 1);
    }

    private static long quotient(long number, long divisor) {
      return divisor == 1 ? number : Math.floorDiv(number, divisor);
    }
  }

  /** Loops over the variables in {@code [from, to)}. The earlier ones meet what is known. */
  public static LoopNest of(Polyhedron points, int from, int to, Polyhedron known) {
    return of(points, IntStream.range(from, to).toArray(), known);
  }

  /** Loops over these variables, from the outermost. */
  public static LoopNest of(Polyhedron points, int[] variables, Polyhedron known) {
    Deque<Loop> loops = new ArrayDeque<>();
    Polyhedron rest = points;
    for (int depth = variables.length - 1; depth >= 0; depth--) {
      int variable = variables[depth];
      Polyhedron outer = rest.without(variable);
      List<Linear> own =
          rest.constraints().stream().filter(each -> each.coefficient(variable) != 0).toList();
      List<Linear> bounds = own.size() <= 2 ? own : needed(own, known.and(outer));
      loops.addFirst(new Loop(variable, side(bounds, variable, 1), side(bounds, variable, -1)));
      rest = outer;
    }
    return new LoopNest(rest.given(known), List.copyOf(loops));
  }

  private static List<Linear> needed(List<Linear> bounds, Polyhedron known) {
    // Where nothing is known to be possible, anything would follow.
    return known.isEmpty() ? bounds : Polyhedron.of(bounds).given(known).constraints();
  }

  private static Linear[] side(List<Linear> bounds, int variable, int sign) {
    return bounds.stream()
        .filter(bound -> Long.signum(bound.coefficient(variable)) == sign)
        .toArray(Linear[]::new);
  }

  /** Loops over all the variables. */
  public static LoopNest of(Polyhedron points) {
    return of(points, 0, points.width(), Polyhedron.ALL);
  }

  /** Its guard and all its bounds. */
  public Polyhedron points() {
    return loops.stream()
        .map(loop -> Polyhedron.ALL.and(loop.lower).and(loop.upper))
        .reduce(guard, Polyhedron::and);
  }

  /** Shows the points in order, for as long as {@code more} returns true. */
  public boolean walk(long[] point, Predicate<long[]> more) {
    return walk(point, loops.size(), more);
  }

  /** The same for the outermost so many loops. */
  public boolean walk(long[] point, int depth, Predicate<long[]> more) {
    return !guard.contains(point) || walk(point, 0, depth, more);
  }

  private boolean walk(long[] point, int level, int depth, Predicate<long[]> more) {
    if (level == depth) {
      return more.test(point);
    }
    Loop loop = loops.get(level);
    for (long value = loop.first(point), last = loop.last(point); value <= last; value++) {
      point[loop.variable] = value;
      if (!walk(point, level + 1, depth, more)) {
        return false;
      }
    }
    return true;
  }

  /** Shows the points within a box in order, as runs of the innermost loop. The point is lent. */
  public void runs(Box part, ObjLongConsumer<long[]> receiver) {
    if (guard.contains(part.low())) {
      runs(part, 0, part.low().clone(), receiver);
    }
  }

  private void runs(Box part, int level, long[] point, ObjLongConsumer<long[]> receiver) {
    Loop loop = loops.get(level);
    long first = Math.max(loop.first(point), part.low()[loop.variable]);
    long last = Math.min(loop.last(point), part.high()[loop.variable]);
    if (level + 1 < loops.size()) {
      for (long value = first; value <= last; value++) {
        point[loop.variable] = value;
        runs(part, level + 1, point, receiver);
      }
    } else if (first <= last) {
      point[loop.variable] = first;
      receiver.accept(point, last - first + 1);
    }
  }

  /** The first point of loops over all the variables, if a short search finds it. */
  public Optional<long[]> firstPoint() {
    long[] point = new long[loops.size()];
    int[] steps = {MOST_STEPS};
    return guard.contains(point) && search(point, 0, steps) ? Optional.of(point) : Optional.empty();
  }

  private boolean search(long[] point, int level, int[] steps) {
    if (level == loops.size()) {
      return true;
    }
    Loop loop = loops.get(level);
    long last = loop.last(point);
    long first = loop.lower.length == 0 ? Math.min(0, last) : loop.first(point);
    // One endless loop must not take all the steps.
    for (long value = first; value <= last && value - first < 256 && steps[0]-- > 0; value++) {
      point[loop.variable] = value;
      if (search(point, level + 1, steps)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Draws each variable of the outermost so many loops evenly from its range.
   *
   * @return the product of the sizes of those ranges, which is 0 if one was empty
   */
  public double draw(long[] point, int depth, SplittableRandom random) {
    double choices = guard.contains(point) ? 1 : 0;
    for (int level = 0; level < depth && choices > 0; level++) {
      Loop loop = loops.get(level);
      long first = loop.first(point);
      long last = loop.last(point);
      choices *= Math.max(0, (double) last - first + 1);
      point[loop.variable] = first < last ? random.nextLong(first, Math.addExact(last, 1)) : first;
    }
    return choices;
  }

  /** About how many points the outermost so many loops have, by Knuth's estimate for a tree. */
  public double estimate(int depth) {
    SplittableRandom random = new SplittableRandom(1);
    long[] point = new long[loops.size()];
    double sum = 0;
    for (int sample = 0; sample < SAMPLES; sample++) {
      sum += draw(point, depth, random);
    }
    return sum / SAMPLES;
  }
}
