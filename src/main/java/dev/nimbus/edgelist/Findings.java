package dev.nimbus.edgelist;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** What the reading of a slice came to, beside its edges. Only {@link EdgeFiles} can judge it. */
public final class Findings implements Serializable {
  /**
   * What only the whole of a text file decides.
   *
   * @param counts as in {@link Dialect}
   * @param hasN whether a contest file names the vertex n
   */
  record Text(long[] counts, long firstUnicode, long firstWindows, boolean hasZero, boolean hasN)
      implements Serializable {
    static final Text NONE = new Text(new long[0], -1, -1, false, false);

    Text plus(Text later) {
      return new Text(
          counts,
          firstUnicode < 0 ? later.firstUnicode : firstUnicode,
          firstWindows < 0 ? later.firstWindows : firstWindows,
          hasZero || later.hasZero,
          hasN || later.hasN);
    }
  }

  final long edges;
  final Text text;
  final @Nullable Obstacle obstacle;

  Findings(long edges, Text text, @Nullable Obstacle obstacle) {
    this.edges = edges;
    this.text = text;
    this.obstacle = obstacle;
  }
}
