package dev.nimbus.cli;

import dev.nimbus.certificate.Certificate;
import dev.nimbus.certificate.CertificateReader;
import dev.nimbus.error.Failure;
import dev.nimbus.storage.Folder;
import dev.nimbus.trap.Strategy;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** The file of a certificate. */
final class CertificateFile {
  private static final String BEGINNING = "nimbus-certificate";

  private CertificateFile() {}

  private static List<String> lines(String head) {
    return head.lines()
        .map(String::strip)
        .filter(line -> !line.isEmpty() && !line.startsWith("#"))
        .toList();
  }

  private static boolean isCertificate(String head) {
    return lines(head).stream().limit(1).anyMatch(line -> line.startsWith(BEGINNING + " "));
  }

  /** Whether a file that begins so is a certificate of this game. */
  static boolean isOf(String game, String head) {
    return isCertificate(head) && lines(head).indexOf("game " + game) == 1;
  }

  static void write(Strategy strategy, OutputFile output) throws IOException {
    output.write(
        stream -> {
          Writer out = new OutputStreamWriter(stream, StandardCharsets.UTF_8);
          strategy.write(out);
          out.flush();
        });
  }

  /** Fails, as a damaged table does, unless the certificate proves what it says. */
  static Report verify(Folder file) throws IOException {
    String path = file.path("");
    if (file.size("") > BEGINNING.length() && !isCertificate(OutputFile.head(file))) {
      throw Failure.refused(path + " is neither a table's folder nor a certificate");
    }
    try (InputStream in = file.open("", 0)) {
      Certificate certificate = CertificateReader.read(new TextLines(in, path)::next);
      certificate.check();
      return new Report("valid: " + certificate.game())
          .data("valid", true)
          .data("checked", certificate.claims().size())
          .data("sampled", 0)
          .data("problem", null)
          .data("game", certificate.game())
          .data("angel_first", certificate.devilFirst() ? "unproved" : "devil")
          .data("devil_first", "devil")
          .data("theorem", certificate.theorem())
          .line("proved", certificate.theorem())
          .line(
              "checked",
              "all %,d claims, against every move".formatted(certificate.claims().size()));
    } catch (Failure failure) {
      throw failure.kind() == Failure.Kind.DAMAGED
          ? Failure.damaged(path + ": " + failure.getMessage())
          : failure;
    }
  }
}
