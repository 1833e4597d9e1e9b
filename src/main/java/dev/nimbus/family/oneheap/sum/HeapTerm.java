package dev.nimbus.family.oneheap.sum;

import dev.nimbus.engine.period.PeriodProof;
import dev.nimbus.engine.term.Ordinal;
import dev.nimbus.engine.term.Term;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** One heap of a one-heap game. */
record HeapTerm(String game, HeapValues values, BigInteger heap) implements Term {
  static HeapTerm of(String game, HeapValues values, BigInteger heap) {
    values.reach(heap);
    return new HeapTerm(game, values, heap);
  }

  @Override
  public String text() {
    return game + "(" + heap + ")";
  }

  @Override
  public Ordinal value() {
    return Ordinal.of(values.value(heap));
  }

  @Override
  public boolean options(Ordinal wanted, Predicate<List<Term>> more) {
    return wanted
        .finite()
        .map(number -> values.options(heap, number, parts -> more.test(terms(parts))))
        .orElse(true);
  }

  @Override
  public boolean allOptions(Predicate<List<Term>> more) {
    return values.allOptions(heap, parts -> more.test(terms(parts)));
  }

  @Override
  public Optional<List<Term>> slowOption() {
    return values.firstOption(heap).map(this::terms);
  }

  private List<Term> terms(List<BigInteger> parts) {
    return parts.stream().<Term>map(part -> new HeapTerm(game, values, part)).toList();
  }

  @Override
  public Optional<PeriodProof> proof() {
    return values.proofFor(heap);
  }
}
