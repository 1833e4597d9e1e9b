package dev.nimbus.testing;

import dev.nimbus.space.Results;
import java.util.Arrays;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Results with one position's row spoilt.
 *
 * @param copies how many rows the position gets
 */
public record Forgery(
    Results honest, long[] target, int copies, long grundyError, long remotenessError)
    implements Results {
  @Override
  public void values(long[] origin, int from, int to, long[] grundy, long[] remoteness) {
    for (int i = from; i < to; i++) {
      long[] position = origin.clone();
      position[position.length - 1] += i;
      boolean hit = Arrays.equals(position, target);
      long[] value = {grundy[i] + (hit ? grundyError : 0)};
      long[] distance = {(i < remoteness.length ? remoteness[i] : 0) + (hit ? remotenessError : 0)};
      for (int copy = 0; copy < (hit ? copies : 1); copy++) {
        honest.values(position, 0, 1, value, distance);
      }
    }
  }

  /** An odd error changes a duel's winner. Each position becomes a page. */
  @Override
  public void outcomes(long[][] columns, int rows) {
    for (int row = 0; row < rows; row++) {
      int at = row;
      long[] cells = Stream.of(columns).mapToLong(column -> column[at]).toArray();
      boolean hit = Arrays.equals(cells, 0, target.length, target, 0, target.length);
      cells[target.length] ^= hit ? grundyError & 1 : 0;
      cells[target.length + 1] += hit ? remotenessError : 0;
      int times = hit ? copies : 1;
      if (times > 0) {
        honest.outcomes(
            LongStream.of(cells).mapToObj(cell -> new long[] {cell, cell}).toArray(long[][]::new),
            times);
      }
    }
  }

  /** A sieve's P-position is moved along its row by the error. */
  @Override
  public void losing(long[] position) {
    boolean hit = Arrays.equals(position, target);
    long[] moved = position.clone();
    moved[moved.length - 1] += hit ? grundyError : 0;
    for (int copy = 0; copy < (hit ? copies : 1); copy++) {
      honest.losing(moved);
    }
  }
}
