package dev.nimbus.analysis.rows;

import dev.nimbus.core.Progress;
import dev.nimbus.core.space.Box;
import dev.nimbus.engine.period.PeriodFinder;
import dev.nimbus.engine.period.Periodicity;
import dev.nimbus.engine.period.ValueSequence;
import dev.nimbus.engine.read.BlockTable;
import dev.nimbus.engine.spark.Cluster;
import dev.nimbus.table.format.Manifest;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Finds the apparent period of each row of a two-heap table, a band of rows a task. */
public record RowPeriodsJob(Cluster cluster) {
  private static final long BAND_VALUES = 1 << 23;

  /** A row, by the size of its other heap. */
  public record Row(long heap, @Nullable Periodicity apparent) implements Serializable {}

  public List<Row> run(HeapRows rows) {
    BlockTable table = rows.table();
    Progress progress = cluster.progress();
    Box box = table.problem().space().box();
    int across = 1 - rows.along();
    long end = box.high()[across] + 1;
    long side = table.plan().shape()[across];
    // Bands that divide a block evenly read no file more often than they must.
    long band = (side - 1) / (side * box.side(rows.along()) / BAND_VALUES + 1) + 1;
    long[] firsts =
        LongStream.iterate(box.low()[across], at -> at < end, at -> at + band).toArray();
    cluster.start();
    cluster.requireShared(table.table().folder(), Manifest.FILE);
    progress.start("blocks", firsts.length, 0, table.problem().space().size());
    return cluster
        .counted(firsts, first -> band(rows, first, Math.min(first + band, end) - 1))
        .stream()
        .flatMap(List::stream)
        .toList();
  }

  private static List<Row> band(HeapRows rows, long first, long last) {
    long smallest = rows.table().problem().space().box().low()[rows.along()];
    List<Row> found = new ArrayList<>();
    for (ValueSequence row : rows.read(first, last)) {
      Optional<Periodicity> apparent =
          PeriodFinder.apparent(row)
              .map(
                  repeat ->
                      new Periodicity(
                          repeat.period(), smallest + repeat.preperiod(), repeat.saltus()));
      found.add(new Row(first + found.size(), apparent.orElse(null)));
    }
    return found;
  }
}
