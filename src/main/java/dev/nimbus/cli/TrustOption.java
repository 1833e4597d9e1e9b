package dev.nimbus.cli;

import picocli.CommandLine.Option;

/** The option of every command that lists the moves of a table's game. */
final class TrustOption {
  @Option(
      names = "--trust-rules",
      description =
          "Run the code that a table of rules:PATH.java stores. It can do all that you can.")
  boolean trusted;
}
