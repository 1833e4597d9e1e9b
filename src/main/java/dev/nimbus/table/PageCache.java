package dev.nimbus.table;

import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The footers and pages of one part that look-ups used last. */
final class PageCache {
  private static final int MOST_FILES = 1024;
  private static final int MOST_CACHED_COLUMNS = 192;

  private final TableFiles table;
  private final Part part;
  private final int keys;
  private final Long2ObjectLinkedOpenHashMap<Optional<RowFile>> files =
      new Long2ObjectLinkedOpenHashMap<>();
  private final Map<List<Long>, Page> pages = new LinkedHashMap<>(16, 0.75f, true);

  PageCache(TableFiles table, Part part, int keys) {
    this.table = table;
    this.part = part;
    this.keys = keys;
  }

  Optional<RowFile> file(long block) throws IOException {
    if (!files.containsKey(block)) {
      if (files.size() == MOST_FILES) {
        files.remove(files.firstLongKey());
      }
      files.put(block, table.open(part, block));
    }
    return files.get(block);
  }

  Page page(long block, long number) throws IOException {
    List<Long> key = List.of(block, number);
    Page page = pages.get(key);
    if (page == null) {
      if (pages.size() * keys >= MOST_CACHED_COLUMNS) {
        pages.remove(pages.keySet().iterator().next());
      }
      page = file(block).orElseThrow().page((int) number);
      pages.put(key, page);
    }
    return page;
  }
}
