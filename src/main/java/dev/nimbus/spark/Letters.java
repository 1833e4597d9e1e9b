package dev.nimbus.spark;

import dev.nimbus.error.Failure;
import dev.nimbus.exchange.Mailbox;
import dev.nimbus.exchange.Shelf;
import dev.nimbus.exchange.Tape;
import dev.nimbus.plan.Plan;
import dev.nimbus.space.Partition;
import dev.nimbus.storage.Folder;
import dev.nimbus.storage.WordFile;
import dev.nimbus.table.Draft;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.io.Serializable;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What blocks leave for later blocks: one file a letter, with its checksum, in a directory a wave.
 * A letter's content is the same whoever writes it, and it appears whole or not at all.
 */
record Letters(Folder folder, String root, Plan plan, Partition partition) implements Serializable {

  static Letters of(Draft draft, Plan plan) {
    return new Letters(draft.folder(), draft.path("letters"), plan, plan.partition());
  }

  private String directory(long wave) {
    return root + "/" + wave;
  }

  /** Removes the letters that no block after this wave will read. */
  void expire(int finishedWave) throws IOException {
    folder.delete(directory(finishedWave - plan.reach()));
  }

  /** Where a one-heap sequence is kept. */
  Shelf shelf(String name) {
    return new FolderShelf(folder, root + "/" + name);
  }

  /** That sequence once it is complete, for a task. */
  Tape tape(String name) {
    long bytes = Runtime.getRuntime().maxMemory() / 4 / Runtime.getRuntime().availableProcessors();
    return Tape.reading(shelf(name), plan.problem().largestHeap() + 1, bytes);
  }

  private record FolderShelf(Folder folder, String directory) implements Shelf {
    @Override
    public void put(int chunk, LongArrayList words) {
      new WordFile(folder, directory + "/" + chunk).write(words, true);
    }

    @Override
    public Optional<LongBuffer> get(int chunk) {
      return new WordFile(folder, directory + "/" + chunk).read();
    }
  }

  BlockMailbox mailbox(long block) {
    return new BlockMailbox(this, block);
  }

  boolean isIntact(String name) {
    return new WordFile(folder, name).read().isPresent();
  }

  /** One block's view of the letters. */
  static final class BlockMailbox implements Mailbox {
    private final Letters letters;
    private final long block;

    private final List<String> sent = new ArrayList<>();

    private BlockMailbox(Letters letters, long block) {
      this.letters = letters;
      this.block = block;
    }

    private String name(long from, long to) {
      return letters.directory(letters.partition.waveOf(from))
          + "/"
          + from
          + (to == EVERYONE ? "" : "-" + to);
    }

    @Override
    public LongBuffer receive(long from) {
      return read(name(from, block));
    }

    @Override
    public LongBuffer published(long from) {
      return read(name(from, EVERYONE));
    }

    @Override
    public Tape tape(String name) {
      return letters.tape(name);
    }

    private LongBuffer read(String name) {
      return new WordFile(letters.folder, name)
          .read()
          .orElseThrow(
              () ->
                  Failure.failed(
                      "the scratch file " + letters.folder.path(name) + " is missing or damaged"));
    }

    @Override
    public void send(long to, LongArrayList words) {
      // Someone may be reading the letter of an earlier attempt.
      new WordFile(letters.folder, name(block, to)).write(words, false);
      sent.add(name(block, to));
    }

    List<String> sent() {
      return sent;
    }
  }
}
