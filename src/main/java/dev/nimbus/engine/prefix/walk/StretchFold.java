package dev.nimbus.engine.prefix.walk;

/**
 * Gathers the options of consecutive positions in numbered <i>slots</i>, one for each position, and
 * concludes their entries in a table. It is for one thread.
 */
public interface StretchFold {
  void clear(int slot, int count);

  /** For each term in a range, shows the i-th slot the entry at {@code base + term + i}. */
  void add(int slot, int count, long base, long[] terms, int from, int to);

  /** Shows each slot all that the slot in the same place of another stretch was shown. */
  void merge(int slot, int count, int source);

  /**
   * Writes the entries of the slots from this index on, in turn. The i-th also has the options at
   * the first {@code known + i * ways} of some indexes, which may be those of the slots before it.
   */
  void conclude(int slot, int count, long index, long[] options, int known, int ways);

  /** Runs a walk, which it may cut short and run again. */
  default void run(Runnable walk) {
    walk.run();
  }
}
