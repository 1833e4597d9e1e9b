package dev.nimbus.engine.plain;

import dev.nimbus.core.space.Space;
import dev.nimbus.engine.Problem;

/**
 * A method that a table records, but that its game's rules do not bear out: they may not run, or
 * the table believed a declaration. Its blocks can be read, and get the plain check.
 */
public final class UnsuitedMethod extends PlainMethod {
  private final String id;

  public UnsuitedMethod(String id) {
    this.id = id;
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public boolean suits(Problem problem) {
    return false;
  }

  /** Every method that rests on a declaration tiles the unsorted positions. */
  @Override
  public Space space(Problem problem) {
    return problem.space().unsorted();
  }
}
