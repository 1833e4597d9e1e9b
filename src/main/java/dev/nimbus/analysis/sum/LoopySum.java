package dev.nimbus.analysis.sum;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.nimbus.engine.read.LoopyValue;
import dev.nimbus.engine.term.Ordinal;
import dev.nimbus.engine.term.Term;
import dev.nimbus.game.Outcome;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * A sum with games that have cycles. Finite values add as ever, and shift the options of one
 * infinite value. Two infinite values draw.
 */
final class LoopySum extends Sum {
  private final Ordinal finite;
  private final List<LoopyValue> infinite;

  LoopySum(List<Term> terms) {
    super(terms);
    finite = terms.stream().map(Term::value).reduce(Ordinal.ZERO, Ordinal::nimSum);
    infinite = loopyValues(this).filter(value -> !value.isFinite()).toList();
  }

  private static Stream<LoopyValue> loopyValues(Sum sum) {
    return sum.terms().stream()
        .filter(LoopyTerm.class::isInstance)
        .map(term -> ((LoopyTerm) term).loopy());
  }

  @Override
  public Outcome outcome() {
    if (infinite.isEmpty()) {
      return finite.isZero() ? Outcome.LOSS : Outcome.WIN;
    }
    return infinite.size() == 1 && infinite.get(0).hasOption(finite.toString())
        ? Outcome.WIN
        : Outcome.DRAW;
  }

  @Override
  public Optional<Ordinal> value() {
    return infinite.isEmpty() ? Optional.of(finite) : Optional.empty();
  }

  @Override
  public Optional<String> nimber() {
    Stream<String> options =
        infinite.size() == 1
            ? Stream.of(StringUtils.split(infinite.get(0).finiteOptions(), ','))
            : Stream.empty();
    return Optional.of(
        infinite.isEmpty()
            ? finite.nimber()
            : options
                .map(option -> Ordinal.of(Long.parseLong(option)).nimSum(finite))
                .sorted()
                .map(Ordinal::toString)
                .collect(joining(",", "inf(", ")")));
  }

  /**
   * The first is the one with the least values, and then the least counters. Those fall with each
   * such move and its answer, so play ends.
   */
  @Override
  boolean losingOptions(Predicate<Sum> more) {
    if (outcome() != Outcome.WIN) {
      return true;
    }
    List<Sum> inCycles = new ArrayList<>();
    options(
        (term, parts) ->
            !(term instanceof LoopyTerm) || term.options(finite.nimSum(term.value()), parts),
        option -> option.outcome() != Outcome.LOSS || inCycles.add(option));
    Comparator<Sum> order =
        Comparator.<Sum>comparingLong(sum -> loopyValues(sum).mapToLong(LoopyValue::grundy).sum())
            .thenComparingLong(sum -> loopyValues(sum).mapToLong(LoopyValue::counter).sum());
    inCycles.sort(order);
    Map<Boolean, List<Sum>> advances =
        inCycles.stream()
            .collect(
                Collectors.partitioningBy(
                    option -> !infinite.isEmpty() || order.compare(option, this) < 0));
    return requireNonNull(advances.get(true)).stream().allMatch(more)
        && options(
            (term, parts) ->
                term instanceof LoopyTerm
                    || !infinite.isEmpty()
                    || term.options(finite.nimSum(term.value()), parts),
            more)
        && requireNonNull(advances.get(false)).stream().allMatch(more);
  }

  @Override
  public boolean optionsLike(Sum other, Predicate<Sum> more) {
    Ordinal change = other.terms().stream().map(Term::value).reduce(finite, Ordinal::nimSum);
    return options(
        (term, parts) ->
            term instanceof LoopyTerm
                ? term.allOptions(parts)
                : change.isZero() || term.options(change.nimSum(term.value()), parts),
        more);
  }

  @Override
  Sum following(List<Term> later) {
    return new LoopySum(later);
  }
}
