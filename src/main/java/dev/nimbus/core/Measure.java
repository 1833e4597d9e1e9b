package dev.nimbus.core;

/** The one number that a sequence, or one pass of a kernel, has for each position. */
public enum Measure {
  GRUNDY,
  /** 0 at P-positions, and 1 elsewhere. */
  OUTCOME,
  /** Its parity gives the outcome, so it needs no other number. */
  REMOTENESS
}
