package dev.nimbus.family.oneheap.sum;

import dev.nimbus.engine.term.MisereTerm;
import dev.nimbus.engine.term.Ordinal;
import dev.nimbus.engine.term.Term;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.collections4.ListUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.mutable.MutableBoolean;

/**
 * Heaps of one game in misere play. They are a single term, since the parts of a heap have no
 * values that add.
 *
 * @param exact gives some heaps as a term with its misere value, if that can be had
 */
record MisereHeaps(
    MisereGame rules, List<BigInteger> heaps, Function<MisereHeaps, Optional<Term>> exact)
    implements MisereTerm {
  /** The heaps ascend, and none is empty unless it is alone. */
  MisereHeaps {
    heaps = heaps.stream().filter(heap -> heap.signum() > 0).sorted().toList();
    heaps = heaps.isEmpty() ? List.of(BigInteger.ZERO) : heaps;
  }

  @Override
  public Optional<Predicate<List<Term>>> quotient(List<Term> terms) {
    return sharedGame(terms)
        .flatMap(game -> game.quotient(heaps(terms).max(Comparator.naturalOrder()).orElseThrow()))
        .map(quotient -> later -> quotient.isP(heaps(later)));
  }

  @Override
  public Optional<String> shortfall(List<Term> terms) {
    return sharedGame(terms).map(MisereGame::shortfall);
  }

  private Optional<MisereGame> sharedGame(List<Term> terms) {
    return terms.stream()
            .allMatch(term -> term instanceof MisereHeaps && term.game().equals(game()))
        ? Optional.of(rules)
        : Optional.empty();
  }

  private static Stream<BigInteger> heaps(List<Term> terms) {
    return terms.stream().flatMap(term -> ((MisereHeaps) term).heaps.stream());
  }

  /** A heap that stays one heap is a game with a value like any other. */
  @Override
  public Optional<Term> alone() {
    return heaps.size() == 1 && !rules.splits() ? exact.apply(this) : Optional.empty();
  }

  @Override
  public Optional<Ordinal> exactValue() {
    return rules.splits() ? exact.apply(this).map(Term::value) : Optional.empty();
  }

  private MisereHeaps of(List<BigInteger> others) {
    return new MisereHeaps(rules, others, exact);
  }

  @Override
  public String game() {
    return rules.name();
  }

  String position() {
    return StringUtils.join(heaps, ',');
  }

  @Override
  public String text() {
    return game() + "(" + position() + ")";
  }

  @Override
  public Stream<Term> summands() {
    return heaps.stream().map(heap -> of(List.of(heap)));
  }

  /** Only its sum can tell its outcome. */
  @Override
  public Ordinal value() {
    throw new IllegalStateException("misere heaps have no value that adds");
  }

  @Override
  public boolean options(Ordinal wanted, Predicate<List<Term>> more) {
    throw new IllegalStateException("misere heaps have no value that adds");
  }

  @Override
  public boolean allOptions(Predicate<List<Term>> more) {
    MutableBoolean going = new MutableBoolean(true);
    boolean complete = true;
    for (BigInteger heap : heaps.stream().distinct().toList()) {
      List<BigInteger> others = new ArrayList<>(heaps);
      others.remove(heap);
      complete &=
          going.isTrue()
              && rules.options(
                  heap,
                  parts -> {
                    going.setValue(more.test(List.of(of(ListUtils.union(others, parts)))));
                    return going.isTrue();
                  });
    }
    return complete;
  }

  @Override
  public Optional<List<Term>> slowOption() {
    List<List<Term>> found = new ArrayList<>();
    allOptions(option -> !found.add(option));
    return found.stream().findFirst();
  }

  /** One that is too large to list must be taken to have some. */
  @Override
  public boolean hasMove() {
    return !allOptions(option -> false);
  }

  @Override
  public boolean isHuge() {
    return rules.splits();
  }
}
