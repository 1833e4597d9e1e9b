package dev.nimbus.family.partizan.trap;

import dev.nimbus.family.partizan.check.EscapeCertificate;
import dev.nimbus.family.partizan.rules.AngelRules;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A win of the angel's, as the claims of a certificate. See docs/certificates.md. */
public final class AngelStrategy {
  private final AngelRules game;
  private final AngelPosition opening;

  /** Each comes after those that it needs. */
  private final SortedMap<Integer, EscapeZones.Claim> claims = new TreeMap<>();

  AngelStrategy(AngelRules game, AngelPosition opening, List<EscapeZones.Claim> first) {
    this.game = game;
    this.opening = opening;
    Deque<EscapeZones.Claim> pending = new ArrayDeque<>(first);
    while (!pending.isEmpty()) {
      EscapeZones.Claim claim = pending.pop();
      if (claims.putIfAbsent(claim.number(), claim) == null) {
        pending.addAll(claim.needs());
      }
    }
  }

  public boolean devilMovesFirst() {
    return opening.mover() == AngelRules.DEVIL;
  }

  public int claims() {
    return claims.size();
  }

  /** The lines of its certificate that follow the game. */
  public Stream<String> lines() {
    StrategyLines text = new StrategyLines(game);
    return Stream.concat(
        Stream.of("kind " + EscapeCertificate.KIND.name(), text.start(opening)),
        claims.values().stream()
            .map(claim -> text.claim(claim.square(), BitSet.valueOf(claim.zone()).stream())));
  }
}
