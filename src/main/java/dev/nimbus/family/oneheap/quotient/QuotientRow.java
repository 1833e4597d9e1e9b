package dev.nimbus.family.oneheap.quotient;

import dev.nimbus.engine.period.Periodicity;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A quotient as flat columns, for JSON and for a survey. The components are stored keys. */
public record QuotientRow(
    String game,
    String status,
    long order,
    long pPortion,
    long computed,
    @Nullable Long preperiod,
    @Nullable Long period)
    implements Serializable {
  public static QuotientRow of(String game, MisereQuotient quotient) {
    Periodicity repeat = quotient.period();
    Monoid monoid = quotient.monoid();
    return new QuotientRow(
        game,
        repeat == null ? "partial" : "proved",
        monoid.order(),
        monoid.sizeOfP(),
        monoid.lastHeap(),
        repeat == null ? null : repeat.preperiod(),
        repeat == null ? null : repeat.period());
  }
}
