package dev.nimbus.engine.recurrence.solve;

import dev.nimbus.engine.recurrence.tile.LineState;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.LongBuffer;

/**
 * A set of Grundy values, as bits. It holds only the words that it has needed, so a set of a few
 * large values is small. A summary has a bit for each full word, which lets a search for the mex of
 * several sets pass over a word that is full in any of them.
 */
public class ValueSet implements LineState {
  private static final long[] NO_WORDS = {};

  /** For a position outside a recurrence's guard. Nothing is added to it. */
  public static final ValueSet NONE = new ValueSet();

  /** The summary, and then the bits. */
  private long[] words = NO_WORDS;

  private int groups;

  /** The bits are of the words from {@code first} on. */
  private int first;

  private int size;

  /** The words below it are full, whether they are held or not. */
  int mark;

  public final int mark() {
    return mark;
  }

  /** Of a word from the mark on. */
  public final long word(int word) {
    int at = word - first;
    return at >= 0 && at < size ? words[groups + at] : 0;
  }

  /** Which of the 64 words of a group are full, from the mark on. */
  public final long full(int group) {
    int at = group - (first >>> 6);
    return at >= 0 && at < groups ? words[at] : 0;
  }

  public final void add(int value) {
    int word = value >>> 6;
    if (word < mark) {
      return;
    }
    if (word < first || word >= first + size) {
      hold(word);
    }
    long bits = words[groups + word - first] | 1L << value;
    words[groups + word - first] = bits;
    if (bits == -1) {
      words[(word >>> 6) - (first >>> 6)] |= 1L << word;
      filled(word);
    }
  }

  public final void addAll(ValueSet other) {
    mark = Math.max(mark, other.mark);
    int from = Math.max(mark, other.first);
    int to = other.first + other.size;
    if (from < to && (from < first || size == 0)) {
      hold(from);
    }
    if (from < to && to > first + size) {
      hold(to - 1);
    }
    for (int word = from; word < to; word++) {
      long bits = words[groups + word - first] | other.words[other.groups + word - other.first];
      words[groups + word - first] = bits;
      words[(word >>> 6) - (first >>> 6)] |= (bits & ~(bits + 1)) >>> 63 << word;
    }
    raiseMark();
  }

  void filled(int word) {
    if (word == mark) {
      raiseMark();
    }
  }

  /** Within a group of words that is not full, or else up to the next. */
  final boolean raiseMarkInGroup() {
    long open = ~full(mark >>> 6) & -1L << mark;
    mark = (mark & -Long.SIZE) + Long.numberOfTrailingZeros(open);
    return open != 0;
  }

  private void raiseMark() {
    while (!raiseMarkInGroup()) {
      // The next group is tried.
    }
  }

  /** Of a value that it holds. */
  final void clear(int value) {
    int word = value >>> 6;
    words[groups + word - first] &= ~(1L << value);
    words[(word >>> 6) - (first >>> 6)] &= ~(1L << word);
    mark = Math.min(mark, word);
  }

  public final boolean isEmpty() {
    for (int at = groups; at < groups + size && mark == 0; at++) {
      if (words[at] != 0) {
        return false;
      }
    }
    return mark == 0;
  }

  /** Makes room for a word, and for half as many again beyond it. */
  private void hold(int word) {
    int from = size == 0 ? word : word < first ? Math.max(0, word - size / 2) : first;
    int to = size == 0 ? word + 1 : word < first ? first + size : word + 1 + size / 2;
    long[] old = words;
    int oldBits = groups;
    int oldFirst = first;
    int oldSize = size;
    allocate(from, to - from);
    if (oldSize > 0) {
      System.arraycopy(old, 0, words, (oldFirst >>> 6) - (first >>> 6), oldBits);
      System.arraycopy(old, oldBits, words, groups + oldFirst - first, oldSize);
    }
  }

  private void allocate(int from, int count) {
    first = from;
    size = count;
    groups = count == 0 ? 0 : ((from + count - 1) >>> 6) - (from >>> 6) + 1;
    words = new long[groups + count];
  }

  final int firstGroup() {
    return first >>> 6;
  }

  final int groups() {
    return groups;
  }

  /** The first word that a later tile may need. */
  int firstKept() {
    return mark;
  }

  @Override
  public void write(LongArrayList message) {
    int from = Math.max(first, firstKept());
    int to = Math.max(from, first + size);
    while (to > from && word(to - 1) == 0) {
      to--;
    }
    message.add(mark);
    message.add(from);
    message.add(to - from);
    if (to > from) {
      message.addElements(message.size(), words, groups + from - first, to - from);
    }
  }

  @Override
  public void read(LongBuffer message) {
    mark = (int) message.get();
    int from = (int) message.get();
    int count = (int) message.get();
    // Most sets grow a little in each tile.
    allocate(from, count + count / 4);
    message.get(words, groups, count);
    for (int word = from; word < from + count; word++) {
      words[(word >>> 6) - (from >>> 6)] |= (words[groups + word - from] == -1 ? 1L : 0L) << word;
    }
  }
}
