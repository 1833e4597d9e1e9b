package dev.nimbus.engine.verify;

import dev.nimbus.core.Mex;

/** The value and the remoteness of a position, straight from those of its options. */
public final class Definition {
  private final boolean misere;
  private final Mex mex = new Mex();
  private long options;
  private long quickestWin = Long.MAX_VALUE;
  private long slowestLoss;
  private long grundy;
  private long remoteness;

  public Definition(boolean misere) {
    this.misere = misere;
  }

  public void option(long optionGrundy, long optionRemoteness) {
    options++;
    mex.add(optionGrundy);
    slowestLoss = Math.max(slowestLoss, optionRemoteness + 1);
    if (optionGrundy == 0) {
      quickestWin = Math.min(quickestWin, optionRemoteness + 1);
    }
  }

  /** Ends one position's options, and starts the next one's. */
  public void conclude() {
    grundy = options == 0 && misere ? 1 : mex.take();
    remoteness = options == 0 || grundy == 0 ? slowestLoss : quickestWin;
    options = 0;
    quickestWin = Long.MAX_VALUE;
    slowestLoss = 0;
  }

  public long grundy() {
    return grundy;
  }

  public long remoteness() {
    return remoteness;
  }
}
