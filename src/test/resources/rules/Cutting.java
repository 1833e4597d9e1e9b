import dev.nimbus.game.HeapGame;
import dev.nimbus.game.Options;

/** Sums of positions of two heaps: cut a rectangle in two, or take up to both its sides. */
public class Cutting implements HeapGame {
  @Override
  public int heaps() {
    return 2;
  }

  @Override
  public boolean splits() {
    return true;
  }

  @Override
  public boolean symmetric() {
    return true;
  }

  @Override
  public void options(long[] position, Options out) {
    for (long cut = 2; cut + 1 < position[0]; cut++) {
      out.addPart(cut, position[1]);
      out.add(position[0] - cut, position[1]);
    }
    for (long cut = 2; cut + 1 < position[1]; cut++) {
      out.addPart(position[0], cut);
      out.add(position[0], position[1] - cut);
    }
    if (position[0] > 0 && position[1] > 0) {
      out.add(position[0] - 1, position[1] - 1);
    }
  }
}
