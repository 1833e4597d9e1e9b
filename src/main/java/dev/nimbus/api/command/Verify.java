package dev.nimbus.api.command;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Progress;
import dev.nimbus.core.Setting;
import dev.nimbus.core.storage.Folder;
import dev.nimbus.engine.read.TableReader;
import dev.nimbus.engine.verify.VerifyJob;
import dev.nimbus.family.oneheap.check.PeriodCertificate;
import dev.nimbus.family.oneheap.check.QuotientCertificate;
import dev.nimbus.family.partizan.check.CertificateFile;
import dev.nimbus.family.partizan.check.EscapeCertificate;
import dev.nimbus.proof.nimber.check.NimberCertificate;
import dev.nimbus.proof.rows.check.RowCertificate;
import dev.nimbus.table.certificate.CertificateReader;
import dev.nimbus.table.certificate.Certified;
import dev.nimbus.table.format.Manifest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Checks a table, or a certificate, against the rules.
 *
 * @param scratch where tasks leave data for each other, or null for the usual place
 */
public record Verify(
    String location, int samples, long seed, @Nullable String scratch, boolean trust) {
  /**
   * What passed. It has a manifest or a certificate if all did, and otherwise a problem.
   *
   * @param checked positions, or what a certificate counts
   */
  public record Result(
      long checked,
      long sampled,
      List<VerifyJob.Remark> remarks,
      @Nullable Manifest manifest,
      @Nullable Certified certificate,
      @Nullable String problem) {}

  public Result run(Session session) {
    Setting.SAMPLES.atLeast(0, samples);
    Folder folder = session.folder(location);
    String shared =
        session.cluster().settings().isLocal() ? System.getProperty("java.io.tmpdir") : location;
    VerifyJob job =
        new VerifyJob(
            session.cluster(), session.folder(scratch == null ? shared : scratch), seed, samples);
    try {
      if (folder.exists("")) {
        session.locations().input(folder);
        Certified certificate = CertificateReader.read(folder, lines -> certified(lines, session));
        return new Result(certificate.checked(), 0, List.of(), null, certificate, null);
      }
      Manifest manifest = Manifest.read(folder);
      TableReader table = session.catalogue().open(folder, manifest, trust);
      job.run(table, session.catalogue().check(table), manifest);
      return new Result(job.checked(), job.sampled(), job.remarks(), manifest, null, null);
    } catch (Failure failure) {
      if (failure.kind() != Failure.Kind.DAMAGED) {
        throw failure;
      }
      return new Result(job.checked(), job.sampled(), List.of(), null, null, failure.getMessage());
    }
  }

  private Certified certified(CertificateReader lines, Session session) {
    if (lines.version() == 1) {
      return CertificateFile.verify(lines).certified();
    }
    String game = lines.field("game");
    Progress progress = session.cluster().progress();
    return switch (lines.field("kind")) {
      case PeriodCertificate.KIND ->
          PeriodCertificate.verify(game, session.catalogue(), lines, progress);
      case RowCertificate.KIND ->
          RowCertificate.verify(game, session.catalogue()::builtIn, lines, progress);
      case NimberCertificate.KIND ->
          NimberCertificate.verify(game, session.catalogue(), trust, lines, progress);
      case QuotientCertificate.KIND ->
          QuotientCertificate.verify(game, session.catalogue(), trust, lines, progress);
      case EscapeCertificate.KIND -> EscapeCertificate.verify(game, lines);
      default -> throw lines.damage("there is no such kind of certificate");
    };
  }
}
