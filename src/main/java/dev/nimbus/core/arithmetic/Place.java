package dev.nimbus.core.arithmetic;

import java.io.Serializable;

/** Where something stands in a text. Both count from 1. */
public record Place(int line, int column) implements Serializable {
  public Mistake mistake(String cause) {
    return new Mistake(this, cause);
  }

  @Override
  public String toString() {
    return "line " + line + ", column " + column;
  }
}
