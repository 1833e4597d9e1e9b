package dev.nimbus.core.storage;

import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;

/** Names that no other process or attempt will choose. */
public final class Tokens {
  /** What {@link #next} returns, as a regular expression. */
  public static final String PATTERN = "[0-9a-f]{16}";

  private Tokens() {}

  public static String next() {
    return HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
  }
}
