package dev.nimbus.table.format;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a table records of a user's game.
 *
 * @param sha256 of the source or, for a game from a jar, of what the jar holds
 * @param source null for a game from a jar
 */
public record StoredRules(
    String sha256,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String source,
    Outline outline)
    implements Serializable {

  /** JSON may lack a key. */
  public StoredRules {
    Objects.requireNonNull(sha256);
    Objects.requireNonNull(outline.kind());
  }
}
