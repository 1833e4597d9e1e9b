package dev.nimbus.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The option that turns one game into a series. */
final class SeriesOption {
  @Option(
      names = "--for",
      paramLabel = "NAME=A..B",
      description =
          "A family: do it for each value, or each of A,B,C; may be repeated. {NAME} or {5*NAME-2} then stands for a number.")
  List<String> ranges = new ArrayList<>();
}
