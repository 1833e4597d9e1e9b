package dev.nimbus.engine;

import dev.nimbus.core.Progress;
import dev.nimbus.table.certificate.CertificateReader;
import dev.nimbus.table.certificate.Certified;

/**
 * A kind of certificate, and how to check one.
 *
 * @param name what follows the key {@code kind}
 */
public record CertificateKind(String name, Check check) {
  /** The name of the one kind that format 1 has, where there is no such line. */
  public static final String UNNAMED = "";

  /** Reads the lines after the kind, and fails unless they are a proof. */
  public interface Check {
    Certified verify(RecordedGame game, CertificateReader lines, Progress progress);
  }
}
