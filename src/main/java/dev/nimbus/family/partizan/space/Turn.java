package dev.nimbus.family.partizan.space;

import dev.nimbus.core.Failure;
import dev.nimbus.core.space.Tuples;
import java.util.List;
import java.util.Locale;

/** A position's text, apart from the side to move that follows it. */
public record Turn(String board, int side) {
  public static Turn parse(String text, List<String> sides, int opener) {
    String bare = Tuples.bare(text);
    if (Tuples.isStart(bare)) {
      return new Turn(bare, opener);
    }
    int mark =
        Math.max(bare.lastIndexOf(':'), Math.max(bare.lastIndexOf(','), bare.lastIndexOf(';')));
    int side = sides.indexOf(bare.substring(mark + 1).strip().toLowerCase(Locale.ROOT));
    if (mark < 0 || side < 0) {
      throw Failure.refused(
          "bad position '%s': end it with the side to move, :%s or :%s"
              .formatted(text, sides.get(0), sides.get(1)));
    }
    return new Turn(bare.substring(0, mark), side);
  }

  public boolean isStart() {
    return Tuples.isStart(board);
  }
}
