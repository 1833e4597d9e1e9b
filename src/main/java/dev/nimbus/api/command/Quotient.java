package dev.nimbus.api.command;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Progress;
import dev.nimbus.core.Setting;
import dev.nimbus.core.Specs;
import dev.nimbus.engine.model.Provenance;
import dev.nimbus.family.oneheap.check.QuotientCertificate;
import dev.nimbus.family.oneheap.quotient.MisereQuotient;
import dev.nimbus.family.oneheap.quotient.Monoid;
import dev.nimbus.family.oneheap.quotient.QuotientFolder;
import dev.nimbus.family.oneheap.quotient.QuotientSearch;
import dev.nimbus.family.oneheap.rules.DeclaredRules;
import dev.nimbus.family.oneheap.theorem.QuotientPeriod;
import dev.nimbus.game.Game;
import dev.nimbus.game.HeapGame;
import dev.nimbus.table.certificate.CertificateWriter;
import dev.nimbus.table.certificate.GameLines;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.mutable.MutableInt;
import org.apache.commons.lang3.time.StopWatch;
import org.jspecify.annotations.Nullable;

/**
 * Finds the misere quotient of a one-heap game.
 *
 * @param max the largest heap, or null to go on until the quotient is whole
 * @param time null for the usual limit
 * @param out a folder that keeps the search, from which a later run goes on
 */
public record Quotient(
    String game, @Nullable Long max, @Nullable Duration time, @Nullable String out) {
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final Duration SAVE_EVERY = Duration.ofSeconds(5);
  private static final Duration QUIET = Duration.ofSeconds(1);

  /** With no largest heap, a search that no theorem can end goes this far. */
  private static final long FAR_ENOUGH = 100;

  /**
   * How it came out.
   *
   * @param certificate the path of the one that was written
   */
  public record Result(
      String game,
      MisereQuotient quotient,
      QuotientSearch.End end,
      boolean hasTheorem,
      @Nullable String certificate) {}

  public Quotient {
    if (max != null) {
      Setting.MAX.atLeast(0, max);
    }
    if (time != null) {
      Setting.SECONDS.atLeast(1, time.toSeconds());
    }
  }

  public Result run(Session session, @Nullable String certificate, Outputs outputs) {
    Game rules = session.catalogue().game(Specs.tidy(game).equals("nim") ? "nim:1" : game);
    Provenance provenance = session.catalogue().provenance(rules);
    if (provenance.definesComponents()) {
      throw Failure.refused(rules.spec() + " defines components, so it has no misere play");
    }
    QuotientSearch search = new QuotientSearch(rules);
    CertificateWriter writer =
        certificate == null
            ? null
            : outputs.certificate(
                certificate,
                List.of(
                    GameLines.gameLine(rules.spec()), "kind " + QuotientCertificate.KIND.name()));
    boolean hasTheorem = QuotientPeriod.applies(DeclaredRules.of((HeapGame) rules));
    long last = max != null ? max : hasTheorem ? Long.MAX_VALUE : FAR_ENOUGH;
    Optional<QuotientFolder> folder =
        Optional.ofNullable(out)
            .map(
                path ->
                    QuotientFolder.open(
                        session.folder(path), rules.spec(), provenance.fingerprint()));
    folder.ifPresent(kept -> provenance.noteIfNotReused(session.cluster().progress()));
    folder
        .flatMap(QuotientFolder::read)
        .filter(state -> state.verified().lastHeap() <= last)
        .ifPresent(search::resume);
    QuotientSearch.End end =
        search.reach(
            last,
            QuotientSearch.largestOrder(),
            watcher(search, folder, session.cluster().progress()));
    folder.ifPresent(kept -> kept.save(search.state()));
    MisereQuotient quotient = search.quotient();
    return new Result(
        rules.spec(),
        quotient,
        end,
        hasTheorem,
        writer == null
            ? null
            : writer.write(
                Stream.concat(
                    quotient.certificateLines(), GameLines.rulesLine(provenance.stored()))));
  }

  private BooleanSupplier watcher(
      QuotientSearch search, Optional<QuotientFolder> folder, Progress progress) {
    StopWatch running = StopWatch.createStarted();
    StopWatch unsaved = StopWatch.createStarted();
    MutableInt order = new MutableInt();
    progress.start("candidates", 0, 0, 0);
    return () -> {
      progress.advance(1);
      Monoid verified = search.quotient().monoid();
      if (running.getDuration().compareTo(QUIET) > 0
          && verified.lastHeap() > 0
          && verified.order() != order.intValue()) {
        order.setValue(verified.order());
        progress.note(
            "the quotient up to heap %,d has order %,d"
                .formatted(verified.lastHeap(), verified.order()));
      }
      if (unsaved.getDuration().compareTo(SAVE_EVERY) > 0) {
        folder.ifPresent(kept -> kept.save(search.state()));
        unsaved.reset();
        unsaved.start();
      }
      return running.getDuration().compareTo(time == null ? PATIENCE : time) < 0;
    };
  }
}
