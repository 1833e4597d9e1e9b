package dev.nimbus.engine.verify;

import java.util.List;
import java.util.stream.Stream;

/**
 * The rules of a game, for checking the certificate of a search. Play must end.
 *
 * @param <P> a position
 */
public interface ProofRules<P> {
  /** What is no position is damage. */
  P read(String text);

  /** As a user would write it. */
  String describe(P position);

  /** In misere play, just one. */
  List<P> components(P position);

  /** Each as its components. */
  Stream<List<P>> options(P component);

  /** Components with equal keys are the same game. */
  Object key(P component);

  /** Whether the second player wins by answering each move with its mirror image. */
  default boolean isMirrored(P component) {
    return false;
  }

  /** Whether threads may share it. */
  default boolean isShared() {
    return false;
  }
}
