package dev.nimbus.engine;

import dev.nimbus.engine.search.SearchGame;
import dev.nimbus.engine.verify.ProofRules;
import dev.nimbus.game.Game;
import java.util.List;

/** A family that knows how the positions of some of its games fall into components. */
public interface SearchFamily extends BlockFamily {
  /** The other methods are only for a game of which this is true. */
  boolean fallsApart(Game game);

  /** Whether its positions fit a {@link #problem}. If not, it can only be searched. */
  boolean hasSpace(Game game);

  /** The game with its components and their canonical forms. */
  SearchGame searchGame(Game game, boolean misere);

  /** What checks the certificate of such a search. It refuses symmetries that the game lacks. */
  ProofRules<?> proofRules(Game game, boolean misere, List<int[]> symmetries);
}
