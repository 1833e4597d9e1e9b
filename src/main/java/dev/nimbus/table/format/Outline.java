package dev.nimbus.table.format;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.io.Serializable;
import java.util.List;

/**
 * What a table's layout needs to know of a game, so that it opens without the game's code.
 *
 * @param growing the heaps that a move may enlarge
 */
@JsonInclude(JsonInclude.Include.NON_DEFAULT)
public record Outline(
    Kind kind,
    boolean splits,
    int heaps,
    long smallestHeap,
    boolean symmetric,
    @JsonInclude(JsonInclude.Include.ALWAYS) List<Integer> growing,
    int rows,
    int columns,
    boolean piece)
    implements Serializable {
  /** The interface that the game implements. */
  public enum Kind {
    HEAPS,
    BOARD,
    BAR
  }
}
