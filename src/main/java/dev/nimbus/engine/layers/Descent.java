package dev.nimbus.engine.layers;

import static java.util.Objects.requireNonNull;

import dev.nimbus.core.space.CheckedOptions;
import dev.nimbus.core.storage.ScratchFile;
import dev.nimbus.core.storage.Tokens;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.table.format.PositionRanges;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One step down through the layers. A position's parents all have higher ranks, so once those have
 * listed their options, its layer is whole. Thin layers are taken by one task, as many as fill a
 * chunk. A wide layer is cut into ranges of the table's order, with a task for each.
 *
 * @param taken the pieces of the frontier that have any position of these layers
 * @param lowestRank that they have all the positions of; or null, to take none and only drop
 *     repeats
 */
record Descent(
    Workspace work,
    List<Layers.Piece> taken,
    @Nullable Long lowestRank,
    PositionRanges ranges,
    double meanOptions)
    implements Serializable {
  /** So many options take longer than a Spark job does. */
  private static final double WIDE_OPTIONS = 1 << 20;

  private static final int STEPS_BETWEEN_MERGES = 16;

  /** What a task did: the chunk that it took, and what it leaves to later steps. */
  record Outcome(
      Layers.@Nullable Chunk chunk, long lowestRank, long options, List<Layers.Piece> frontier)
      implements Serializable {}

  /** The next step, for so many cores. */
  static Descent next(Workspace work, Layers layers, int cores) {
    List<Layers.Piece> frontier =
        layers.frontier().stream()
            .sorted(Comparator.comparingLong(Layers.Piece::rank).reversed())
            .toList();
    if (isDueForMerge(work, layers)) {
      PositionRanges ranges = ranges(frontier, Frontier.room(work), cores);
      return new Descent(work, frontier, null, ranges, layers.meanOptions());
    }
    int end = endOfRank(frontier, 0);
    List<Layers.Piece> top = List.copyOf(frontier.subList(0, end));
    long count = Layers.count(top);
    if (count > Frontier.room(work)
        || isWide(work, top.stream().mapToLong(Layers.Piece::atRank).sum(), layers.meanOptions())) {
      return new Descent(
          work, top, top.get(0).rank(), ranges(top, work.capacity(), cores), layers.meanOptions());
    }
    while (end < frontier.size()) {
      int further = endOfRank(frontier, end);
      count += Layers.count(frontier.subList(end, further));
      if (count > Frontier.room(work)) {
        break;
      }
      end = further;
    }
    long lowest = end == frontier.size() ? Long.MIN_VALUE : frontier.get(end).rank() + 1;
    return new Descent(
        work,
        List.copyOf(frontier.subList(0, end)),
        lowest,
        new PositionRanges(List.of()),
        layers.meanOptions());
  }

  private static boolean isWide(Workspace work, long positions, double meanOptions) {
    return positions > work.capacity() || (positions > 1 && positions * meanOptions > WIDE_OPTIONS);
  }

  private static int endOfRank(List<Layers.Piece> pieces, int from) {
    int end = from;
    while (end < pieces.size() && pieces.get(end).rank() == pieces.get(from).rank()) {
      end++;
    }
    return end;
  }

  /** Ranges of about so many positions each, and as many for each core. */
  private static PositionRanges ranges(List<Layers.Piece> pieces, long size, int cores) {
    long tasks = cores * ((Layers.count(pieces) - 1) / cores / size + 1);
    return Sample.ranges(pieces.stream().map(Layers.Piece::sample).toList(), tasks);
  }

  /**
   * Where moves are long, step after step finds the same low positions, which would fill the disk.
   */
  private static boolean isDueForMerge(Workspace work, Layers layers) {
    return layers.steps().size() >= layers.merge().steps() + STEPS_BETWEEN_MERGES
        && Layers.count(layers.frontier()) > 2 * (layers.merge().positions() + Frontier.room(work));
  }

  /** The task of one range. In a table with bounds every position is in the frontier already. */
  Outcome run(long range) {
    Frontier frontier = read(range);
    if (lowestRank == null) {
      return new Outcome(null, 0, 0, frontier.spill());
    }
    Problem problem = work.problem();
    CheckedOptions lister =
        new CheckedOptions(
            problem.game(),
            problem.space(),
            work.mostOptions(),
            CheckedOptions.partsAlike(frontier::add));
    PositionList chunk = new PositionList(work.columns());
    long[] position = new long[work.columns()];
    long lowest = Long.MAX_VALUE;
    double options = 0;
    while (frontier.hasWholeLayer()
        && frontier.topRank() >= lowestRank
        && hasRoom(chunk, frontier.topSize(), options)) {
      lowest = frontier.topRank();
      int next = chunk.size();
      frontier.takeTop(chunk);
      for (; next < chunk.size(); next++) {
        options +=
            problem.spec().from() == null
                ? meanOptions
                : (double) lister.list(chunk.get(next, position));
        frontier.spillIfFull();
      }
    }
    String name = Tokens.next();
    int[] all = IntStream.range(0, chunk.size()).toArray();
    ScratchFile file = work.file(name);
    file.write(1, (section, out) -> chunk.write(all, out));
    Layers.Chunk written =
        new Layers.Chunk(
            name, file.folder().size(file.name()), Sample.of(chunk, all, position.length));
    return new Outcome(written, lowest, (long) options, frontier.spill());
  }

  private boolean hasRoom(PositionList chunk, int layer, double options) {
    return chunk.size() == 0
        || (chunk.size() + layer <= work.capacity()
            && !isWide(work, layer, options / chunk.size()));
  }

  private Frontier read(long range) {
    Frontier frontier = new Frontier(work);
    ToLongFunction<long[]> rangeOf = ranges.locator();
    PositionList positions = new PositionList(work.columns());
    long[] position = new long[work.columns()];
    for (Layers.Piece piece : taken) {
      if (rangeOf.applyAsLong(piece.least()) > range
          || rangeOf.applyAsLong(piece.greatest()) < range) {
        continue;
      }
      positions.clear();
      positions.read(work.file(piece.file()).read(piece.section()));
      for (int at = 0; at < positions.size(); at++) {
        if (rangeOf.applyAsLong(positions.get(at, position)) == range) {
          frontier.add(position);
        }
      }
    }
    return frontier;
  }

  /** The layers once this step's tasks have run. */
  Layers after(Layers before, List<Outcome> outcomes) {
    List<Layers.Piece> left =
        outcomes.stream().flatMap(outcome -> outcome.frontier().stream()).toList();
    if (lowestRank == null) {
      return new Layers(
          before.steps(),
          left,
          meanOptions,
          new Layers.Merge(before.steps().size(), Layers.count(left)));
    }
    List<Layers.Chunk> chunks =
        outcomes.stream().map(outcome -> requireNonNull(outcome.chunk())).toList();
    long lowest = outcomes.stream().mapToLong(Outcome::lowestRank).min().orElseThrow();
    long positions = Sample.count(chunks.stream().map(Layers.Chunk::sample).toList());
    long lowestTaken = taken.get(taken.size() - 1).rank();
    return new Layers(
        Stream.concat(before.steps().stream(), Stream.of(new Layers.Step(lowest, ranges, chunks)))
            .toList(),
        Stream.concat(
                before.frontier().stream().filter(piece -> piece.rank() < lowestTaken),
                left.stream())
            .toList(),
        (double) outcomes.stream().mapToLong(Outcome::options).sum() / positions,
        before.merge());
  }
}
