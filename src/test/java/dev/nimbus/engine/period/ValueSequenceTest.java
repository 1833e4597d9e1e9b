package dev.nimbus.engine.period;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimbus.testing.CountingStore;
import dev.nimbus.testing.Sequences;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ValueSequenceTest {
  private static final int SIZE = 5_000_000;

  private final long[] values = new Random(1).longs(SIZE, 0, 1L << 40).toArray();
  private final CountingStore store = new CountingStore();
  private final ValueSequence sequence = ValueSequence.resume(store, "values");

  @Test
  void oldChunksLeaveMemoryAndComeBack() {
    sequence.append(values, 0, SIZE);
    int reads = store.reads();
    assertThat(sequence.get(SIZE - 2_000_000)).isEqualTo(values[SIZE - 2_000_000]);
    assertThat(store.reads()).isEqualTo(reads);
    assertThat(sequence.get(7)).isEqualTo(values[7]);
    assertThat(store.reads()).isEqualTo(reads + 1);
    assertThat(Arrays.mismatch(Sequences.values(sequence), values)).isEqualTo(-1);
  }

  @Test
  void aResumeTakesWhatIsSavedUpToTheFirstGap() {
    sequence.append(values, 0, SIZE - 5);
    sequence.save();
    sequence.append(values, SIZE - 5, SIZE);
    assertThat(Arrays.mismatch(Sequences.values(ValueSequence.resume(store, "values")), values))
        .isEqualTo(SIZE - 5);
    store.chunks.remove("values/2");
    assertThat(ValueSequence.resume(store, "values").size()).isEqualTo(2 << 20);
  }
}
