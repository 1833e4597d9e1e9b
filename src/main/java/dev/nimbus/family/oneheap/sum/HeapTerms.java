package dev.nimbus.family.oneheap.sum;

import dev.nimbus.core.Failure;
import dev.nimbus.core.WholeNumbers;
import dev.nimbus.engine.read.SolvedPosition;
import dev.nimbus.engine.term.Followers;
import dev.nimbus.engine.term.PositionTerm;
import dev.nimbus.engine.term.Term;
import dev.nimbus.engine.term.Terms;
import dev.nimbus.family.heaps.space.HeapSpace;
import dev.nimbus.family.oneheap.sequence.SequenceSpec;
import dev.nimbus.family.oneheap.theorem.Theorems;
import dev.nimbus.game.HeapGame;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Makes the terms of a one-heap game: one for each heap, or in misere play one for them all. */
public final class HeapTerms {
  private static final int SHORT_SEQUENCE_BITS = 16;
  private static final BigInteger LARGEST_SEARCHED = BigInteger.valueOf(HeapSpace.largestFree(1));

  /** More have so many partitions that a long look is seldom enough. */
  private static final int FEW_TOKENS = 44;

  private HeapTerms() {}

  /** From the rules. */
  public static Terms of(HeapGame game, Terms.Settings settings, Followers solver) {
    String name = settings.name();
    if (settings.misere() && game.splits()) {
      return misere(
          game,
          settings,
          heaps -> followers(heaps, solver).map(solved -> new PositionTerm(name, solved)));
    }
    SequenceSpec sequence = SequenceSpec.of(game, settings.misere(), false);
    HeapValues values = HeapValues.computed(sequence, settings.patience());
    return of(
        game, settings, heap -> heap(name, heap, values, solver, Theorems.hasTheorem(sequence)));
  }

  /** From the values of a table. */
  public static Terms of(HeapValues values, Terms.Settings settings) {
    return of(values.game(), settings, heap -> HeapTerm.of(settings.name(), values, heap));
  }

  private static Terms of(
      HeapGame game, Terms.Settings settings, Function<BigInteger, Term> single) {
    return settings.misere()
        ? misere(game, settings, heaps -> Optional.of(single.apply(heaps.heaps().get(0))))
        : position -> heaps(settings.name(), position).stream().map(single).toList();
  }

  private static Terms misere(
      HeapGame game, Terms.Settings settings, Function<MisereHeaps, Optional<Term>> exact) {
    MisereGame rules = new MisereGame(settings.name(), game, settings.patience());
    return position -> List.of(new MisereHeaps(rules, heaps(settings.name(), position), exact));
  }

  /** Their misere value needs all that can follow them. */
  private static Optional<SolvedPosition> followers(MisereHeaps heaps, Followers solver) {
    BigInteger tokens = heaps.heaps().stream().reduce(BigInteger.ZERO, BigInteger::add);
    if (tokens.compareTo(LARGEST_SEARCHED) > 0) {
      return Optional.empty();
    }
    return tokens.longValue() <= FEW_TOKENS
        ? solver.longLook(heaps.position())
        : solver.look(heaps.position());
  }

  /** A large heap comes from the sequence and its period, unless few heaps can follow it. */
  private static Term heap(
      String name, BigInteger heap, HeapValues values, Followers solver, boolean hasTheorem) {
    boolean searchable =
        heap.bitLength() > SHORT_SEQUENCE_BITS && heap.compareTo(LARGEST_SEARCHED) <= 0;
    Optional<SolvedPosition> found =
        searchable && !hasTheorem ? solver.glance(heap.toString()) : Optional.empty();
    try {
      return found.isPresent()
          ? new PositionTerm(name, found.get())
          : HeapTerm.of(name, values, heap);
    } catch (Failure beyond) {
      return new PositionTerm(
          name, (searchable ? solver.look(heap.toString()) : found).orElseThrow(() -> beyond));
    }
  }

  private static List<BigInteger> heaps(String name, String position) {
    List<BigInteger> heaps = new ArrayList<>();
    for (String digits : position.split(",", -1)) {
      if (!digits.strip().matches("[0-9]{1,10000}")) {
        throw Failure.refused(
            "bad position '%s': a heap of %s is a whole number, from 0".formatted(position, name));
      }
      heaps.add(new BigInteger(WholeNumbers.unpadded(digits.strip())));
    }
    return heaps;
  }
}
