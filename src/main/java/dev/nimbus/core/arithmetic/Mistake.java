package dev.nimbus.core.arithmetic;

/** What is wrong at a place in a text. Whoever knows which text it is tells the user. */
public final class Mistake extends RuntimeException {
  private final Place place;

  Mistake(Place place, String cause) {
    super(cause);
    this.place = place;
  }

  public Place place() {
    return place;
  }
}
