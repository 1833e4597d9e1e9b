package dev.nimbus.analysis.plot;

import java.util.List;
import java.util.stream.LongStream;

/**
 * A range of numbers, in cells of {@code stride} numbers and {@code scale} pixels.
 *
 * @param high inclusive
 */
record Axis(String name, long low, long high, long stride, int scale) {
  /** Of at most so many pixels, and not far fewer. */
  static Axis of(String name, long low, long high, int pixels) {
    // An even stride would sample one parity only, and many games treat the other differently.
    long stride = ((high - low) / pixels + 1) | 1;
    long cells = (high - low) / stride + 1;
    return new Axis(
        name, low, high, stride, (int) Math.max(1, (pixels * 3L / 4 + cells / 2) / cells));
  }

  Axis scaled(int pixels) {
    return new Axis(name, low, high, stride, pixels);
  }

  int cells() {
    return cellOf(high) + 1;
  }

  int pixels() {
    return cells() * scale;
  }

  boolean has(long number) {
    return number >= low && number <= high;
  }

  int cellOf(long number) {
    return (int) ((number - low) / stride);
  }

  /** The pixel at the middle of a number's share. */
  int pixelOf(long number) {
    return (int) ((number - low + 0.5) * scale / stride);
  }

  /** Round numbers that are at least so many pixels apart. */
  long[] ticks(int apart) {
    long step =
        LongStream.iterate(1, ten -> 10 * ten)
            .flatMap(ten -> LongStream.of(ten, 2 * ten, 5 * ten))
            .filter(each -> each * scale >= apart * stride)
            .findFirst()
            .orElseThrow();
    long[] ticks =
        LongStream.iterate(
                (low + step - 1) / step * step, tick -> tick <= high, tick -> tick + step)
            .toArray();
    return ticks.length == 0 ? new long[] {low} : ticks;
  }

  /** Exact, and short where it can be: 250k. */
  static String label(long number) {
    int thousands = 0;
    long rest = number;
    for (; number >= 10_000 && rest % 1000 == 0 && thousands < 4; thousands++) {
      rest /= 1000;
    }
    return rest + List.of("", "k", "M", "G", "T").get(thousands);
  }

  /** The characters of its longest label, or a few more. */
  int labelLength() {
    return LongStream.of(ticks(4 * Canvas.LETTER))
        .mapToInt(tick -> label(tick).length())
        .max()
        .orElseThrow();
  }
}
