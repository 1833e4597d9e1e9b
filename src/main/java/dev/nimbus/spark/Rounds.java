package dev.nimbus.spark;

import dev.nimbus.table.Lease;
import dev.nimbus.traversal.Arena;
import dev.nimbus.traversal.Resident;
import java.io.IOException;
import java.io.Serializable;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * Solves a graph across executors. Each partition stays in an executor's memory, goes as far as it
 * can, and sends only new values. One that finds itself elsewhere replays the news it was sent.
 *
 * @param bounds the first block of each partition, and then the number of blocks
 */
record Rounds(NumberedGraph graph, int[] bounds) implements Serializable {

  /** Once no more than this share of the vertices is left, one task is quicker. */
  private static final int SMALL_REST = 32;

  /** The partitions that this process holds, by the directory of their letters. */
  static final Map<String, Shelter> SHELTERS = new ConcurrentHashMap<>();

  private record Shelter(Arena arena, Map<Integer, Held> held) {}

  /** A partition, with what the others want to hear of, before a round. */
  private record Held(Resident resident, List<BitSet> wanted, int nextRound) {}

  private record Report(long count, String place) implements Serializable {}

  /** How many rounds there were, and whether they left nothing for one task. */
  record Outcome(int rounds, boolean finished) {}

  static Rounds of(NumberedGraph graph, int partitions) {
    int blocks = graph.blocks().count();
    int count = Math.min(partitions, blocks);
    return new Rounds(
        graph,
        IntStream.rangeClosed(0, count).map(i -> (int) ((long) i * blocks / count)).toArray());
  }

  private int count() {
    return bounds.length - 1;
  }

  private int first(int partition) {
    return graph.firsts()[bounds[partition]];
  }

  Outcome run(Cluster cluster, Progress progress, int most, Lease lease) throws IOException {
    progress.start("vertices", graph.vertices(), 0, 0);
    List<Report> reports = cluster.run(count(), partition -> settle((int) partition), done -> {});
    long left = graph.vertices();
    long solved = 1;
    int rounds = 0;
    for (; solved > 0 && rounds < most && left > graph.vertices() / SMALL_REST; rounds++) {
      int round = rounds;
      reports = cluster.runAt(places(reports), partition -> play((int) partition, round));
      solved = reports.stream().mapToLong(Report::count).sum();
      left -= solved;
      progress.advance(solved);
      lease.check();
    }
    // What a loopy graph cannot reach is drawn, but any other has a cycle to be found.
    boolean finished = left == 0 || (solved == 0 && graph.goal().loopy());
    int played = rounds;
    cluster.runAt(places(reports), partition -> leave((int) partition, played, finished));
    return new Outcome(rounds, finished);
  }

  private static List<String> places(List<Report> reports) {
    return reports.stream().map(Report::place).toList();
  }

  private Shelter shelter() {
    return SHELTERS.computeIfAbsent(
        graph.blocks().directory(),
        key -> new Shelter(NumberedGraph.arena(), new ConcurrentHashMap<>()));
  }

  /** Frees what this process still holds of a graph. */
  static void evict(GraphBlocks blocks) {
    SHELTERS.remove(blocks.directory());
  }

  private Resident load(int partition) {
    return new Resident(
        graph.goal(),
        graph.vertices(),
        first(partition),
        first(partition + 1),
        () -> IntStream.range(bounds[partition], bounds[partition + 1]).mapToObj(graph::piece),
        shelter().arena());
  }

  private Report settle(int partition) throws IOException {
    Resident resident = load(partition);
    graph
        .blocks()
        .letter("wanted", partition)
        .write(
            count(),
            (owner, out) -> {
              long[] bits =
                  owner == partition
                      ? new long[0]
                      : resident.wanted(first(owner), first(owner + 1)).toLongArray();
              out.longs(bits, 0, bits.length);
            });
    shelter().held().put(partition, new Held(resident, List.of(), 0));
    return new Report(0, Cluster.here());
  }

  /** Takes a partition out of its shelter, so that a second attempt cannot share it. */
  private Held take(int partition, int round) {
    Held held = shelter().held().remove(partition);
    if (held == null || held.nextRound() > round) {
      held = new Held(load(partition), List.of(), 0);
    }
    for (int missed = held.nextRound(); missed < round; missed++) {
      advance(held.resident(), partition, missed);
    }
    return held;
  }

  private int advance(Resident resident, int partition, int round) {
    for (int other = 0; other < count() && round > 0; other++) {
      resident.hear(graph.blocks().letter("round-" + (round - 1), other).read(partition));
    }
    return resident.advance();
  }

  private Report play(int partition, int round) throws IOException {
    Held held = take(partition, round);
    List<BitSet> wanted =
        held.wanted().isEmpty()
            ? IntStream.range(0, count())
                .mapToObj(
                    other ->
                        BitSet.valueOf(
                            graph.blocks().letter("wanted", other).read(partition).longs()))
                .toList()
            : held.wanted();
    int solved = advance(held.resident(), partition, round);
    graph
        .blocks()
        .letter("round-" + round, partition)
        .write(count(), (other, out) -> held.resident().tell(wanted.get(other), out));
    shelter().held().put(partition, new Held(held.resident(), wanted, round + 1));
    return new Report(solved, Cluster.here());
  }

  private Report leave(int partition, int rounds, boolean finished) throws IOException {
    Resident resident = take(partition, rounds).resident();

    for (int block = bounds[partition]; block < bounds[partition + 1]; block++) {
      graph.handOver(block, resident.values(graph.firsts()[block], graph.size(block)), finished);
    }
    return new Report(0, Cluster.here());
  }
}
