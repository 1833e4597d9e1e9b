package dev.nimbus.core;

/**
 * The rule by which solvers get the value and the remoteness of a position from those of its
 * options (Sprague 1935, Grundy 1939; Smith 1966). Checks have a rule of their own.
 */
public final class MexRule implements OptionVisitor {
  private static final long NO_LOSS = Long.MAX_VALUE;

  private final boolean misere;
  private final Mex mex = new Mex();
  private long nearestLoss = NO_LOSS;
  private long farthest = -1;
  private boolean hasOption;
  private long remoteness;

  public MexRule(boolean misere) {
    this.misere = misere;
  }

  @Override
  public void option(long value, long distance) {
    hasOption = true;
    mex.add(value);
    farthest = Math.max(farthest, distance);
    nearestLoss = value == 0 ? Math.min(nearestLoss, distance) : nearestLoss;
  }

  /** Returns the value of the position, and begins the next one. */
  public long conclude() {
    long value = mex.take() + (misere && !hasOption ? 1 : 0);
    remoteness = 1 + (nearestLoss == NO_LOSS ? farthest : nearestLoss);
    nearestLoss = NO_LOSS;
    farthest = -1;
    hasOption = false;
    return value;
  }

  /** Of the position that was concluded last. */
  public long remoteness() {
    return remoteness;
  }
}
