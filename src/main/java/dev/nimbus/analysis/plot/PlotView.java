package dev.nimbus.analysis.plot;

import static java.util.stream.Collectors.joining;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Setting;
import dev.nimbus.core.Specs;
import dev.nimbus.core.Values;
import dev.nimbus.core.Words;
import dev.nimbus.core.space.Box;
import dev.nimbus.core.space.Space;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.engine.read.BlockTable;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The part of a table of heaps that a picture shows.
 *
 * @param region the range of each heap
 * @param free the heaps that were not given one size, in order
 */
public record PlotView(BlockTable table, Box region, List<Integer> free, boolean remoteness) {
  private static final Pattern SLICE =
      Pattern.compile("([^=]+)=([0-9]{1,18})(?:\\.\\.([0-9]{1,18}))?");
  private static final int SIDE = 1024;

  /** {@code slices} are such as {@code h2=5} and {@code h0=0..99}. */
  public static PlotView of(BlockTable table, List<String> slices, boolean remoteness) {
    Problem problem = table.problem();
    if (!problem.space().isOfSizes()) {
      throw Failure.refused(
          "a plot is of heaps, but %s is played on a board; probe draws its positions"
              .formatted(problem.game().spec()));
    }
    if (remoteness && !problem.remoteness()) {
      throw Failure.refused("the table was solved without " + Setting.REMOTENESS);
    }
    Box whole = new Box(problem.space().box().low(), problem.space().box().high().clone());
    int[] sorted = problem.space().sortedColumns();
    IntStream.of(sorted)
        .forEach(heap -> whole.high()[heap] = whole.high()[sorted[sorted.length - 1]]);
    Box region = new Box(whole.low().clone(), whole.high().clone());
    List<Integer> free = new ArrayList<>(IntStream.range(0, whole.axes()).boxed().toList());
    slices.forEach(slice -> narrow(slice, problem.space().columns(), whole, region, free));
    if (free.isEmpty()) {
      throw Failure.refused(Setting.SLICE + " leaves no heap to draw; probe gives one position");
    }
    return new PlotView(table, region, free, remoteness);
  }

  private static void narrow(
      String slice, List<String> names, Box whole, Box region, List<Integer> free) {
    Matcher parts = SLICE.matcher(Specs.tidy(slice));
    int heap = parts.matches() ? Words.indexOf(names, parts.group(1)) : -1;
    if (heap < 0) {
      throw Failure.refused(
          "bad %s '%s': write a heap from %s to %s and a size or a range, as in %3$s=5 or %3$s=0..99"
              .formatted(Setting.SLICE, slice, names.get(0), names.get(names.size() - 1)));
    }
    long low = Long.parseLong(parts.group(2));
    long high = parts.group(3) == null ? low : Long.parseLong(parts.group(3));
    if (low > high) {
      throw Failure.refused(
          "bad %s '%s': write a range from small to large".formatted(Setting.SLICE, slice));
    }
    if (low < whole.low()[heap] || high > whole.high()[heap]) {
      throw Failure.refused(
          "%s %s is outside the table, in which %s runs from %d to %d"
              .formatted(
                  Setting.SLICE, slice, names.get(heap), whole.low()[heap], whole.high()[heap]));
    }
    region.low()[heap] = low;
    region.high()[heap] = high;
    if (parts.group(3) == null) {
      free.remove(Integer.valueOf(heap));
    }
  }

  Problem problem() {
    return table.problem();
  }

  String name(int heap) {
    return problem().space().columns().get(heap);
  }

  /** With only the first so many free heaps left free, and the others at their smallest. */
  PlotView keeping(int heaps) {
    Box slice = new Box(region.low(), region.high().clone());
    free.stream().skip(heaps).forEach(heap -> slice.high()[heap] = slice.low()[heap]);
    return new PlotView(table, slice, free.subList(0, heaps), remoteness);
  }

  /** Of a free heap, counted from 0. */
  Axis axis(int index, int pixels) {
    int heap = free.get(index);
    return Axis.of(name(heap), region.low()[heap], region.high()[heap], pixels);
  }

  /** The first two free heaps, with square cells unless one is far longer. */
  List<Axis> plane() {
    if (free.size() < 2) {
      throw Failure.refused(
          "this kind of plot needs two heaps that vary; try %s sequence".formatted(Setting.KIND));
    }
    List<Axis> axes = List.of(axis(0, SIDE), axis(1, SIDE));
    int scale = Math.min(axes.get(0).scale(), axes.get(1).scale());
    return axes.stream()
        .map(axis -> axis.scale() <= 3 * scale ? axis.scaled(scale) : axis)
        .toList();
  }

  String measure() {
    return remoteness ? "remoteness" : problem().goal().grundyColumn();
  }

  String title() {
    return problem().game().spec()
        + (problem().misere() ? ", misere" : "")
        + IntStream.range(0, region.axes())
            .filter(heap -> !free.contains(heap))
            .mapToObj(heap -> ", " + name(heap) + " = " + region.low()[heap])
            .collect(joining());
  }

  /**
   * Of the first position of each cell of the axes, which are those of the first free heaps: the
   * values, or 0 and 1 for P and N, and -1 outside the table.
   */
  long[] values(Axis... axes) {
    Space space = problem().space();
    Box cells =
        new Box(
            new long[axes.length], Stream.of(axes).mapToLong(axis -> axis.cells() - 1).toArray());
    long[] values = new long[cells.volume().intValueExact()];
    IntArrayList indexes = new IntArrayList();
    LongArrayList inside = new LongArrayList();
    long[] cell = new long[axes.length];
    long[] position = region.low().clone();
    long[] buffer = new long[position.length];
    for (int index = 0; index < values.length; index++, cells.next(cell)) {
      for (int axis = 0; axis < axes.length; axis++) {
        position[free.get(axis)] = axes[axis].low() + cell[axis] * axes[axis].stride();
      }
      if (space.contains(space.stored(position, buffer))) {
        indexes.add(index);
        inside.addElements(inside.size(), position);
      }
    }
    Values found = table.values().of(inside);
    Arrays.fill(values, -1);
    for (int at = 0; at < indexes.size(); at++) {
      values[indexes.getInt(at)] = (remoteness ? found.remoteness() : found.grundy())[at];
    }
    return values;
  }
}
