package dev.nimbus.engine.search;

import dev.nimbus.core.space.Space;
import dev.nimbus.table.format.StoredRules;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A game as the search sees it. A position has <em>components</em>, each in a canonical form, its
 * <em>key</em>. In misere play it has just one.
 */
public interface SearchGame extends Serializable {
  String spec();

  boolean misere();

  /** What decides its rules beside the spec, if anything does. */
  @Nullable StoredRules stored();

  /** As {@link Provenance#fingerprint}. */
  default @Nullable String fingerprint() {
    StoredRules rules = stored();
    return rules == null ? null : rules.sha256();
  }

  long[] parse(String text);

  String format(long[] position);

  /** As {@link Space#draw}. */
  List<String> draw(long[] from, long[] to);

  /** As a player sees them: each is a sum of positions. */
  List<List<long[]>> options(long[] position);

  /** The words of a key. */
  int width();

  /** For one thread. */
  Expander expander();

  /** A position as a certificate writes it. */
  String claimed(long[] position);

  /** A key as a certificate writes it. */
  default String claimedKey(long[] key) {
    return claimed(key);
  }

  /** A key for a person to read. */
  default String formatKey(long[] key) {
    return format(key);
  }

  /** The permutations of its vertices that its keys allow for, if a checker would not know them. */
  default List<int[]> symmetries() {
    return List.of();
  }

  /** Works on keys, and allocates nothing. */
  interface Expander {
    /** Adds the components of a position as one option. */
    void split(long[] position, OptionStack out);

    /**
     * Adds the options of the key at this place of the array. It returns false, and adds none, if
     * the second player wins by mirroring every move.
     */
    boolean expand(long[] keys, int at, OptionStack out);
  }
}
