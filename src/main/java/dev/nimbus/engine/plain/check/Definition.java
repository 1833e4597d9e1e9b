package dev.nimbus.engine.plain.check;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.stream.LongStream;

/** The value and the remoteness of a position, straight from those of its options. */
public final class Definition {
  private final boolean misere;

  /** For each value, the last position that had an option of it. Larger values are in a list. */
  private long[] lastWith = new long[1 << 12];

  private final LongArrayList larger = new LongArrayList();
  private long position = 1;
  private boolean hasOption;
  private long quickestWin = Long.MAX_VALUE;
  private long slowestLoss;
  private long grundy;
  private long remoteness;

  public Definition(boolean misere) {
    this.misere = misere;
  }

  /** For a table with no remoteness. */
  public void option(long optionGrundy) {
    hasOption = true;
    if (optionGrundy >= 0 && optionGrundy < lastWith.length) {
      lastWith[(int) optionGrundy] = position;
    } else {
      larger.add(optionGrundy);
    }
  }

  public void option(long optionGrundy, long optionRemoteness) {
    option(optionGrundy);
    slowestLoss = Math.max(slowestLoss, optionRemoteness + 1);
    if (optionGrundy == 0) {
      quickestWin = Math.min(quickestWin, optionRemoteness + 1);
    }
  }

  /** Ends one position's options, and starts the next one's. */
  public void conclude() {
    grundy = !hasOption && misere ? 1 : mex();
    remoteness = !hasOption || grundy == 0 ? slowestLoss : quickestWin;
    position++;
    larger.clear();
    hasOption = false;
    quickestWin = Long.MAX_VALUE;
    slowestLoss = 0;
  }

  private int mex() {
    int mex = 0;
    while (lastWith[mex] == position) {
      if (++mex == lastWith.length) {
        lastWith = Arrays.copyOf(lastWith, 2 * mex);
        long[] listed = larger.toLongArray();
        larger.clear();
        LongStream.of(listed).forEach(this::option);
      }
    }
    return mex;
  }

  public long grundy() {
    return grundy;
  }

  public long remoteness() {
    return remoteness;
  }
}
