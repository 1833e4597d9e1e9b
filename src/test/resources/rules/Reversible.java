import dev.nimbus.game.HeapGame;
import dev.nimbus.game.Options;
import dev.nimbus.game.Unmoves;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Un-moves of both kinds, on heaps that start at 1: take from any one heap, or 2 from all. */
public class Reversible implements HeapGame {
  @Override
  public int heaps() {
    return 3;
  }

  @Override
  public long smallestHeap() {
    return 1;
  }

  @Override
  public boolean symmetric() {
    return true;
  }

  @Override
  public void options(long[] position, Options out) {
    for (int heap = 0; heap < 3; heap++) {
      long[] option = position.clone();
      while (--option[heap] >= 1) {
        out.add(option);
      }
    }
    if (LongStream.of(position).allMatch(heap -> heap > 2)) {
      out.add(position[0] - 2, position[1] - 2, position[2] - 2);
    }
  }

  @Override
  public Optional<Unmoves> unmoves() {
    return Optional.of(
        (position, out) -> {
          IntStream.range(0, 3).forEach(heap -> out.raise(heap, heap));
          out.add(position[0] + 2, position[1] + 2, position[2] + 2);
        });
  }
}
