package dev.nimbus.game;

/** Receives the options of a position. */
@FunctionalInterface
public interface Options {
  /** Takes one option. The array is lent for this call only, and must not be changed. */
  void add(long[] option);
}
