package dev.nimbus.core;

/** Receives the value and the remoteness of each option of a position. */
public interface OptionVisitor {
  void option(long value, long remoteness);
}
