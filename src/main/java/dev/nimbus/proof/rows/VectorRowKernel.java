package dev.nimbus.proof.rows;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of two heaps. A row keeps the set of values that its endless rays reach, and every other
 * ray has a set for each line that is under way. Values below the mex of all the former no longer
 * matter, so the sets are a window that slides upwards. That the rows of Wythoff's game are such a
 * machine is from Landman, "A simple FSM-based proof of the additive periodicity of the
 * Sprague-Grundy function of Wythoff's game", 2002.
 */
final class VectorRowKernel implements RowKernel {
  /** In a finite machine the values stay close together. */
  private static final int WIDEST = 500;

  private static final long MOST_WORDS = 1 << 26;

  /** The lines of a ray, as a ring of sets for each row in which they begin. */
  private record Lines(int down, int back, int beginnings, int mask, int[] ring, int[] age) {}

  private final int rows;
  private final int stride;
  private final int lookBack;
  private final List<VectorRows.Ray> rays;
  private final boolean misere;

  /**
   * Rows down and columns back, in pairs: what a row's own set gains in each column, and the
   * options of steps.
   */
  private final int[] gains;

  private final int[] steps;
  private final Lines[] lines;
  private final int[] lineSets;

  /** A ring of the latest columns. */
  private final int[][] history;

  /** For the set of each row and phase, its first word that is not full. */
  private final int[] firstWords;

  /** All sets, one after another: those of the rows, one for steps, and those of the lines. */
  private long[] pool = {};

  private long sets;
  private int words;
  private int base;
  private int greatest;
  private int column;

  VectorRowKernel(VectorRows game, int rows) {
    this.rows = rows;
    misere = game.misere();
    rays = game.rays(rows);
    stride = game.stride(rows);
    lookBack = game.lookBack(rows);
    gains =
        rays.stream()
            .filter(VectorRows.Ray::isEndless)
            .flatMapToInt(
                ray ->
                    IntStream.range(0, stride / ray.furtherBack())
                        .flatMap(
                            times ->
                                IntStream.of(ray.down(), ray.back() + times * ray.furtherBack())))
            .toArray();
    steps =
        rays.stream()
            .filter(ray -> ray.furtherDown() + ray.furtherBack() == 0)
            .flatMapToInt(ray -> IntStream.of(ray.down(), ray.back()))
            .toArray();
    firstWords = new int[rows * stride];
    sets = firstWords.length + 1L;
    lines =
        rays.stream().filter(ray -> ray.furtherDown() > 0).map(this::lines).toArray(Lines[]::new);
    lineSets = new int[lines.length];
    history = new int[2 * Integer.highestOneBit(lookBack)][rows];
    Stream.of(history).forEach(values -> Arrays.fill(values, NONE));
  }

  private Lines lines(VectorRows.Ray ray) {
    int[] age =
        IntStream.range(0, rows).map(row -> row / ray.furtherDown() * ray.furtherBack()).toArray();
    int size = Math.max(1, 2 * Integer.highestOneBit(age[rows - 1]));
    int beginnings = Math.min(rows, ray.furtherDown());
    int first = (int) sets;
    sets += (long) beginnings * size;
    return new Lines(
        ray.down(),
        ray.back(),
        beginnings,
        size - 1,
        IntStream.range(0, rows).map(row -> first + row % beginnings * size).toArray(),
        age);
  }

  @Override
  public boolean advance() {
    // Each row may bring a new greatest value.
    if (greatest + rows + 2L - base >= (long) words * Long.SIZE && !slide()) {
      return false;
    }
    int[] values = history[column & (history.length - 1)];
    int phase = column % stride;
    for (int row = 0; row < rows; row++) {
      int value = solve(row, row * stride + phase);
      values[row] = misere && value == 0 && isTerminal(row) ? 1 : value;
      greatest = Math.max(greatest, values[row]);
    }
    column++;
    return true;
  }

  private int solve(int row, int ownSet) {
    long[] bits = pool;
    int own = ownSet * words;
    int near = firstWords.length * words;
    addAll(gains, row, own);
    if (steps.length > 0) {
      Arrays.fill(bits, near, near + words, 0);
      addAll(steps, row, near);
    }
    for (int ray = 0; ray < lines.length; ray++) {
      Lines each = lines[ray];
      int set = (each.ring[row] + ((column - each.age[row]) & each.mask)) * words;
      if (row < each.beginnings) {
        Arrays.fill(bits, set, set + words, 0);
      }
      add(row - each.down, each.back, set);
      lineSets[ray] = set;
    }
    int word = firstWords[ownSet];
    while (bits[own + word] == -1) {
      firstWords[ownSet] = ++word;
    }
    for (; ; word++) {
      long seen = bits[own + word] | bits[near + word];
      for (int set : lineSets) {
        seen |= bits[set + word];
      }
      if (seen != -1) {
        return base + (word << 6) + Long.numberOfTrailingZeros(~seen);
      }
    }
  }

  private void addAll(int[] options, int row, int set) {
    for (int at = 0; at < options.length; at += 2) {
      add(row - options[at], options[at + 1], set);
    }
  }

  private void add(int row, int back, int set) {
    int bit = row < 0 ? NONE : history[(column - back) & (history.length - 1)][row] - base;
    if (bit >= 0) {
      pool[set + (bit >>> 6)] |= 1L << bit;
    }
  }

  private boolean isTerminal(int row) {
    for (VectorRows.Ray ray : rays) {
      if (ray.down() <= row && ray.back() <= column) {
        return false;
      }
    }
    return true;
  }

  /** Drops the words that are full in every row, and makes room above. */
  private boolean slide() {
    int dropped = IntStream.of(firstWords).min().orElseThrow();
    int needed = ((greatest + rows + 2 - base) >>> 6) - dropped + 1;
    int wider = Math.max(words, needed + needed / 4 + 4);
    if (needed > WIDEST || sets * wider > MOST_WORDS) {
      return false;
    }
    long[] moved = new long[(int) sets * wider];
    for (int set = 0; set < sets; set++) {
      System.arraycopy(pool, set * words + dropped, moved, set * wider, words - dropped);
    }
    Arrays.setAll(firstWords, set -> firstWords[set] - dropped);
    pool = moved;
    words = wider;
    base += dropped << 6;
    return true;
  }

  @Override
  public int value(int row) {
    return earlier(row, 0);
  }

  private int earlier(int row, int back) {
    return history[(column - 1 - back) & (history.length - 1)][row];
  }

  @Override
  public int stride() {
    return stride;
  }

  @Override
  public long level() {
    return mex(0);
  }

  private long mex(int set) {
    int word = firstWords[set];
    while (pool[set * words + word] == -1) {
      word++;
    }
    return base + ((long) word << 6) + Long.numberOfTrailingZeros(~pool[set * words + word]);
  }

  @Override
  public long @Nullable [] state(int row) {
    if (column < lookBack) {
      return null;
    }
    long level = level();
    LongArrayList state =
        LongArrayList.toList(
            IntStream.range(0, lookBack).mapToLong(back -> earlier(row, back) - level));
    for (int set = row * stride; set < (row + 1) * stride; set++) {
      long[] above =
          BitSet.valueOf(LongBuffer.wrap(pool, set * words, words))
              .get((int) (mex(set) - base), words * Long.SIZE)
              .toLongArray();
      state.add(mex(set) - level);
      state.add(above.length);
      state.addElements(state.size(), above);
    }
    return state.toLongArray();
  }

  /** Most comparisons end at one of the latest values. */
  @Override
  public boolean isIn(int row, long[] state) {
    long level = level();
    int back = 0;
    while (back < lookBack && state[back] == earlier(row, back) - level) {
      back++;
    }
    return back == lookBack && Arrays.equals(state, state(row));
  }
}
