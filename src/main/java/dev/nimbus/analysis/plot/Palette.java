package dev.nimbus.analysis.plot;

/** Colours that stay apart for the colour-blind: viridis, and two of Okabe and Ito's. */
final class Palette {
  static final int PAPER = 0xffffff;
  static final int INK = 0x222222;
  static final int ABSENT = 0xc8c8c8;
  static final int DOT = 0x0072b2;
  static final int MARK = 0xe69f00;
  static final int PALE_MARK = 0xfbe8bf;

  private static final int[] RAMP = {
    0x440154, 0x482878, 0x3e4a89, 0x31688e, 0x26828e, 0x1f9e89, 0x35b779, 0x6dcd59, 0xb4de2c,
    0xfde725
  };

  private Palette() {}

  /** Lighter as the value goes from least to most. */
  static int of(long value, long least, long most) {
    double at = (double) (value - least) / Math.max(1, most - least) * (RAMP.length - 1);
    int step = Math.min((int) at, RAMP.length - 2);
    int colour = 0;
    for (int shift = 0; shift < 24; shift += Byte.SIZE) {
      int from = RAMP[step] >> shift & 0xff;
      int to = RAMP[step + 1] >> shift & 0xff;
      colour |= (int) Math.round(from + (to - from) * (at - step)) << shift;
    }
    return colour;
  }
}
