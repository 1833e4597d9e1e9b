package dev.nimbus.period;

import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a sequence's period.
 *
 * @param computed the largest heap that was looked at
 * @param proof of the true period, which may be what refutes a claim
 * @param apparent what the values seem to do, unless the status is proved
 * @param largest the greatest of those values
 * @param lastRare in an open splitting game that has a sparse space
 */
public record Verdict(
    String game,
    long computed,
    @Nullable Proof proof,
    @Nullable Counterexample counterexample,
    @Nullable Repeat apparent,
    long largest,
    @Nullable Long lastRare)
    implements Serializable {

  /** The least heap at which a claim fails, its value, and the value one period later. */
  public record Counterexample(long heap, long value, long later) implements Serializable {}

  public String status() {
    return counterexample != null ? "refuted" : proof != null ? "proved" : "open";
  }

  /** By the names that JSON and Parquet give them. Each is a Long, a String or null. */
  public Map<String, @Nullable Object> fields() {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    fields.put("game", game);
    fields.put("status", status());
    addRepeat(fields, "", proof == null || counterexample != null ? null : proof.repeat());
    fields.put("computed", computed);
    fields.put("theorem", proof == null ? null : proof.theorem());
    fields.put("window_from", proof == null ? null : proof.from());
    fields.put("window_to", proof == null ? null : proof.to() - 1);
    fields.put("counterexample", counterexample == null ? null : counterexample.heap());
    addRepeat(fields, "apparent_", apparent);
    fields.put("max_value", largest);
    fields.put("last_rare_heap", lastRare);
    return fields;
  }

  public static void addRepeat(
      Map<String, @Nullable Object> fields, String prefix, @Nullable Repeat repeat) {
    fields.put(prefix + "period", repeat == null ? null : repeat.period());
    fields.put(prefix + "preperiod", repeat == null ? null : repeat.preperiod());
    fields.put(prefix + "saltus", repeat == null ? null : repeat.saltus());
  }
}
