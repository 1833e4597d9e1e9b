import dev.nimbus.game.HeapGame;
import dev.nimbus.game.Options;

/**
 * Fibonacci Nim: take at most twice the last take. A position is the tokens that are left and the
 * most that may be taken. The first move may not take all, so n tokens start at n,n-1.
 */
public class FibonacciNim implements HeapGame {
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
    long tokens = position[0];
    for (long take = 1; take <= Math.min(tokens, position[1]); take++) {
      out.add(tokens - take, Math.min(2 * take, tokens - take));
    }
  }
}
