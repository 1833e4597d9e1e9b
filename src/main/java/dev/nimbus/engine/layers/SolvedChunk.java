package dev.nimbus.engine.layers;

import dev.nimbus.core.Goal;
import dev.nimbus.core.ValueRows;
import dev.nimbus.core.Values;
import dev.nimbus.core.storage.PackedLongs;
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
import java.util.Arrays;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Positions with their values. The first section of its file lists the blocks of the table that
 * they belong to, and each further section has the positions of one of those.
 */
record SolvedChunk(PositionList positions, Goal goal, LongArrayList[] columns)
    implements ValueRows {
  static SolvedChunk empty(Workspace work) {
    return of(new PositionList(work.columns()), Values.of(work.problem().goal(), 0));
  }

  /** It shares the arrays. */
  static SolvedChunk of(PositionList positions, Values values) {
    LongArrayList[] columns = new LongArrayList[values.width()];
    Arrays.setAll(columns, column -> LongArrayList.wrap(values.column(column)));
    return new SolvedChunk(positions, values.goal(), columns);
  }

  @Override
  public long get(int column, int row) {
    return columns[column].getLong(row);
  }

  static SolvedChunk read(Workspace work, String name) {
    SolvedChunk chunk = empty(work);
    ScratchFile file = work.file(name);
    file.read(1, 1 + file.read(0).longs().length).forEach(section -> chunk.add(section));
    return chunk;
  }

  /** The blocks of a file, if all of it is intact. */
  static Optional<long[]> blocksIfIntact(ScratchFile file) {
    return Optional.of(file)
        .filter(each -> each.isIntact(1))
        .map(each -> each.read(0).longs())
        .filter(blocks -> file.isIntact(1 + blocks.length));
  }

  void add(SectionReader section) {
    int count = positions.read(section);
    for (LongArrayList column : columns) {
      append(PackedLongs.read(section), count, column);
    }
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
            Values values = select(indexes);
            for (int column = 0; column < columns.length; column++) {
              PackedLongs.of(values.column(column)).write(out);
            }
          }
        });
    return blocks;
  }

  private Values select(int[] indexes) {
    return new Values(goal, Stream.of(columns).map(LongArrayList::elements).toArray(long[][]::new))
        .select(indexes);
  }

  /** Gives them as the rows of a block. */
  void report(Problem problem, Results rows) {
    int[] order = positions.sorted(IntStream.range(0, positions.size()).toArray());
    int keys = problem.space().box().axes();
    if (problem.schema().has(Part.VERTICES)) {
      rows.rows(
          Part.VERTICES,
          IntStream.range(0, keys)
              .mapToObj(column -> Ids.ofNumbers(positions.column(column, order)))
              .toList());
    }
    Values values = select(order);
    long[] position = new long[keys];
    problem.toRows(
        results -> {
          for (int from = 0, to = 1; from < order.length; from = to++) {
            positions.get(order[from], position)[keys - 1]++;
            for (; to < order.length && positions.holdsAt(order[to], position); to++) {
              position[keys - 1]++;
            }
            position[keys - 1] -= to;
            results.values(position, from, to, values);
          }
        },
        rows);
  }
}
