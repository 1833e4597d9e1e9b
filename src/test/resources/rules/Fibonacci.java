import dev.nimbus.game.HeapGame;
import dev.nimbus.game.Options;

/** A heap that grows. */
public class Fibonacci implements HeapGame {
  @Override
  public int heaps() {
    return 2;
  }

  @Override
  public boolean mayGrow(int heap) {
    return heap == 1;
  }

  @Override
  public void options(long[] position, Options out) {
    for (long take = 1; take <= Math.min(position[0], position[1]); take++) {
      out.add(position[0] - take, Math.min(2 * take, position[0] - take));
    }
  }
}
