package dev.nimbus.family.heaps.lines;

import static org.assertj.core.api.Assertions.assertThat;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.LongBuffer;
import java.util.BitSet;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class LineSetsTest {
  @Test
  void aSetSurvivesAnyWindow() {
    Random random = new Random(5);
    for (int round = 0; round < 300; round++) {
      BitSet expected = new BitSet();
      IncomingSets incoming = new IncomingSets(1);
      for (int tile = 0; tile < 6; tile++) {
        int least = random.nextBoolean() ? 0 : random.nextInt(1000);
        LineSets sets = new LineSets(incoming, least, 3000);
        for (int run = random.nextInt(3); run > 0; run--) {
          int from = least + (random.nextBoolean() ? 0 : random.nextInt(1000));
          int to = from + random.nextInt(700);
          expected.set(from, to);
          IntStream.range(from, to).forEach(value -> sets.add(0, value));
        }
        LongArrayList message = new LongArrayList();
        sets.write(0, message);
        incoming = new IncomingSets(1);
        incoming.read(0, LongBuffer.wrap(message.toLongArray()));
      }
      Union union = new LineSets(incoming, 0, 3000).union(new int[] {0});
      assertThat(
              LongStream.iterate(
                  union.mex(new int[] {0}),
                  value -> value < 2900,
                  value -> union.after(new int[] {0}, value)))
          .isEqualTo(
              LongStream.range(0, 2900)
                  .filter(value -> !expected.get((int) value))
                  .boxed()
                  .toList());
    }
  }

  @Test
  void valuesPassThirtyTwoBits() {
    long least = 5_000_000_000L - 5_000_000_000L % 64;
    LineSets sets = new LineSets(new IncomingSets(1), least, least + 200);
    LongStream.range(least, least + 130).forEach(value -> sets.add(0, value));
    assertThat(sets.union(new int[] {0}).mex(new int[] {0})).isEqualTo(least + 130);
  }
}
