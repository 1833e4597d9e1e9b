package dev.nimbus.cli;

import dev.nimbus.core.Specs;
import java.io.File;
import picocli.CommandLine.ITypeConverter;

/** A table may be named everywhere as it is in an expression: {@code table:DIR}. */
final class TablePath implements ITypeConverter<String> {
  @Override
  public String convert(String argument) {
    boolean exists = new File(argument).exists();
    return exists ? argument : Specs.path("table", argument).orElse(argument);
  }
}
