package dev.nimbus.table.read;

/** Receives rows by their columns, which are only lent. */
public interface Batches {
  /** So many rows stay in the cache. */
  int ROWS = 2048;

  /** Returns whether to go on. */
  boolean take(long[][] columns, int rows);
}
