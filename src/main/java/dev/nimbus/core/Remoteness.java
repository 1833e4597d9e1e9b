package dev.nimbus.core;

/** The moves that are left if the winner hurries and the loser delays (Smith 1966). */
enum Remoteness implements ValueColumn {
  COLUMN;

  @Override
  public String label() {
    return "remoteness";
  }

  @Override
  public String description() {
    return "Also store how many moves are left under best play.";
  }

  @Override
  public Fold forSolvers() {
    return new ByOptions();
  }

  @Override
  public Fold forChecks() {
    return new ByOutcome();
  }

  private static final class ByOptions implements Fold {
    private static final long NO_LOSS = Long.MAX_VALUE;

    private long nearestLoss = NO_LOSS;
    private long farthest = -1;

    @Override
    public void option(long grundy, long own) {
      farthest = Math.max(farthest, own);
      nearestLoss = grundy == 0 ? Math.min(nearestLoss, own) : nearestLoss;
    }

    @Override
    public long conclude(long grundy) {
      long remoteness = 1 + (nearestLoss == NO_LOSS ? farthest : nearestLoss);
      nearestLoss = NO_LOSS;
      farthest = -1;
      return remoteness;
    }
  }

  private static final class ByOutcome implements Fold {
    private long quickestWin = Long.MAX_VALUE;
    private long slowestLoss;

    @Override
    public void option(long grundy, long own) {
      slowestLoss = Math.max(slowestLoss, own + 1);
      if (grundy == 0) {
        quickestWin = Math.min(quickestWin, own + 1);
      }
    }

    /** In misere play, a position with no option is won at once. */
    @Override
    public long conclude(long grundy) {
      long remoteness = grundy == 0 || slowestLoss == 0 ? slowestLoss : quickestWin;
      quickestWin = Long.MAX_VALUE;
      slowestLoss = 0;
      return remoteness;
    }
  }
}
