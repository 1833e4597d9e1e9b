package dev.nimbus.engine.search;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Setting;
import dev.nimbus.core.space.Tuples;
import dev.nimbus.table.certificate.GameLines;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The claims on which a searched value rests. It follows what the table knows, and searches again
 * for what that has forgotten.
 */
public final class ProofWriter {
  private record Claim(LongList key, int nimber, boolean holds) {}

  private final NimberSearch search;
  private final SearchGame game;
  private final Set<Claim> claims = new HashSet<>();
  private final Queue<Claim> pending = new ArrayDeque<>();

  private ProofWriter(NimberSearch search) {
    this.search = search;
    game = search.game();
  }

  /** The lines of a certificate after its heading. There is no limit on their time. */
  public static Stream<String> body(SearchedPosition position) {
    ProofWriter proof = new ProofWriter(position.search());
    SearchGame game = proof.game;
    int value = (int) position.value();
    List<long[]> parts = position.components();
    if (game.misere() && value != 0) {
      proof.add(parts.get(0), 0, false);
    } else {
      proof.addExact(NimberSearch.unpaired(parts));
    }

    Stream<String> head =
        Stream.of(
                Stream.of("value " + value),
                GameLines.rulesLine(game.stored()),
                game.symmetries().stream()
                    .map(
                        map ->
                            "symmetry "
                                + Tuples.format(IntStream.of(map).asLongStream().toArray())))
            .flatMap(lines -> lines);
    return Stream.concat(
        head,
        Stream.iterate(proof.pending.poll(), Objects::nonNull, claim -> proof.pending.poll())
            .map(proof::justify));
  }

  private void add(long[] key, int nimber, boolean holds) {
    Claim claim = new Claim(LongList.of(key), nimber, holds);
    if (claims.add(claim)) {
      pending.add(claim);
    }
  }

  private long narrow(long[] key, long wanted) {
    search.restartClock();
    try {
      return search.narrow(key, wanted);
    } catch (NimberSearch.Unfinished e) {
      throw Failure.refused(
              "what the search had forgotten was not found again in time; allow more "
                  + Setting.SECONDS)
          .because(e);
    }
  }

  /** Returns the nimber of their sum. */
  private int addExact(List<long[]> parts) {
    int sum = 0;
    for (long[] part : parts) {
      int nimber = Nimbers.least(narrow(part, Nimbers.ALL));
      add(part, nimber, true);
      sum ^= nimber;
    }
    return sum;
  }

  /** Adds the claims that this one needs, and returns its line. */
  private String justify(Claim claim) {
    long[] key = claim.key.toLongArray();
    List<List<long[]>> options = search.options(key).orElse(List.of());
    if (claim.holds && !options.isEmpty()) {
      options.forEach(option -> addOther(option, claim.nimber));
      IntStream.range(0, claim.nimber).forEach(smaller -> addExact(witness(options, smaller)));
    } else if (!claim.holds && !isImplied(key, claim.nimber)) {
      long known = narrow(key, Nimbers.of(claim.nimber));
      boolean hasWitness =
          Nimbers.least(known) > claim.nimber
              || options.stream()
                  .anyMatch(option -> search.known(option) == Nimbers.of(claim.nimber));
      addExact(
          hasWitness && !options.isEmpty()
              ? witness(options, claim.nimber)
              : beside(key, options, claim.nimber));
    }
    return game.claimedKey(key) + (claim.holds ? " =" : " !") + claim.nimber;
  }

  private boolean isImplied(long[] key, int nimber) {
    long known = search.known(key);
    return Nimbers.isOne(known)
        && Nimbers.least(known) != nimber
        && claims.contains(new Claim(LongList.of(key), Nimbers.least(known), true));
  }

  /**
   * The component itself, whose own nimber shows that it has no other; or an option, if that nimber
   * is the larger.
   */
  private List<long[]> beside(long[] key, List<List<long[]>> options, int nimber) {
    long possible = narrow(key, 2 * Nimbers.of(nimber) - 1);
    return Nimbers.least(possible) < nimber || options.isEmpty()
        ? List.of(key)
        : witness(options, nimber);
  }

  /** Claims that an option has not this nimber. */
  private void addOther(List<long[]> option, int nimber) {
    if (!option.isEmpty()) {
      List<long[]> parts = new ArrayList<>(option);
      parts.sort(Comparator.comparing(part -> !Nimbers.isOne(search.known(part))));
      add(
          parts.get(parts.size() - 1),
          nimber ^ addExact(parts.subList(0, parts.size() - 1)),
          false);
    }
  }

  /** An option of this nimber. One that is claimed already costs nothing more. */
  private List<long[]> witness(List<List<long[]>> options, int nimber) {
    return options.stream()
        .filter(option -> search.known(option) == Nimbers.of(nimber))
        .min(
            Comparator.comparingLong(
                option ->
                    option.stream()
                        .filter(
                            part ->
                                !claims.contains(
                                    new Claim(
                                        LongList.of(part),
                                        Nimbers.least(search.known(part)),
                                        true)))
                        .count()))
        .or(() -> options.stream().filter(option -> has(option, nimber)).findFirst())
        .orElseThrow();
  }

  private boolean has(List<long[]> option, int nimber) {
    int wanted = nimber;
    for (int part = 0; part < option.size() - 1; part++) {
      wanted ^= Nimbers.least(narrow(option.get(part), Nimbers.ALL));
    }
    return option.isEmpty()
        ? wanted == 0
        : narrow(option.get(option.size() - 1), Nimbers.of(wanted)) == Nimbers.of(wanted);
  }
}
