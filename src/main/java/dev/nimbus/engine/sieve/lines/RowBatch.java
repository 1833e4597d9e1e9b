package dev.nimbus.engine.sieve.lines;

import dev.nimbus.core.simd.Loops;
import java.util.stream.LongStream;

/** The sets of some neighbouring rows, whose words can be read side by side. */
public abstract class RowBatch {
  public static final int MOST_ROWS = Loops.BATCH;

  /**
   * For a row that ends at each place from {@code -MOST_ROWS} on, the bits of the first word that
   * are past its end.
   */
  private static final long[] PAST_END =
      LongStream.range(-MOST_ROWS, Long.SIZE + MOST_ROWS)
          .map(last -> ~BitLines.within(0, 0, last))
          .toArray();

  /** From {@code MOST_ROWS - rows} on: all ones for each row that a batch of so many lacks. */
  protected static final long[] PAST_BATCH =
      LongStream.range(0, 2 * MOST_ROWS).map(row -> row < MOST_ROWS ? 0 : -1).toArray();

  protected static final long[] NOTHING = new long[MOST_ROWS];

  protected final Loops loops = Loops.current();
  private final long[] rest = new long[MOST_ROWS];

  /** The sets in which each row has its own line, with the first row's. */
  private final BitLines[] own;

  private final int[] ownLines;
  private int owned;

  /** Those in which all have the same. */
  private final BitLines[] shared;

  private final int[] sharedLines;
  private int sharing;
  protected int rows;
  private long last;
  private boolean lengthen;

  protected RowBatch(int sets) {
    own = new BitLines[sets];
    ownLines = new int[sets];
    shared = new BitLines[sets];
    sharedLines = new int[sets];
  }

  /**
   * Begins a batch, with no set.
   *
   * @param last no row goes on past this place or, if they {@code lengthen}, past it plus its own
   *     number
   */
  public final void begin(int rows, long last, boolean lengthen) {
    this.rows = rows;
    this.last = last;
    this.lengthen = lengthen;
    owned = 0;
    sharing = 0;
  }

  /** With the line of the first row, which the others share, or else follow with theirs. */
  public final void add(BitLines set, int line, boolean isShared) {
    int index = isShared ? sharing++ : owned++;
    BitLines[] sets = isShared ? shared : own;
    // To store a reference costs more than to compare one.
    if (sets[index] != set) {
      sets[index] = set;
    }
    (isShared ? sharedLines : ownLines)[index] = line;
  }

  protected final boolean hasShared() {
    return sharing > 0;
  }

  protected final long lastWord() {
    return (lengthen ? last + rows - 1 : last) >> 6;
  }

  /** The words of a group that are within some row, and that not every row has full in some set. */
  protected final long wordsToRead(int group) {
    long words = BitLines.within((long) group << 6, 0, lastWord());
    for (int set = 0; set < sharing; set++) {
      words &= ~shared[set].fullWords(sharedLines[set], group);
    }
    if (words == 0 || owned == 0) {
      return words;
    }
    int other = Math.min(1, owned - 1);
    return words
        & ~loops.andOfOrs(
            own[0].fullWords(),
            own[0].at(ownLines[0], group),
            own[other].fullWords(),
            own[other].at(ownLines[other], group),
            PAST_BATCH,
            MOST_ROWS - rows);
  }

  /** The bits of a word that all rows have, or that are past all their ends. */
  protected final long common(int word) {
    long common = lengthen ? 0 : PAST_END[end(word)];
    for (int set = 0; set < sharing; set++) {
      common |= shared[set].word(sharedLines[set], word);
    }
    return common;
  }

  private int end(int word) {
    return MOST_ROWS + (int) Math.min(last - ((long) word << 6), Long.SIZE - 1);
  }

  /** The array of the first or the second set in which rows have their own lines. */
  protected final long[] own(int set) {
    return set < owned ? own[set].words() : NOTHING;
  }

  /** Where the rows' words begin in it. */
  protected final int ownAt(int set, int word) {
    return set < owned ? own[set].at(ownLines[set], word) : 0;
  }

  /** Whether those two and the common bits are all that a word has. */
  protected final boolean hasNoRest(int word) {
    return owned <= 2 && (!lengthen || end(word) == MOST_ROWS + Long.SIZE - 1);
  }

  /** Each row's bits of a word in all further sets, and past its own end. */
  protected final long[] rest(int word) {
    System.arraycopy(lengthen ? PAST_END : NOTHING, lengthen ? end(word) : 0, rest, 0, rows);
    for (int set = 2; set < owned; set++) {
      for (int row = 0; row < rows; row++) {
        rest[row] |= own[set].word(ownLines[set] + row, word);
      }
    }
    return rest;
  }
}
