package dev.nimbus.proof.rows;

import dev.nimbus.engine.period.PeriodFinder;
import dev.nimbus.engine.period.PeriodProof;
import dev.nimbus.engine.period.PeriodVerdict;
import dev.nimbus.engine.period.PeriodVerdict.Counterexample;
import dev.nimbus.engine.period.Periodicity;
import dev.nimbus.engine.period.Refutation;
import dev.nimbus.engine.period.ValueSequence;
import it.unimi.dsi.fastutil.shorts.ShortArrayList;
import java.util.Optional;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The values of one row so far, at two bytes each, and the verdict that they give. */
final class RowHistory {
  private final RowGame game;
  private final int row;
  private final @Nullable Periodicity claim;
  private final ShortArrayList differences = new ShortArrayList();
  private int latest;
  private int largest;

  RowHistory(RowGame game, int row, @Nullable Periodicity claim) {
    this.game = game;
    this.row = row;
    this.claim =
        claim == null
            ? null
            : new Periodicity(
                claim.period(), Math.max(claim.preperiod(), game.start(row)), claim.saltus());
  }

  int row() {
    return row;
  }

  /** A kernel keeps neighbours close enough. */
  void add(int value) {
    differences.add((short) (value - latest));
    latest = value;
    largest = Math.max(largest, value);
  }

  private ValueSequence values() {
    ValueSequence values = ValueSequence.inMemory();
    long value = 0;
    for (int column = 0; column < differences.size(); column++) {
      value += differences.getShort(column);
      values.append(value);
    }
    return values;
  }

  private Optional<Counterexample> against(ValueSequence values) {
    return Optional.ofNullable(claim)
        .flatMap(given -> new Refutation(given, values).within(values.size()));
  }

  boolean isRefuted() {
    return claim != null && against(values()).isPresent();
  }

  /** For a row whose state was the same, but for a rise, before its last so many columns. */
  RowVerdict repeating(long columns, long rise) {
    ValueSequence values = values();
    long from = values.size() - columns;
    Periodicity least = new Periodicity(columns, from, rise).least(values, game.start(row));
    Counterexample wrong =
        Optional.ofNullable(claim)
            .flatMap(given -> against(values).or(() -> new Refutation(given, values).given(least)))
            .orElse(null);
    PeriodProof proof = new PeriodProof(least, RowVerdict.REPEATED_STATE, from, values.size());
    return new RowVerdict(
        row,
        verdict(proof, wrong, wrong == null ? null : least),
        null,
        digest(values, least.preperiod() + least.period()));
  }

  /** For a row that has no further value. A claim fails at the latest where it needs one. */
  RowVerdict ended() {
    ValueSequence values = values();
    Counterexample wrong = null;
    if (claim != null) {
      long column = Math.max(claim.preperiod(), values.size() - claim.period());
      wrong =
          against(values)
              .orElse(
                  new Counterexample(
                      column,
                      column < values.size() ? values.get(column) : RowKernel.NONE,
                      RowKernel.NONE));
    }
    return new RowVerdict(
        row, verdict(null, wrong, null), values.size() - 1, digest(values, values.size()));
  }

  RowVerdict open() {
    ValueSequence values = values();
    Optional<Periodicity> apparent =
        values.size() > game.start(row) + 1 ? PeriodFinder.apparent(values) : Optional.empty();
    return new RowVerdict(
        row, verdict(null, against(values).orElse(null), apparent.orElse(null)), null, 0);
  }

  private PeriodVerdict verdict(
      @Nullable PeriodProof proof, @Nullable Counterexample wrong, @Nullable Periodicity apparent) {
    return new PeriodVerdict(
        game.spec(), differences.size() - 1L, proof, wrong, apparent, null, largest, null);
  }

  private long digest(ValueSequence values, long end) {
    return LongStream.range(game.start(row), end).map(values::get).reduce(0, RowVerdict::digest);
  }
}
