import dev.nimbus.game.HeapGame;
import dev.nimbus.game.Options;
import java.util.stream.LongStream;

/** A single heap that has no sequence from 0. */
public class AtLeastTwo implements HeapGame {
  @Override
  public int heaps() {
    return 1;
  }

  @Override
  public long smallestHeap() {
    return 2;
  }

  @Override
  public void options(long[] position, Options out) {
    LongStream.of(position[0] - 3, position[0] / 2).filter(heap -> heap >= 2).forEach(out::add);
  }
}
