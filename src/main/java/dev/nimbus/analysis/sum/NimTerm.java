package dev.nimbus.analysis.sum;

import static java.util.stream.Collectors.joining;

import dev.nimbus.engine.term.Ordinal;
import dev.nimbus.engine.term.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Nim heaps, each of which is its own value. A nimber is one heap, of a game with no name. */
record NimTerm(String game, List<Ordinal> heaps) implements Term {
  static NimTerm nimber(Ordinal heap) {
    return new NimTerm("", List.of(heap));
  }

  @Override
  public String text() {
    return game.isEmpty()
        ? heaps.get(0).nimber()
        : heaps.stream().map(Ordinal::toString).collect(joining(",", game + "(", ")"));
  }

  @Override
  public Ordinal value() {
    return heaps.stream().reduce(Ordinal.ZERO, Ordinal::nimSum);
  }

  @Override
  public boolean options(Ordinal wanted, Predicate<List<Term>> more) {
    Ordinal change = value().nimSum(wanted);
    for (int heap = 0; heap < heaps.size(); heap++) {
      Ordinal left = heaps.get(heap).nimSum(change);
      if (left.compareTo(heaps.get(heap)) < 0 && !more.test(with(heap, left))) {
        return false;
      }
    }
    return true;
  }

  /** An infinite heap gives only its finite options, without end. */
  @Override
  public boolean allOptions(Predicate<List<Term>> more) {
    return IntStream.range(0, heaps.size())
        .allMatch(
            heap ->
                LongStream.iterate(
                        0,
                        left -> Ordinal.of(left).compareTo(heaps.get(heap)) < 0,
                        left -> left + 1)
                    .allMatch(left -> more.test(with(heap, Ordinal.of(left)))));
  }

  @Override
  public Stream<Term> summands() {
    return heaps.stream().map(NimTerm::nimber);
  }

  @Override
  public Optional<List<Term>> slowOption() {
    Ordinal largest = Collections.max(heaps);
    return largest.isZero()
        ? Optional.empty()
        : Optional.of(with(heaps.indexOf(largest), largest.lower()));
  }

  private List<Term> with(int heap, Ordinal size) {
    List<Ordinal> changed = new ArrayList<>(heaps);
    changed.set(heap, size);
    return List.of(new NimTerm(game, changed));
  }
}
