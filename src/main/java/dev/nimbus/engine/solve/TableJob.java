package dev.nimbus.engine.solve;

import dev.nimbus.core.storage.Folder;
import dev.nimbus.engine.plan.Estimate;
import dev.nimbus.table.format.Manifest;
import dev.nimbus.table.format.TableSpec;
import org.jspecify.annotations.Nullable;

/** The writing of one table. */
public interface TableJob {
  /** How much of a game's files was read. Edges are counted as they were given, with repeats. */
  record Read(int filesRead, long linesRead, long edgesRead) {}

  /**
   * The table, and what this run did for it.
   *
   * @param computed blocks
   * @param copied the positions that came from a smaller table
   * @param read null unless its game has files
   */
  record Outcome(Manifest manifest, long computed, long copied, @Nullable Read read) {}

  TableSpec spec();

  /** {@code freeBytes} is the room on the disk. */
  Estimate estimate(long freeBytes);

  /** Writes, resumes or finds the table. With {@code force}, it need not be expected to fit. */
  Outcome run(Folder out, boolean overwrite, boolean force);
}
