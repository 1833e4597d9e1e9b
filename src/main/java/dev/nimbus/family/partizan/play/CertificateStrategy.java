package dev.nimbus.family.partizan.play;

import dev.nimbus.core.Progress;
import dev.nimbus.engine.play.PlayState.Advice;
import dev.nimbus.engine.play.Square;
import dev.nimbus.family.partizan.check.Certificate;
import dev.nimbus.family.partizan.check.CertificateFile;
import dev.nimbus.family.partizan.rules.AngelRules;
import dev.nimbus.family.partizan.trap.AngelPosition;
import dev.nimbus.family.partizan.trap.Budget;
import dev.nimbus.family.partizan.trap.TrapSearch;
import dev.nimbus.game.Outcome;
import dev.nimbus.table.certificate.CertificateReader;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A devil who follows a certificate. He spends the bites that it spares on hemming the angel in.
 *
 * @param centre where the middle of the certificate's board lies in the playing area
 */
record CertificateStrategy(Certificate certificate, Square centre) implements AngelState.Strategy {
  /** Nothing, unless the devil is proved to win the region from its centre. */
  static Optional<AngelState.Strategy> of(
      AngelRules region, Square centre, int mover, Budget budget) {
    List<AngelPosition> opening = List.of(AngelPosition.opening(region, mover));
    return TrapSearch.decide(region, opening, budget, Progress.SILENT)
        .strategy()
        .map(strategy -> strategy.lines().iterator())
        .map(
            lines ->
                CertificateFile.verify(
                    new CertificateReader(() -> lines.hasNext() ? lines.next() : null)))
        .map(certificate -> new CertificateStrategy(certificate, centre));
  }

  @Override
  public Advice advice(AngelState state) {
    if (!state.devilMoves()) {
      Square to = Collections.min(state.flights(state.angel()), state.byPromise());
      return new Advice(Outcome.LOSS, state.flying(to));
    }
    List<Square> needed =
        certificate.claims().stream()
            .filter(claim -> square(claim.square()).equals(state.angel()))
            .map(claim -> IntStream.of(claim.squares()).mapToObj(this::square))
            .map(fence -> fence.filter(state::isEdible).toList())
            .min(Comparator.comparingInt(List::size))
            .orElseThrow();
    Stream<Square> board =
        IntStream.range(0, certificate.rows() * certificate.columns()).mapToObj(this::square);
    Stream<Square> bites = Stream.concat(needed.stream(), state.bitesAmong(board)).distinct();
    return new Advice(Outcome.WIN, state.eating(bites.limit(state.bites()).toList()));
  }

  private Square square(int number) {
    int row = number / certificate.columns() - certificate.rows() / 2;
    int column = number % certificate.columns() - certificate.columns() / 2;
    return centre.plus(new Square(row, column));
  }
}
