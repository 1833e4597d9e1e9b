package dev.nimbus.family.graph.solve;

import dev.nimbus.core.storage.Folder;
import dev.nimbus.core.storage.ScratchFile;
import dev.nimbus.core.storage.Tokens;
import dev.nimbus.engine.input.Adjacency;
import dev.nimbus.engine.input.EdgeListLoader;
import dev.nimbus.engine.input.EdgeListLoader.Source;
import dev.nimbus.engine.input.Findings;
import dev.nimbus.engine.model.Tasks;
import dev.nimbus.engine.spark.Cluster;
import dev.nimbus.table.format.KeyRanges;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/**
 * The edges as they were read: sorted runs in scratch files, cut into pages that blocks can find.
 *
 * @param runs those that have been read so far
 */
record GraphRuns(
    Cluster cluster,
    Folder folder,
    String directory,
    long sliceBytes,
    long runWords,
    List<Run> runs)
    implements EdgeListLoader.Workers {
  private static final int PAGES = 512;
  private static final int LEAST_PAGE_WORDS = 16;

  /** A file with a section a page. The first key of each page is also a sample of the graph. */
  record Run(ScratchFile pages, long[] firstKeys, long[] words) implements Serializable {
    static Run write(ScratchFile file, Adjacency sorted) {
      IntArrayList starts = new IntArrayList();
      long pageSize =
          Math.max(LEAST_PAGE_WORDS, (sorted.sources().size() + sorted.targets().size()) / PAGES);
      LongArrayList words = new LongArrayList();
      for (int source = 0, filled = 0; source < sorted.sources().size(); source++) {
        if (source == 0 || source + sorted.start(source) - filled >= pageSize) {
          starts.add(source);
          filled = source + sorted.start(source);
        }
      }
      long[] firstKeys = starts.intStream().mapToLong(sorted.sources()::key).toArray();
      starts.add(sorted.sources().size());
      file.write(
          firstKeys.length,
          (page, out) -> {
            sorted.write(starts.getInt(page), starts.getInt(page + 1), out);
            words.add(sorted.words(starts.getInt(page), starts.getInt(page + 1)));
          });
      return new Run(file, firstKeys, words.toLongArray());
    }

    /** The pages that may hold keys of a range. */
    List<Adjacency> read(long firstKey, long lastKey) {
      int before = (int) LongStream.of(firstKeys).filter(key -> key < firstKey).count();
      int end = (int) LongStream.of(firstKeys).filter(key -> key <= lastKey).count();
      return end == 0
          ? List.of()
          : pages.read(Math.max(0, before - 1), end).stream().map(Adjacency::read).toList();
    }
  }

  private record Read(Findings findings, List<Run> runs) implements Serializable {}

  GraphRuns(Cluster cluster, Folder folder, String directory, long sliceBytes, long runWords) {
    this(cluster, folder, directory, sliceBytes, runWords, new ArrayList<>());
  }

  @Override
  public List<Findings> read(List<? extends Source> sources) {
    Tasks.Task<Read> reader = reader(List.copyOf(sources), folder, directory, runWords);
    List<Read> reads = cluster.stage("slices", Tasks.upTo(sources.size()), reader);
    reads.forEach(read -> runs.addAll(read.runs()));
    return reads.stream().map(Read::findings).toList();
  }

  private static Tasks.Task<Read> reader(
      List<Source> sources, Folder folder, String directory, long words) {
    return index -> {
      List<Run> runs = new ArrayList<>();
      Supplier<ScratchFile> file = () -> new ScratchFile(folder, directory + "/" + Tokens.next());
      Consumer<Adjacency> keep = batch -> runs.add(Run.write(file.get(), batch.sorted()));
      return new Read(sources.get((int) index).read(words, keep), runs);
    };
  }

  @Override
  public void startAgain() {
    runs.clear();
    folder.delete(directory);
  }

  @Override
  public List<String> findFork(List<? extends Source> sources) {
    GraphRuns apart = new GraphRuns(cluster, folder, directory + "/apart", sliceBytes, runWords);
    apart.read(sources);
    KeyRanges ranges = apart.ranges(true, runWords);
    List<Run> sorted = apart.runs();
    List<List<String>> forks =
        cluster.run(
            Tasks.upTo(ranges.blocks()), block -> fork(gather(sorted, ranges, (int) block)));
    apart.startAgain();
    return forks.stream().filter(fork -> !fork.isEmpty()).findFirst().orElse(List.of());
  }

  private static List<String> fork(Adjacency edges) {
    for (int source = 0; source < edges.sources().size(); source++) {
      int first = edges.start(source);
      if (edges.start(source + 1) > first + 1) {
        return List.of(edges.targets().name(first), edges.targets().name(first + 1));
      }
    }
    return List.of();
  }

  long words() {
    return runs.stream().flatMapToLong(run -> LongStream.of(run.words())).sum();
  }

  KeyRanges ranges(boolean text, long blockWords) {
    return KeyRanges.of(
        text,
        runs.stream().flatMapToLong(run -> LongStream.of(run.firstKeys())).toArray(),
        runs.stream().flatMapToLong(run -> LongStream.of(run.words())).toArray(),
        blockWords);
  }

  /** The edges that start in a block, in order and each once. */
  static Adjacency gather(List<Run> runs, KeyRanges ranges, int block) {
    long firstKey = ranges.firstKey(block);
    long lastKey = ranges.lastKey(block);
    List<Adjacency> pages =
        runs.stream().flatMap(run -> run.read(firstKey, lastKey).stream()).toList();
    Adjacency all =
        new Adjacency(
            ranges.text(),
            pages.stream().mapToInt(page -> page.sources().size()).sum(),
            pages.stream().mapToInt(page -> page.targets().size()).sum());
    pages.forEach(page -> all.addAll(page, firstKey, lastKey));
    return all.sorted();
  }
}
