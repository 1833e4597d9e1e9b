package dev.nimbus.exchange;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimbus.testing.MemoryShelf;
import dev.nimbus.testing.Sequences;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TapeTest {
  private static final int SIZE = 5_000_000;

  private final long[] values = new Random(1).longs(SIZE, 0, 1L << 40).toArray();
  private final MemoryShelf shelf = new MemoryShelf();
  private final Tape tape = Tape.resume(shelf);

  @Test
  void oldChunksLeaveMemoryAndComeBack() {
    tape.append(values, 0, SIZE);
    int reads = shelf.reads();
    assertThat(tape.get(SIZE - 2_000_000)).isEqualTo(values[SIZE - 2_000_000]);
    assertThat(shelf.reads()).isEqualTo(reads);
    assertThat(tape.get(7)).isEqualTo(values[7]);
    assertThat(shelf.reads()).isEqualTo(reads + 1);
    assertThat(Arrays.mismatch(Sequences.values(tape), values)).isEqualTo(-1);
  }

  @Test
  void aResumeTakesWhatIsSavedUpToTheFirstGap() {
    tape.append(values, 0, SIZE - 5);
    tape.save();
    tape.append(values, SIZE - 5, SIZE);
    assertThat(Arrays.mismatch(Sequences.values(Tape.resume(shelf)), values)).isEqualTo(SIZE - 5);
    shelf.chunks.remove(2);
    assertThat(Tape.resume(shelf).size()).isEqualTo(2 << 20);
  }
}
