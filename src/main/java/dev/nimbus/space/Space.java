package dev.nimbus.space;

import java.io.Serializable;
import java.util.List;
import java.util.SplittableRandom;

/** The positions that a table covers. No move leads out of it. */
public interface Space extends Serializable {
  /** The names of the position columns. */
  List<String> columns();

  /** The bounds of each column. */
  Box box();

  long size();

  /** Whether the table has a row for exactly this position. */
  boolean contains(long[] position);

  /** The equivalent position that the table stores: the argument itself, or else the buffer. */
  long[] stored(long[] position, long[] buffer);

  /** A stored position; each has a chance. */
  long[] sample(SplittableRandom random);

  /** Reads a position, and refuses one that the table does not cover. */
  long[] parse(String text);

  String format(long[] position);
}
