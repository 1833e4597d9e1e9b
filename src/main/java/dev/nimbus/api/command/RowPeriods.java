package dev.nimbus.api.command;

import dev.nimbus.analysis.rows.HeapRows;
import dev.nimbus.analysis.rows.RowPeriodsJob;
import dev.nimbus.core.Failure;
import dev.nimbus.core.Setting;
import dev.nimbus.engine.read.BlockTable;
import dev.nimbus.table.format.TableSpec;
import java.util.List;
import java.util.Locale;

/** Finds the apparent period of each row of a table of two heaps, {@code along} one of them. */
public record RowPeriods(String directory, String along, boolean remoteness) {
  /** Each row has the heaps up to {@code computed} along the axis. */
  public record Result(TableSpec spec, int axis, long computed, List<RowPeriodsJob.Row> rows) {}

  public Result run(Session session) {
    BlockTable table = session.open(directory, false).asBlockTable();
    TableSpec spec = table.problem().spec();
    if (spec.max().size() != 2 || spec.pOnly() || (remoteness && !spec.remoteness())) {
      throw Failure.refused(
          "rows need a table of two heaps with their %s, but %s holds %s"
              .formatted(
                  remoteness ? "remoteness" : "values",
                  table.table().folder().path(""),
                  spec.describe()));
    }
    int axis = table.problem().space().columns().indexOf(along.strip().toLowerCase(Locale.ROOT));
    if (axis < 0) {
      throw Failure.refused(Setting.ALONG + " must name the heap that varies in a row: h0 or h1");
    }
    List<RowPeriodsJob.Row> rows =
        new RowPeriodsJob(session.cluster()).run(new HeapRows(table, axis, remoteness ? 1 : 0));
    return new Result(spec, axis, spec.max().get(axis), rows);
  }
}
