package dev.nimbus.game;

/** How a position ends under best play, for the side to move. */
public enum Outcome {
  WIN,
  LOSS,
  /** Neither side can force a win. */
  DRAW;

  /** Of a position with this Grundy value, or misere value. */
  public static Outcome of(long value) {
    return value == 0 ? LOSS : WIN;
  }

  /**
   * {@code N} if the next player wins, {@code P} if the previous one does, {@code D} for a draw.
   */
  public String letter() {
    return switch (this) {
      case WIN -> "N";
      case LOSS -> "P";
      case DRAW -> "D";
    };
  }
}
