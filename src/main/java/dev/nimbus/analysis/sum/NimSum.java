package dev.nimbus.analysis.sum;

import dev.nimbus.engine.term.Ordinal;
import dev.nimbus.engine.term.Term;
import dev.nimbus.game.Outcome;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * A sum whose values add: any in normal play with no cycle, and in misere play one game or some Nim
 * heaps.
 */
final class NimSum extends Sum {
  private final boolean misere;
  private final boolean misereNim;
  private final Ordinal nimSum;
  private final Ordinal value;

  NimSum(List<Term> terms, boolean misere) {
    super(terms);
    this.misere = misere;
    misereNim = misere && terms.stream().allMatch(NimTerm.class::isInstance);
    nimSum = terms.stream().map(Term::value).reduce(Ordinal.ZERO, Ordinal::nimSum);
    // Bouton: misere Nim differs only once no heap has two tokens.
    boolean ones =
        misereNim
            && terms.stream()
                .flatMap(term -> ((NimTerm) term).heaps().stream())
                .allMatch(heap -> heap.compareTo(Ordinal.ONE) <= 0);
    value = ones ? nimSum.nimSum(Ordinal.ONE) : nimSum;
  }

  @Override
  public Outcome outcome() {
    return value.isZero() ? Outcome.LOSS : Outcome.WIN;
  }

  @Override
  public Optional<Ordinal> value() {
    return terms().stream().anyMatch(Term::hasOutcomeOnly) ? Optional.empty() : Optional.of(value);
  }

  @Override
  public Optional<String> nimber() {
    return misere ? Optional.empty() : Optional.of(value.nimber());
  }

  @Override
  boolean losingOptions(Predicate<Sum> more) {
    return value.isZero() || options(Ordinal.ZERO, more);
  }

  @Override
  public boolean optionsLike(Sum other, Predicate<Sum> more) {
    return (value().isEmpty() || other.value().isEmpty())
        ? allOptions(more)
        : (value.equals(other.value().get()) || options(other.value().get(), more));
  }

  private boolean options(Ordinal wanted, Predicate<Sum> more) {
    return options(
        (term, parts) -> {
          Ordinal needed = nimSum.nimSum(term.value()).nimSum(wanted);
          return term.options(needed, parts)
              && (!misereNim || term.options(needed.nimSum(Ordinal.ONE), parts));
        },
        option -> (misereNim && !option.value().equals(Optional.of(wanted))) || more.test(option));
  }

  @Override
  Sum following(List<Term> later) {
    return Sum.of(later, misere);
  }

  @Override
  int slowestTerm() {
    return IntStream.range(0, terms().size())
        .boxed()
        .max(Comparator.comparing(index -> terms().get(index).value()))
        .orElseThrow();
  }
}
