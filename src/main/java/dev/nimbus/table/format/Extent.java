package dev.nimbus.table.format;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which positions of its game a table has. The components are stored keys.
 *
 * @param heaps how many heaps of a one-heap game, if more than one, and otherwise 0
 * @param max empty unless the game is on heaps
 * @param from the position from which play reaches all that the table has
 */
public record Extent(
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) int heaps,
    List<Long> max,
    boolean sorted,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String from)
    implements Serializable {
  /** All the positions within these bounds, if there are any. */
  public static Extent upTo(List<Long> max) {
    return new Extent(0, max, false, null);
  }
}
