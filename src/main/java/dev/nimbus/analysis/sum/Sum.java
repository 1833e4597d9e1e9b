package dev.nimbus.analysis.sum;

import static java.util.stream.Collectors.joining;

import dev.nimbus.engine.term.MisereTerm;
import dev.nimbus.engine.term.Ordinal;
import dev.nimbus.engine.term.Term;
import dev.nimbus.game.Outcome;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.commons.lang3.mutable.MutableBoolean;

/**
 * Games that are played side by side: a move is made in one of them. Each kind of sum has its own
 * theory.
 */
public abstract class Sum {
  private final List<Term> terms;

  /** Some options, and whether they are all that were asked for. */
  public record Moves(List<Sum> sums, boolean complete) {}

  Sum(List<Term> terms) {
    this.terms = terms;
  }

  static Sum of(List<Term> terms, boolean misere) {
    if (!misere) {
      return terms.stream().anyMatch(LoopyTerm.class::isInstance)
          ? new LoopySum(terms)
          : new NimSum(terms, false);
    }
    if (terms.size() == 1 && terms.get(0) instanceof MisereTerm only) {
      return only.alone()
          .<Sum>map(term -> new NimSum(List.of(term), true))
          .orElseGet(() -> MisereSum.of(terms));
    }
    return terms.size() == 1 || terms.stream().allMatch(NimTerm.class::isInstance)
        ? new NimSum(terms, true)
        : MisereSum.of(terms);
  }

  public List<Term> terms() {
    return terms;
  }

  /** For the player to move. */
  public abstract Outcome outcome();

  /**
   * Under misere play, the misere value. There is none if it is infinite, or only the outcome is
   * known.
   */
  public abstract Optional<Ordinal> value();

  /** As in {@code *3} and {@code inf(0,2)}; nothing in misere play. */
  public abstract Optional<String> nimber();

  public String text() {
    return terms.stream().map(Term::text).collect(joining(" + "));
  }

  /**
   * Gives the options that the next player loses while {@code more} returns true, and returns
   * whether that was all.
   */
  abstract boolean losingOptions(Predicate<Sum> more);

  /** The same for some options, among which is the other sum if it is one. */
  public abstract boolean optionsLike(Sum other, Predicate<Sum> more);

  /** A sum of the same kind, of terms that can follow this one's. */
  abstract Sum following(List<Term> later);

  /** At most so many, with no repeats. */
  public Moves winningMoves(int most) {
    return first(most, this::losingOptions);
  }

  /** The same for the moves that keep a draw. */
  public Moves drawingMoves(int most) {
    return first(
        most,
        more ->
            outcome() != Outcome.DRAW
                || allOptions(option -> option.outcome() != Outcome.DRAW || more.test(option)));
  }

  private static Moves first(int most, Predicate<Predicate<Sum>> source) {
    Map<String, Sum> found = new LinkedHashMap<>();
    boolean complete =
        source.test(
            option -> {
              found.putIfAbsent(option.text(), option);
              return found.size() <= most;
            });
    return new Moves(found.values().stream().limit(most).toList(), complete);
  }

  /** Of a sum that has a move. */
  public Sum bestOption() {
    return (outcome() == Outcome.DRAW ? drawingMoves(1) : winningMoves(1))
        .sums().stream().findFirst().or(this::slowOption).orElseThrow();
  }

  /** Lists some options of one term. */
  interface TermOptions {
    boolean list(Term term, Predicate<List<Term>> more);
  }

  boolean options(TermOptions options, Predicate<Sum> more) {
    boolean complete = true;
    // A term whose list is only incomplete must not stop the others.
    MutableBoolean going = new MutableBoolean(true);
    for (int index = 0; index < terms.size() && going.isTrue(); index++) {
      int changed = index;
      complete &=
          options.list(
              terms.get(index),
              parts -> {
                going.setValue(going.isTrue() && more.test(following(termsWith(changed, parts))));
                return going.isTrue();
              });
    }
    return complete;
  }

  boolean allOptions(Predicate<Sum> more) {
    return options(Term::allOptions, more);
  }

  /** The place of the term in which to keep the game going. */
  int slowestTerm() {
    return 0;
  }

  /** An option that keeps the game going, or nothing if there is no move. */
  public Optional<Sum> slowOption() {
    int slowest = slowestTerm();
    return IntStream.range(0, terms.size())
        .mapToObj(tried -> (slowest + tried) % terms.size())
        .flatMap(
            index ->
                terms
                    .get(index)
                    .slowOption()
                    .map(parts -> following(termsWith(index, parts)))
                    .stream())
        .findFirst();
  }

  /** With other terms in place of one. */
  public List<Term> termsWith(int index, List<Term> parts) {
    List<Term> changed = new ArrayList<>(terms);
    changed.remove(index);
    changed.addAll(index, parts);
    return changed;
  }
}
