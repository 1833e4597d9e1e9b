package dev.nimbus.engine.recurrence.solve;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ValueWindowTest {
  /** Gaps open and close in sets of several groups of words, which tables of a test never have. */
  @Test
  void theMarkIsAtTheFirstWordThatIsNotFull() {
    Random random = new Random(3);
    ValueWindow window = new ValueWindow();
    int[] counts = new int[20_000];
    BitSet members = new BitSet();
    for (int step = 0; step < 200_000; step++) {
      int mex = members.nextClearBit(0);
      int value = random.nextInt(4) > 0 ? mex : random.nextInt(Math.min(mex + 5000, counts.length));
      if (value < counts.length && (counts[value] == 0 || random.nextInt(4) == 0)) {
        window.enter(value);
        counts[value]++;
      } else {
        value = value < counts.length ? value : random.nextInt(counts.length);
        window.leave(value);
        counts[value]--;
      }
      members.set(value, counts[value] > 0);
      assertThat(64 * window.mark() + Long.numberOfTrailingZeros(~window.word(window.mark())))
          .isEqualTo(members.nextClearBit(0));
    }
    assertThat(members.nextClearBit(0)).isGreaterThan(4096);
  }
}
