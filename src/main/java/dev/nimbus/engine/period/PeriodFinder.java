package dev.nimbus.engine.period;

import java.util.Optional;

/**
 * Finds the longest end of a sequence that also occurs earlier, in linear time and constant memory.
 * If the sequence is periodic, that gives the least period and preperiod. A rolling hash (Karp and
 * Rabin, 1987) only proposes places; the values themselves are then compared.
 */
public final class PeriodFinder {
  private static final long FACTOR = 0x9e3779b97f4a7c15L;

  private final ValueSequence sequence;
  private final long size;

  /** With a saltus, it is the differences that repeat, and there is one fewer of them. */
  private final int skipped;

  private final long length;

  private PeriodFinder(ValueSequence sequence, long size, boolean saltus) {
    this.sequence = sequence;
    this.size = size;
    skipped = saltus ? 1 : 0;
    length = size - skipped;
  }

  /** Within the first {@code size} values. */
  public static Optional<Periodicity> longest(ValueSequence sequence, long size, boolean saltus) {
    PeriodFinder repeats = new PeriodFinder(sequence, size, saltus);
    long best = 0;
    long longest = 0;
    for (long shift = repeats.next(1, 1); shift > 0; shift = repeats.next(shift + 1, longest + 1)) {
      long matched = repeats.matched(shift);
      best = matched > longest ? shift : best;
      longest = Math.max(longest, matched);
    }
    return best == 0
        ? Optional.empty()
        : Optional.of(
            new Periodicity(
                best,
                repeats.length - longest - best,
                sequence.get(size - 1) - sequence.get(size - 1 - best)));
  }

  /** What a whole sequence seems to do, with or without a saltus. */
  public static Optional<Periodicity> apparent(ValueSequence sequence) {
    return longest(sequence, sequence.size(), true)
        .filter(repeat -> repeat.isApparent(sequence.size()));
  }

  /** The least shift from this one on at which so many of the last keys hash alike, or 0. */
  private long next(long from, long width) {
    if (from + width > length) {
      return 0;
    }
    Backwards end = new Backwards(0);
    Backwards entering = new Backwards(from);
    long wanted = 0;
    long hash = 0;
    long weight = 1;
    for (long i = 0; i < width; i++) {
      wanted = wanted * FACTOR + end.next();
      hash = hash * FACTOR + entering.next();
      weight *= FACTOR;
    }
    Backwards leaving = new Backwards(from);
    long shift = from;
    for (; hash != wanted; shift++) {
      if (shift + width == length) {
        return 0;
      }
      hash = hash * FACTOR + (entering.next() - weight * leaving.next());
    }
    return shift;
  }

  private long matched(long shift) {
    Backwards end = new Backwards(0);
    Backwards earlier = new Backwards(shift);
    long count = 0;
    while (shift + count < length && end.next() == earlier.next()) {
      count++;
    }
    return count;
  }

  /** The keys from some way before the end, towards the start. */
  private final class Backwards {
    private final long[] keys = new long[(int) Math.min(size, 1 << 10) + 1];
    private long unread;
    private int at;

    Backwards(long shift) {
      unread = length - shift;
    }

    long next() {
      if (at == 0) {
        refill();
      }
      return keys[--at];
    }

    private void refill() {
      at = (int) Math.min(unread, keys.length - 1);
      unread -= at;
      sequence.read(unread, keys, at + skipped);
      for (int i = 0; i < at * skipped; i++) {
        keys[i] = keys[i + 1] - keys[i];
      }
    }
  }
}
