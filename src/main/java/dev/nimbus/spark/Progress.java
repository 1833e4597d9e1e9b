package dev.nimbus.spark;

/** Hears how a job is going. */
public interface Progress {
  /** Something that the user should know, such as why nothing seems to happen. */
  void note(String message);

  /** {@code done} of the blocks were finished before this run. */
  void start(long positions, long blocks, long done);

  void advance(long blocks);
}
