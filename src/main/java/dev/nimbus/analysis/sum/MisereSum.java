package dev.nimbus.analysis.sum;

import dev.nimbus.core.Failure;
import dev.nimbus.engine.term.MisereTerm;
import dev.nimbus.engine.term.Ordinal;
import dev.nimbus.engine.term.Term;
import dev.nimbus.game.Outcome;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * A sum in misere play, whose values do not add. A quotient or a search tells who wins it, and all
 * that can follow it.
 */
final class MisereSum extends Sum {
  /** Numbers of options: as many as take no time, and as many as take a few seconds. */
  private static final long GLANCE = 1 << 17;

  private static final long LONG_LOOK = 1 << 24;

  private final Predicate<List<Term>> isLost;
  private final boolean loses;

  private MisereSum(List<Term> terms, Predicate<List<Term>> isLost) {
    super(terms);
    this.isLost = isLost;
    loses = isLost.test(terms);
  }

  /** Refuses a sum that is too large for both. */
  static MisereSum of(List<Term> terms) {
    MisereSearch search = new MisereSearch();
    Predicate<List<Term>> searched =
        later -> search.isLost(later, LONG_LOOK).orElseThrow(() -> tooLarge(terms));
    return new MisereSum(
        terms,
        search.isLost(terms, GLANCE).isPresent()
            ? searched
            : first(terms).flatMap(term -> term.quotient(terms)).orElse(searched));
  }

  private static Optional<MisereTerm> first(List<Term> terms) {
    return terms.get(0) instanceof MisereTerm term ? Optional.of(term) : Optional.empty();
  }

  private static Failure tooLarge(List<Term> terms) {
    return Failure.refused(
        "misere values do not add, and this sum is too large to search"
            + first(terms)
                .flatMap(term -> term.shortfall(terms))
                .orElse("; only the heaps of a single game have a quotient"));
  }

  @Override
  public Outcome outcome() {
    return loses ? Outcome.LOSS : Outcome.WIN;
  }

  @Override
  public Optional<Ordinal> value() {
    return loses
        ? Optional.of(Ordinal.ZERO)
        : terms().size() == 1 && terms().get(0) instanceof MisereTerm only
            ? only.exactValue()
            : Optional.empty();
  }

  @Override
  public Optional<String> nimber() {
    return Optional.empty();
  }

  @Override
  boolean losingOptions(Predicate<Sum> more) {
    return loses || allOptions(option -> option.outcome() != Outcome.LOSS || more.test(option));
  }

  @Override
  public boolean optionsLike(Sum other, Predicate<Sum> more) {
    return allOptions(more);
  }

  @Override
  Sum following(List<Term> later) {
    return new MisereSum(later, isLost);
  }
}
