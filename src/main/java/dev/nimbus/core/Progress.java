package dev.nimbus.core;

/** Hears how a job is going. */
public interface Progress {
  Progress SILENT = new Progress() {};

  /** Something that the user should know, such as why nothing seems to happen. */
  default void note(String message) {}

  /**
   * Begins a stage.
   *
   * @param unit what its steps are, in the plural
   * @param steps how many there are, or 0 if that is not known
   * @param done how many were finished before this run
   * @param positions how many all the steps cover, or 0 to give the rate in steps
   */
  default void start(String unit, long steps, long done, long positions) {}

  default void advance(long steps) {}
}
