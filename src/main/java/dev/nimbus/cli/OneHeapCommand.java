package dev.nimbus.cli;

import picocli.CommandLine.Option;

/** A command about one number for each size of a single heap. */
abstract class OneHeapCommand extends SparkCommand {
  @Option(names = "--misere", order = 4, description = "The player who cannot move wins.")
  boolean misere;

  @Option(
      names = "--remoteness",
      order = 5,
      description = "Take the moves left under best play, instead of the Grundy values.")
  boolean remoteness;
}
