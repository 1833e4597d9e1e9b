package dev.nimbus.family.partizan.rules;

import dev.nimbus.core.OptionVisitor;
import dev.nimbus.core.space.Space;
import dev.nimbus.game.Game;
import java.util.List;

/**
 * A partizan game. The last column of a position is the side to move, 0 or 1, which every move
 * changes. So it is solved as an impartial game: a side with no option has lost.
 */
public interface PartizanGame extends Game {
  /** Their names, in alphabetical order, so that rows in table order are in SQL's too. */
  List<String> sides();

  /** The positions of its pieces, without the side to move. */
  Space board();

  /** The side that moves at {@code start}, unless one is named. */
  int opener();

  /** As {@link OptionVisitor#winsOutright} takes them, or {@link OptionVisitor#NO_OUTRIGHT_WIN}. */
  int pliesToWinOutright(long[] position);
}
