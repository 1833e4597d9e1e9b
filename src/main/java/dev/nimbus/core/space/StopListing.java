package dev.nimbus.core.space;

/** Thrown into a game that is listing options, as there is no other way to stop it. */
public final class StopListing extends RuntimeException {
  public StopListing() {
    super(null, null, false, false);
  }
}
