package dev.nimbus.plot;

import static java.util.stream.Collectors.joining;

import dev.nimbus.error.Failure;
import dev.nimbus.plan.Problem;
import dev.nimbus.rules.Catalogue;
import dev.nimbus.space.BarSpace;
import dev.nimbus.space.Box;
import dev.nimbus.space.HeapSpace;
import dev.nimbus.table.Lookup;
import dev.nimbus.table.Part;
import dev.nimbus.table.Table;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * The part of a table of heaps that a picture shows.
 *
 * @param region the range of each heap
 * @param free the heaps that were not given one size, in order
 */
public record View(Table table, Box region, List<Integer> free, boolean remoteness) {
  private static final Pattern SLICE =
      Pattern.compile("h([0-9]{1,2})=([0-9]{1,18})(?:\\.\\.([0-9]{1,18}))?");
  private static final int SIDE = 1024;

  /** {@code slices} are such as {@code h2=5} and {@code h0=0..99}. */
  public static View of(Table table, List<String> slices, boolean remoteness) {
    Problem problem = table.problem();
    if (!(problem.space() instanceof HeapSpace || problem.space() instanceof BarSpace)) {
      throw Failure.refused(
          "a plot is of heaps, but "
              + problem.game().spec()
              + " is played on a board; probe draws its positions");
    }
    if (remoteness && !problem.remoteness()) {
      throw Failure.refused("the table was solved without --remoteness");
    }
    Box whole = new Box(problem.space().box().low(), problem.space().box().high().clone());
    if (problem.sorted()) {
      Arrays.fill(whole.high(), problem.largestHeap());
    }
    Box region = new Box(whole.low().clone(), whole.high().clone());
    List<Integer> free = new ArrayList<>(IntStream.range(0, whole.axes()).boxed().toList());
    slices.forEach(slice -> narrow(slice, whole, region, free));
    if (free.isEmpty()) {
      throw Failure.refused("--slice leaves no heap to draw; probe gives one position");
    }
    return new View(table, region, free, remoteness);
  }

  private static void narrow(String slice, Box whole, Box region, List<Integer> free) {
    Matcher parts = SLICE.matcher(Catalogue.tidy(slice));
    if (!parts.matches() || Integer.parseInt(parts.group(1)) >= whole.axes()) {
      throw Failure.refused(
          "bad --slice '%s': write a heap from h0 to h%d and a size or a range, as in h0=5 or h0=0..99"
              .formatted(slice, whole.axes() - 1));
    }
    int heap = Integer.parseInt(parts.group(1));
    long low = Long.parseLong(parts.group(2));
    long high = parts.group(3) == null ? low : Long.parseLong(parts.group(3));
    if (low > high) {
      throw Failure.refused("bad --slice '" + slice + "': write a range from small to large");
    }
    if (low < whole.low()[heap] || high > whole.high()[heap]) {
      throw Failure.refused(
          "--slice %s is outside the table, in which h%d runs from %d to %d"
              .formatted(slice, heap, whole.low()[heap], whole.high()[heap]));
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

  /** With only the first so many free heaps left free, and the others at their smallest. */
  View keeping(int heaps) {
    Box slice = new Box(region.low(), region.high().clone());
    free.stream().skip(heaps).forEach(heap -> slice.high()[heap] = slice.low()[heap]);
    return new View(table, slice, free.subList(0, heaps), remoteness);
  }

  /** Of a free heap, counted from 0. */
  Axis axis(int index, int pixels) {
    int heap = free.get(index);
    return Axis.of("h" + heap, region.low()[heap], region.high()[heap], pixels);
  }

  /** The first two free heaps, with square cells unless one is far longer. */
  List<Axis> plane() {
    if (free.size() < 2) {
      throw Failure.refused("this kind of plot needs two heaps that vary; try --kind sequence");
    }
    List<Axis> axes = List.of(axis(0, SIDE), axis(1, SIDE));
    int scale = Math.min(axes.get(0).scale(), axes.get(1).scale());
    return axes.stream()
        .map(axis -> axis.scale() <= 3 * scale ? axis.scaled(scale) : axis)
        .toList();
  }

  String measure() {
    return remoteness ? "remoteness" : problem().grundyColumn();
  }

  /** What every picture of this game bears, so that one may replace another. */
  public String signature() {
    return "Drawn by Nimbus, of game %s"
        .formatted(DigestUtils.sha256Hex(problem().game().spec() + problem().misere()));
  }

  String title() {
    return problem().game().spec()
        + (problem().misere() ? ", misere" : "")
        + IntStream.range(0, region.axes())
            .filter(heap -> !free.contains(heap))
            .mapToObj(heap -> ", h" + heap + " = " + region.low()[heap])
            .collect(joining());
  }

  /** Of positions end to end: the values, or 0 and 1 for P and N, and -1 outside the table. */
  long[] values(LongArrayList positions) throws IOException {
    Problem problem = problem();
    int keys = region.axes();
    long[] values = new long[positions.size() / keys];
    IntArrayList indexes = new IntArrayList();
    LongArrayList inside = new LongArrayList();
    long[] position = new long[keys];
    long[] buffer = new long[keys];
    for (int index = 0; index < values.length; index++) {
      positions.getElements(index * keys, position, 0, keys);
      long[] stored = problem.space().stored(position, buffer);
      boolean has = problem.space().contains(stored);
      values[index] = has ? problem.valueOfAbsent(stored) : -1;
      if (has) {
        indexes.add(index);
        inside.addElements(inside.size(), stored);
      }
    }
    new Lookup(table, Part.main(problem))
        .find(
            inside,
            (index, page, row) ->
                values[indexes.getInt(index)] =
                    problem.pOnly() ? 0 : page.get(keys + (remoteness ? 1 : 0), row));
    return values;
  }
}
