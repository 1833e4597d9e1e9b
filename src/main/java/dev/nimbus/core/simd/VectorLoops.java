package dev.nimbus.core.simd;

import dev.nimbus.core.SplitMix;
import java.util.stream.LongStream;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/**
 * The loops with vector instructions. What fills no whole vector is left to the plain ones.
 *
 * <p>No method is called on a vector that a loop carries. The JIT knows its class only from a
 * profile, and without one it would emulate the call, fifty times as slowly.
 */
final class VectorLoops extends Loops {
  private static final VectorSpecies<Long> LONGS = LongVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Short> SHORTS = LONGS.withLanes(short.class);
  private static final int LANES = LONGS.length();

  /** As many shorts as there are longs. No shape has fewer than 64 bits. */
  private static final VectorSpecies<Short> FEW_SHORTS =
      SHORTS.withShape(VectorShape.forBitSize(Math.max(64, LANES * Short.SIZE)));

  private static final long[] PLACES = LongStream.range(0, LANES).toArray();

  private final short[] narrowed = new short[PACKED];
  private final long[] fours = new long[PACKED / 4];

  @Override
  public int lanes() {
    return LANES;
  }

  @Override
  Loops another() {
    return new VectorLoops();
  }

  private static int end(int from, int to) {
    return from + ((to - from) & -LANES);
  }

  @Override
  public long min(long[] values, int from, int to) {
    LongVector min = LongVector.broadcast(LONGS, Long.MAX_VALUE);
    int end = end(from, to);
    for (int i = from; i < end; i += LANES) {
      min = LongVector.fromArray(LONGS, values, i).min(min);
    }
    return Math.min(
        LongVector.broadcast(LONGS, Long.MAX_VALUE).min(min).reduceLanes(VectorOperators.MIN),
        super.min(values, end, to));
  }

  @Override
  public long max(long[] values, int from, int to) {
    LongVector max = LongVector.broadcast(LONGS, Long.MIN_VALUE);
    int end = end(from, to);
    for (int i = from; i < end; i += LANES) {
      max = LongVector.fromArray(LONGS, values, i).max(max);
    }
    return Math.max(
        LongVector.broadcast(LONGS, Long.MIN_VALUE).max(max).reduceLanes(VectorOperators.MAX),
        super.max(values, end, to));
  }

  @Override
  public long sum(long[] values, int from, int to) {
    LongVector sum = LongVector.broadcast(LONGS, 0);
    int end = end(from, to);
    for (int i = from; i < end; i += LANES) {
      sum = LongVector.fromArray(LONGS, values, i).add(sum);
    }
    return LongVector.broadcast(LONGS, 0).add(sum).reduceLanes(VectorOperators.ADD)
        + super.sum(values, end, to);
  }

  @Override
  public long countBelow(long[] values, int from, int to, long bound) {
    LongVector count = LongVector.broadcast(LONGS, 0);
    int end = end(from, to);
    for (int i = from; i < end; i += LANES) {
      count =
          LongVector.fromArray(LONGS, values, i)
              .sub(bound)
              .lanewise(VectorOperators.LSHR, 63)
              .add(count);
    }
    return LongVector.broadcast(LONGS, 0).add(count).reduceLanes(VectorOperators.ADD)
        + super.countBelow(values, end, to, bound);
  }

  @Override
  public void fill(long[] out, int from, int to, long first, long step) {
    LongVector firsts = LongVector.fromArray(LONGS, PLACES, 0).mul(step).add(first);
    int end = end(from, to);
    for (int i = from; i < end; i += LANES) {
      LongVector.broadcast(LONGS, (i - from) * step).add(firsts).intoArray(out, i);
    }
    super.fill(out, end, to, first + (end - from) * step, step);
  }

  @Override
  public void differences(long[] values, int from, int to, long[] out, int at) {
    int end = end(from, to);
    for (int i = from; i < end; i += LANES) {
      LongVector.fromArray(LONGS, values, i)
          .sub(LongVector.fromArray(LONGS, values, i - 1))
          .intoArray(out, at + i - from);
    }
    super.differences(values, end, to, out, at + end - from);
  }

  @Override
  public void addMultiples(long[] values, int from, int to, long factor, long[] sums) {
    int end = end(from, to);
    for (int i = from; i < end; i += LANES) {
      LongVector.fromArray(LONGS, values, i)
          .mul(factor)
          .add(LongVector.fromArray(LONGS, sums, i - from))
          .intoArray(sums, i - from);
    }
    addMultiples(values, end, to, factor, sums, end - from);
  }

  @Override
  public long andOfOrs(long[] a, int atA, long[] b, int atB, long[] c, int atC) {
    LongVector all = LongVector.broadcast(LONGS, -1);
    for (int i = 0; i < BATCH; i += LANES) {
      all =
          LongVector.fromArray(LONGS, a, atA + i)
              .or(LongVector.fromArray(LONGS, b, atB + i))
              .or(LongVector.fromArray(LONGS, c, atC + i))
              .and(all);
    }
    return LongVector.broadcast(LONGS, -1).and(all).reduceLanes(VectorOperators.AND);
  }

  @Override
  public void nor(long[] a, int atA, long[] b, int atB, long[] c, long[] d, long[] out) {
    for (int i = 0; i < BATCH; i += LANES) {
      LongVector.fromArray(LONGS, a, atA + i)
          .or(LongVector.fromArray(LONGS, b, atB + i))
          .or(LongVector.fromArray(LONGS, c, i))
          .or(LongVector.fromArray(LONGS, d, i))
          .lanewise(VectorOperators.XOR, -1L)
          .intoArray(out, i);
    }
  }

  @Override
  public void flagOpen(
      long[] a, int atA, long[] b, int atB, long[] c, long more, long flag, long[] flags) {
    for (int i = 0; i < BATCH; i += LANES) {
      VectorMask<Long> isFull =
          LongVector.fromArray(LONGS, a, atA + i)
              .or(LongVector.fromArray(LONGS, b, atB + i))
              .or(LongVector.fromArray(LONGS, c, i))
              .or(more)
              .eq(-1L);
      LongVector.broadcast(LONGS, flag)
          .blend(0, isFull)
          .or(LongVector.fromArray(LONGS, flags, i))
          .intoArray(flags, i);
    }
  }

  @Override
  public long sumOfMixes(long[] values, int from, int to, long start, long step, long factor) {
    LongVector terms = LongVector.fromArray(LONGS, PLACES, 0).mul(step).add(start + from * step);
    LongVector sum = LongVector.broadcast(LONGS, 0);
    int end = end(from, to);
    for (int i = from; i < end; i += LANES) {
      LongVector z = LongVector.fromArray(LONGS, values, i).mul(factor).add(terms);
      z =
          z.lanewise(VectorOperators.XOR, z.lanewise(VectorOperators.LSHR, 30))
              .mul(SplitMix.FIRST_FACTOR);
      z =
          z.lanewise(VectorOperators.XOR, z.lanewise(VectorOperators.LSHR, 27))
              .mul(SplitMix.SECOND_FACTOR);
      sum = z.lanewise(VectorOperators.XOR, z.lanewise(VectorOperators.LSHR, 31)).add(sum);
      terms = LongVector.broadcast(LONGS, LANES * step).add(terms);
    }
    return LongVector.broadcast(LONGS, 0).add(sum).reduceLanes(VectorOperators.ADD)
        + super.sumOfMixes(values, end, to, start, step, factor);
  }

  @Override
  public void packNarrow(long[] values, long least, int width, byte[] out, int at) {
    narrow(values, least);
    closeGaps(width);
    for (int i = 0, next = at; i < fours.length; i += 2, next += width) {
      putEight(fours[i], fours[i + 1], width, out, next);
    }
  }

  private void narrow(long[] values, long least) {
    for (int i = 0; i < PACKED; i += LANES) {
      ((ShortVector)
              LongVector.fromArray(LONGS, values, i)
                  .sub(least)
                  .convertShape(VectorOperators.L2S, FEW_SHORTS, 0))
          .intoArray(narrowed, i);
    }
  }

  /** Within each word of four shorts: between neighbours, and then between pairs. */
  private void closeGaps(int width) {
    for (int i = 0; i < fours.length; i += LANES) {
      LongVector words =
          (LongVector) ShortVector.fromArray(SHORTS, narrowed, 4 * i).reinterpretShape(LONGS, 0);
      LongVector pairs =
          words
              .and(0x0000ffff0000ffffL)
              .or(
                  words
                      .and(0xffff0000ffff0000L)
                      .lanewise(VectorOperators.LSHR, Short.SIZE - width));
      pairs
          .and(0xffffffffL)
          .or(
              pairs
                  .and(0xffffffff00000000L)
                  .lanewise(VectorOperators.LSHR, Integer.SIZE - 2 * width))
          .intoArray(fours, i);
    }
  }
}
