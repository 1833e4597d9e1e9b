package dev.nimbus.engine.recurrence.tile;

import dev.nimbus.engine.recurrence.derive.Sweep;

/** The sweep of a game on one heap, which goes on for as long as it is asked to. */
public final class SingleHeap {
  private final Pages pages;
  private final RowSolver solver;
  private final long[] heap = {0};

  public SingleHeap(Sweep sweep, Pass pass, RowSolver.Factory solvers) {
    SweepTiles whole = SweepTiles.inBands(sweep, sweep.order().box().side(0));
    pages =
        new Pages(
            whole.grid(),
            page -> {
              throw new IllegalStateException("a heap was read before it was solved");
            });
    solver = solvers.of(sweep, pass, pages, new Lines(whole, 0));
  }

  /** Takes the values of the next heaps as given. */
  public void resume(long[] values, int count) {
    for (int i = 0; i < count; i++, heap[0]++) {
      pages.toWrite(heap)[pages.grid().offsetOf(heap)] = (int) values[i];
      solver.pass(heap, 1);
    }
  }

  /** Computes those of the next heaps. */
  public void fill(long[] values, int count) {
    for (int done = 0; done < count; ) {
      int[] page = pages.toWrite(heap);
      int offset = pages.grid().offsetOf(heap);
      int length = Math.min(count - done, page.length - offset);
      solver.solve(heap, length, page, offset);
      for (int i = 0; i < length; i++) {
        values[done++] = page[offset + i];
      }
      heap[0] += length;
    }
  }
}
