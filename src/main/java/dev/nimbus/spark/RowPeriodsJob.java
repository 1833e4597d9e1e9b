package dev.nimbus.spark;

import dev.nimbus.exchange.Tape;
import dev.nimbus.period.Repeat;
import dev.nimbus.period.Repeats;
import dev.nimbus.space.Box;
import dev.nimbus.table.Manifest;
import dev.nimbus.table.Rows;
import dev.nimbus.table.Table;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Finds the apparent period of each row of a two-heap table, a band of rows a task. */
public record RowPeriodsJob(Cluster cluster, Progress progress) {
  private static final long BAND_VALUES = 1 << 23;

  /** A row, by the size of its other heap. */
  public record Row(long heap, @Nullable Repeat apparent) implements Serializable {}

  public List<Row> run(Rows rows) {
    Table table = rows.table();
    Box box = table.problem().space().box();
    int across = 1 - rows.along();
    long end = box.high()[across] + 1;
    long side = table.plan().shape()[across];
    // Bands that divide a block evenly read no file more often than they must.
    long band = (side - 1) / (side * box.side(rows.along()) / BAND_VALUES + 1) + 1;
    long[] firsts =
        LongStream.iterate(box.low()[across], at -> at < end, at -> at + band).toArray();
    cluster.context();
    cluster.requireShared(table.folder(), Manifest.FILE);
    progress.start("blocks", firsts.length, 0, table.problem().space().size());
    return cluster
        .run(firsts, first -> band(rows, first, Math.min(first + band, end) - 1), progress::advance)
        .stream()
        .flatMap(List::stream)
        .toList();
  }

  private static List<Row> band(Rows rows, long first, long last) throws IOException {
    long smallest = rows.table().problem().space().box().low()[rows.along()];
    List<Row> found = new ArrayList<>();
    for (Tape row : rows.read(first, last)) {
      Optional<Repeat> apparent =
          Repeats.apparent(row)
              .map(
                  repeat ->
                      new Repeat(repeat.period(), smallest + repeat.preperiod(), repeat.saltus()));
      found.add(new Row(first + found.size(), apparent.orElse(null)));
    }
    return found;
  }
}
