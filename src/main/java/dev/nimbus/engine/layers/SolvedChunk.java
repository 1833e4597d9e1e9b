package dev.nimbus.engine.layers;

import dev.nimbus.core.PackedLongs;
import dev.nimbus.core.storage.ScratchFile;
import dev.nimbus.core.storage.SectionReader;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.table.format.Ids;
import dev.nimbus.table.format.Part;
import dev.nimbus.table.format.Results;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/**
 * Positions with their values. The first section of its file lists the blocks of the table that
 * they belong to, and each further section has the positions of one of those.
 *
 * @param remoteness empty unless it was asked for
 */
record SolvedChunk(PositionList positions, LongArrayList grundy, LongArrayList remoteness) {
  static SolvedChunk empty(Workspace work) {
    return new SolvedChunk(
        new PositionList(work.columns()), new LongArrayList(), new LongArrayList());
  }

  static SolvedChunk read(Workspace work, String name) {
    SolvedChunk chunk = empty(work);
    ScratchFile file = work.file(name);
    file.read(1, 1 + file.read(0).longs().length).forEach(section -> chunk.add(section, work));
    return chunk;
  }

  /** The blocks of a file, if all of it is intact. */
  static Optional<long[]> blocksIfIntact(ScratchFile file) {
    return Optional.of(file)
        .filter(each -> each.isIntact(1))
        .map(each -> each.read(0).longs())
        .filter(blocks -> file.isIntact(1 + blocks.length));
  }

  void add(SectionReader section, Workspace work) {
    int count = positions.read(section);
    append(PackedLongs.read(section), count, grundy);
    append(PackedLongs.read(section), work.problem().remoteness() ? count : 0, remoteness);
  }

  private static void append(PackedLongs values, int count, LongArrayList list) {
    list.size(list.size() + count);
    values.copy(0, list.elements(), list.size() - count, count);
  }

  /** Returns the blocks, in the order of their sections. */
  long[] write(ScratchFile file, ToLongFunction<long[]> blockOf, long[] scratch) {
    Long2ObjectMap<IntArrayList> byBlock = new Long2ObjectOpenHashMap<>();
    for (int index = 0; index < positions.size(); index++) {
      byBlock
          .computeIfAbsent(
              blockOf.applyAsLong(positions.get(index, scratch)), block -> new IntArrayList())
          .add(index);
    }
    long[] blocks = byBlock.keySet().longStream().sorted().toArray();
    file.write(
        1 + blocks.length,
        (section, out) -> {
          if (section == 0) {
            out.longs(blocks, 0, blocks.length);
          } else {
            int[] indexes = byBlock.get(blocks[section - 1]).toIntArray();
            positions.write(indexes, out);
            PackedLongs.of(select(grundy, indexes)).write(out);
            PackedLongs.of(select(remoteness, indexes)).write(out);
          }
        });
    return blocks;
  }

  private static long[] select(LongArrayList values, int[] indexes) {
    return values.isEmpty()
        ? new long[0]
        : IntStream.of(indexes).mapToLong(values::getLong).toArray();
  }

  /** Gives them as the rows of a block. */
  void report(Problem problem, Results rows) {
    int[] order = positions.sorted(IntStream.range(0, positions.size()).toArray());
    int columns = problem.space().box().axes();
    if (problem.schema().has(Part.VERTICES)) {
      rows.rows(
          Part.VERTICES,
          IntStream.range(0, columns)
              .mapToObj(column -> Ids.ofNumbers(positions.column(column, order)))
              .toList());
    }
    long[] values = select(grundy, order);
    long[] plies = select(remoteness, order);
    long[] position = new long[columns];
    problem.toRows(
        results -> {
          for (int from = 0, to = 1; from < order.length; from = to++) {
            positions.get(order[from], position)[columns - 1]++;
            for (; to < order.length && positions.holdsAt(order[to], position); to++) {
              position[columns - 1]++;
            }
            position[columns - 1] -= to;
            results.values(position, from, to, values, plies);
          }
        },
        rows);
  }
}
