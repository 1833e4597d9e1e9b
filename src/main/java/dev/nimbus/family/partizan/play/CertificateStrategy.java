package dev.nimbus.family.partizan.play;

import dev.nimbus.core.Progress;
import dev.nimbus.engine.play.PlayState;
import dev.nimbus.engine.play.Square;
import dev.nimbus.family.partizan.check.Certificate;
import dev.nimbus.family.partizan.check.CertificateReader;
import dev.nimbus.family.partizan.rules.AngelRules;
import dev.nimbus.family.partizan.trap.AngelPosition;
import dev.nimbus.family.partizan.trap.Budget;
import dev.nimbus.family.partizan.trap.DevilStrategy;
import dev.nimbus.family.partizan.trap.TrapSearch;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A devil who follows a certificate. He spends the bites that it spares on hemming the angel in.
 */
final class CertificateStrategy implements AngelState.Strategy {
  private final Certificate certificate;

  /** Where the certificate's square 0 lies on the field. */
  private final Square corner;

  private CertificateStrategy(Certificate certificate, Square start) {
    this.certificate = certificate;
    corner = start.plus(new Square(-certificate.rows() / 2, -certificate.columns() / 2));
  }

  /** Nothing, unless the devil is proved to win the region whose centre is at {@code start}. */
  static Optional<AngelState.Strategy> of(
      AngelRules region, Square start, boolean devilFirst, Budget budget) {
    AngelPosition opening =
        AngelPosition.opening(region, devilFirst ? AngelRules.DEVIL : AngelRules.ANGEL);
    Optional<DevilStrategy> strategy =
        TrapSearch.decide(region, List.of(opening), budget, Progress.SILENT).strategy();
    if (strategy.isEmpty()) {
      return Optional.empty();
    }
    Iterator<String> lines = strategy.get().lines().iterator();
    Certificate certificate = CertificateReader.read(() -> lines.hasNext() ? lines.next() : null);
    certificate.check();
    return Optional.of(new CertificateStrategy(certificate, start));
  }

  @Override
  public PlayState.Advice advice(AngelState state) {
    if (!state.devilMoves()) {
      return new PlayState.Advice(
          PlayState.Prospect.LOSS,
          state.flying(Collections.min(state.flights(state.angel()), state.byPromise())));
    }
    Stream<Square> needed =
        certificate.claims().stream()
            .filter(claim -> square(claim.square()).equals(state.angel()))
            .map(
                claim ->
                    IntStream.of(claim.eaten())
                        .mapToObj(this::square)
                        .filter(state::isEdible)
                        .toList())
            .min(Comparator.comparingInt(List::size))
            .orElseThrow()
            .stream();
    Stream<Square> spare =
        IntStream.range(0, certificate.rows() * certificate.columns())
            .mapToObj(this::square)
            .filter(state::isEdible)
            .sorted(
                Comparator.comparingInt(state.angel()::distance).thenComparing(state.byPromise()));
    return new PlayState.Advice(
        PlayState.Prospect.WIN,
        state.eating(Stream.concat(needed, spare).distinct().limit(state.bites()).toList()));
  }

  private Square square(int number) {
    return corner.plus(new Square(number / certificate.columns(), number % certificate.columns()));
  }
}
