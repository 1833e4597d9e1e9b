package dev.nimbus.family.heaps.solve;

import dev.nimbus.family.heaps.lines.Track;
import dev.nimbus.family.heaps.lines.Tracks;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.LongBuffer;
import java.util.Arrays;

/** Each line holds the least remoteness of the P-positions behind it, and the greatest of all. */
final class LineRemoteness {
  private static final long NO_LOSS = Long.MAX_VALUE;

  private final int[] optionTracks;
  private final int[] sources;
  private final int remembering;
  private final long[] nearestLoss;
  private final long[] farthest;

  LineRemoteness(Tracks tracks, int lines) {
    optionTracks = tracks.options();
    sources = tracks.sources();
    remembering = tracks.remembering();
    nearestLoss = new long[lines];
    farthest = new long[lines];
    Arrays.fill(nearestLoss, NO_LOSS);
    Arrays.fill(farthest, -1);
  }

  /** Returns the remoteness of the position that these lines pass through, and shows it to them. */
  long pass(int[] lines, boolean losing) {
    long win = NO_LOSS;
    long delay = -1;
    for (int track : optionTracks) {
      win = Math.min(win, nearestLoss[lines[track]]);
      delay = Math.max(delay, farthest[lines[track]]);
    }
    long remoteness = 1 + (win == NO_LOSS ? delay : win);
    long asLoss = losing ? remoteness : NO_LOSS;
    for (int track = 0; track < lines.length; track++) {
      int line = lines[track];
      int source = sources[track];
      long near = source == Track.POSITION ? asLoss : nearestLoss[lines[source]];
      long far = source == Track.POSITION ? remoteness : farthest[lines[source]];
      nearestLoss[line] = track < remembering ? Math.min(nearestLoss[line], near) : near;
      farthest[line] = track < remembering ? Math.max(farthest[line], far) : far;
    }
    return remoteness;
  }

  void read(int line, LongBuffer message) {
    nearestLoss[line] = message.get();
    farthest[line] = message.get();
  }

  void write(int line, LongArrayList message) {
    message.add(nearestLoss[line]);
    message.add(farthest[line]);
  }
}
