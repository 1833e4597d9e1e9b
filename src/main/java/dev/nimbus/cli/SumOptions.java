package dev.nimbus.cli;

import dev.nimbus.api.command.Eval;
import java.time.Duration;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of the commands that work out positions on the spot. */
final class SumOptions {
  @Option(
      names = "--misere",
      description = "The player who cannot move wins. For one game, or for Nim.")
  boolean misere;

  @Option(
      names = "--seconds",
      paramLabel = "N",
      description =
          "How long to seek the period of a huge heap, or to solve an Angel region. Default: 5.")
  private int seconds = 5;

  @Mixin TrustOption trust;

  Eval request() {
    return new Eval(misere, trust.trusted, Duration.ofSeconds(seconds));
  }
}
