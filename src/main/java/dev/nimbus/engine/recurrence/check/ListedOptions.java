package dev.nimbus.engine.recurrence.check;

import dev.nimbus.core.polyhedra.LoopNest;
import dev.nimbus.engine.recurrence.derive.Listing;
import dev.nimbus.engine.recurrence.tile.PageCursor;
import dev.nimbus.engine.recurrence.tile.Pages;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;

/** Reads the values of a listing's options along a row, by working out its bounds as it goes. */
final class ListedOptions {
  private final Listing listing;
  private final int rowAxis;
  private final List<LoopNest.Loop> loops;
  private final long[] point;

  /** For each part. They move with the innermost loop or, if there is none, along the row. */
  private final PageCursor[] cursors;

  /** Where in the row its guard holds. */
  private long first;

  private long last;

  private ListedOptions(Listing listing, int rowAxis, Pages pages) {
    this.listing = listing;
    this.rowAxis = rowAxis;
    loops = listing.nest().loops();
    point = new long[listing.piece().variables()];
    int moving = loops.isEmpty() ? rowAxis : loops.get(loops.size() - 1).variable();
    cursors =
        listing.piece().parts().stream()
            .map(part -> part.stream().mapToLong(heap -> heap.coefficient(moving)).toArray())
            .map(step -> new PageCursor(pages, step))
            .toArray(PageCursor[]::new);
  }

  static ListedOptions[] of(List<Listing> listings, int rowAxis, Pages pages) {
    return listings.stream()
        .map(each -> new ListedOptions(each, rowAxis, pages))
        .toArray(ListedOptions[]::new);
  }

  /** The positions of the row must then be asked for in order, with none left out. */
  static void startRow(ListedOptions[] all, long[] start) {
    for (ListedOptions each : all) {
      each.startRow(start);
    }
  }

  private void startRow(long[] start) {
    System.arraycopy(start, 0, point, 0, start.length);
    RowRange range = RowRange.of(listing.nest().guard(), point, rowAxis);
    first = range.first();
    last = range.last();
    if (loops.isEmpty() && first <= last) {
      point[rowAxis] = first;
      startCursors();
    }
  }

  private void startCursors() {
    for (int part = 0; part < cursors.length; part++) {
      long[] option = cursors[part].start();
      for (int axis = 0; axis < option.length; axis++) {
        option[axis] = listing.piece().parts().get(part).get(axis).at(point);
      }
    }
  }

  /** Adds the values at one place in the row. */
  void read(long place, IntArrayList values) {
    if (place < first || place > last) {
      return;
    }
    if (loops.isEmpty()) {
      values.add(next());
    } else {
      point[rowAxis] = place;
      loop(0, values);
    }
  }

  private void loop(int depth, IntArrayList values) {
    LoopNest.Loop loop = loops.get(depth);
    long from = loop.first(point);
    long to = loop.last(point);
    for (long choice = from; choice <= to; choice++) {
      point[loop.variable()] = choice;
      if (depth + 1 < loops.size()) {
        loop(depth + 1, values);
      } else {
        if (choice == from) {
          startCursors();
        }
        values.add(next());
      }
    }
  }

  private int next() {
    int sum = 0;
    for (PageCursor cursor : cursors) {
      sum ^= cursor.next();
    }
    return sum;
  }
}
