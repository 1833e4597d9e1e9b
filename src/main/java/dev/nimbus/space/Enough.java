package dev.nimbus.space;

/** Thrown into a game that is listing options, as there is no other way to stop it. */
public final class Enough extends RuntimeException {
  public Enough() {
    super(null, null, false, false);
  }
}
