package dev.nimbus.engine.recurrence.derive;

import dev.nimbus.core.polyhedra.Linear;
import dev.nimbus.core.polyhedra.LoopNest;
import dev.nimbus.core.polyhedra.Polyhedron;
import dev.nimbus.core.space.Box;
import it.unimi.dsi.fastutil.longs.LongList;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.collections4.CollectionUtils;

/**
 * An order of the heaps that turns a row sweep into itself. The image of a tile then holds what the
 * tile does, on other lines.
 *
 * @param heaps for each heap of an image, the one whose size it has
 * @param lines for each line of an image, the one whose bits it has
 */
public record RowSymmetry(int[] heaps, int[] lines) implements Serializable {
  /**
   * All orders of these heaps, if the sweep is seen to keep them all. Otherwise the one that
   * changes nothing. It is always the first.
   */
  public static List<RowSymmetry> of(RowSweep sweep, int[] alike) {
    int[] unchanged = IntStream.range(0, sweep.table().box().axes()).toArray();
    List<RowSymmetry> all =
        new ArrayList<>(
            List.of(
                new RowSymmetry(unchanged, IntStream.range(0, sweep.lines().size()).toArray())));
    for (List<Integer> order : CollectionUtils.permutations(IntStream.of(alike).boxed().toList())) {
      int[] heaps = unchanged.clone();
      IntStream.range(0, alike.length).forEach(i -> heaps[alike[i]] = order.get(i));
      if (!Arrays.equals(heaps, unchanged)) {
        RowSymmetry symmetry = new RowSymmetry(heaps, new int[sweep.lines().size()]);
        if (!symmetry.matchesLines(sweep, all.get(0))) {
          return List.of(all.get(0));
        }
        all.add(symmetry);
      }
    }
    return all;
  }

  private boolean matchesLines(RowSweep sweep, RowSymmetry same) {
    List<Object> own = sweep.lines().stream().map(line -> same.describe(line)).toList();
    // A line comes after those that it gathers, whose images are then known.
    for (int line = 0; line < lines.length; line++) {
      lines[line] = own.indexOf(describe(sweep.lines().get(line)));
    }
    // The bits of a lifted line are counted from one heap, and so differ from its image's.
    return sweep.lines().stream().allMatch(line -> line.lift() == 0)
        && IntStream.of(lines).filter(line -> line >= 0).distinct().count() == lines.length
        && renamed(sweep.table().hull()).equals(sweep.table().hull())
        && describe(sweep.marks()).equals(same.describe(sweep.marks()));
  }

  private Object describe(RowLine line) {
    return List.of(
        LongList.of(original(line.step())),
        renamed(line.rows()),
        renamed(new LoopNest(Polyhedron.ALL, List.of(line.places())).points()),
        describe(line.marks()),
        line.gathered().stream().map(other -> lines[other]).collect(Collectors.toSet()));
  }

  private Map<Object, Long> describe(List<Mark> marks) {
    return marks.stream()
        .<Object>map(
            mark ->
                List.of(
                    LongList.of(original(mark.offset())),
                    mark.leaves(),
                    renamed(mark.rows()),
                    renamed(mark.places().points())))
        .collect(Collectors.groupingBy(each -> each, Collectors.counting()));
  }

  private Polyhedron renamed(Polyhedron points) {
    return points.substitute(IntStream.of(heaps).mapToObj(Linear::variable).toList());
  }

  /** The point of which this one is the image. */
  public long[] original(long[] image) {
    long[] point = new long[image.length];
    for (int heap = 0; heap < image.length; heap++) {
      point[heaps[heap]] = image[heap];
    }
    return point;
  }

  public Box image(Box tile) {
    return new Box(
        IntStream.of(heaps).mapToLong(heap -> tile.low()[heap]).toArray(),
        IntStream.of(heaps).mapToLong(heap -> tile.high()[heap]).toArray());
  }
}
