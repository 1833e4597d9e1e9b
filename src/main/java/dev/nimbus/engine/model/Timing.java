package dev.nimbus.engine.model;

import java.io.Serializable;

/**
 * What a game's rules cost, by a sample of its positions.
 *
 * @param nanos for a position, with the values of its options read from an array
 * @param meanOptions the parts of a sum count as options
 */
public record Timing(double nanos, double meanOptions, double mostOptions) implements Serializable {
  /** Leaving the rules by an exception costs as much as some hundreds of options. */
  private static final double OPTIONS_WORTH_A_STOP = 400;

  /** Whether to list no more options of a position once one of them has won it. */
  public boolean stopsAtLoss(Problem problem) {
    return problem.pOnly()
        && meanOptions >= OPTIONS_WORTH_A_STOP
        && problem.provenance().isStateless();
  }
}
