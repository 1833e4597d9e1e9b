package dev.nimbus.engine.period;

import dev.nimbus.table.format.Manifest;
import java.io.Serializable;

/** A theorem by which a repeat holds for ever, and its window: {@code from <= n < to}. */
public record PeriodProof(Periodicity repeat, String theorem, long from, long to)
    implements Serializable {
  /** How many values it takes to check the window. */
  public long size() {
    return to + repeat.period();
  }

  /** As a table records it. */
  public Manifest.Period stored() {
    return new Manifest.Period(repeat.period(), repeat.preperiod(), repeat.saltus(), theorem);
  }
}
