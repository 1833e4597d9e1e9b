package dev.nimbus.table.read;

import dev.nimbus.core.Memory;
import dev.nimbus.table.format.Page;
import dev.nimbus.table.parquet.RowFile;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * A file whose decoded pages are kept, for all threads. The files of a process share one limit, at
 * which the oldest page goes.
 */
public final class CachedFile {
  public static final long MOST_BYTES = Math.min(512L << 20, Memory.PAGE_CACHE.bytes());

  private record Kept(CachedFile file, int number, long bytes) {}

  private static final Queue<Kept> KEPT = new ArrayDeque<>();
  private static long keptBytes;

  private final RowFile rows;
  private final AtomicReferenceArray<@Nullable Page> pages;

  CachedFile(RowFile rows) {
    this.rows = rows;
    pages = new AtomicReferenceArray<>(rows.pages());
  }

  RowFile rows() {
    return rows;
  }

  @Nullable Page kept(int number) {
    return pages.get(number);
  }

  Page page(int number) {
    Page page = pages.get(number);
    if (page == null) {
      page = rows.page(number);
      if (pages.compareAndSet(number, null, page)) {
        keep(
            new Kept(
                this,
                number,
                page.cells().stream()
                    .mapToLong(
                        ids ->
                            Long.BYTES
                                * (ids.keys().length + ids.words(0, ids.size()) - ids.size()))
                    .sum()));
      }
    }
    return page;
  }

  private static synchronized void keep(Kept page) {
    KEPT.add(page);
    keptBytes += page.bytes;
    while (keptBytes > MOST_BYTES) {
      Kept oldest = KEPT.remove();
      oldest.file.pages.set(oldest.number, null);
      keptBytes -= oldest.bytes;
    }
  }
}
