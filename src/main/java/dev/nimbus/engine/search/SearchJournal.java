package dev.nimbus.engine.search;

import dev.nimbus.core.storage.Folder;
import dev.nimbus.core.storage.Tokens;
import dev.nimbus.core.storage.WordStore;
import dev.nimbus.table.commit.FolderKind;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.LongBuffer;
import java.time.Duration;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * What the searches of one game have found with much work, in a folder. Each writer only adds
 * files, under names of its own, so any number may share it, and a kill loses only the last
 * seconds.
 */
final class SearchJournal implements NimberTable.Visitor {
  /** The logarithm of the least work that is worth keeping. */
  private static final int LEAST_WORK = 8;

  private static final Duration SAVE_EVERY = Duration.ofSeconds(5);

  /** Changed whenever keys are, so that older ones are not misread. */
  private static final String KEYS = "keys-1";

  private final Folder folder;
  private final String directory;
  private final int width;
  private final Set<String> loaded = new HashSet<>();
  private LongArrayList unsaved = new LongArrayList();
  private long savedAt = System.nanoTime();

  SearchJournal(Folder folder, SearchGame game) {
    this.folder = folder;
    width = game.width();

    directory =
        "known/"
            + DigestUtils.sha256Hex(
                    String.join(
                        " ",
                        KEYS,
                        game.spec(),
                        game.misere() ? "misere" : "normal",
                        Objects.toString(game.fingerprint(), "")))
                .substring(0, 32);
  }

  /** Refuses a folder that is for something else. */
  static SearchJournal open(Folder folder, SearchGame game) {
    FolderKind.SEARCH.claim(folder);
    return new SearchJournal(folder, game);
  }

  Folder folder() {
    return folder;
  }

  WordStore store() {
    return WordStore.in(folder, directory);
  }

  @Override
  public void entry(long[] keys, int at, long possible, int work) {
    if (work >= LEAST_WORK) {
      keep(keys, at, possible, work);
    }
  }

  synchronized void keep(long[] keys, int at, long possible, int work) {
    unsaved.add(possible << Byte.SIZE | work);
    unsaved.addElements(unsaved.size(), keys, at, width);
  }

  private synchronized LongArrayList take() {
    LongArrayList taken = unsaved;
    unsaved = new LongArrayList();
    return taken;
  }

  void saveIfDue() {
    if (System.nanoTime() - savedAt > SAVE_EVERY.toNanos()) {
      save();
    }
  }

  void save() {
    LongArrayList words = take();
    if (!words.isEmpty()) {
      String name = Tokens.next();
      store().put(name, words.elements(), words.size(), true);
      loaded.add(name);
    }
    savedAt = System.nanoTime();
  }

  void loadAll(NimberTable.Visitor learner) {
    loaded.clear();
    loadNew(learner);
  }

  /** A damaged file is passed over, and its results are found again. */
  void loadNew(NimberTable.Visitor learner) {
    long[] key = new long[width];
    for (String name : folder.list(directory).keySet()) {
      if (name.matches(Tokens.PATTERN) && loaded.add(name)) {
        LongBuffer words = store().find(name).orElse(LongBuffer.allocate(0));
        while (words.hasRemaining()) {
          long result = words.get();
          words.get(key);
          learner.entry(key, 0, result >>> Byte.SIZE, (int) result & 0xff);
        }
      }
    }
  }
}
