package dev.nimbus.family.partizan.check;

import dev.nimbus.core.Failure;
import dev.nimbus.core.storage.Folder;
import dev.nimbus.core.storage.TextLines;
import dev.nimbus.table.commit.OutputFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** The file of a certificate. */
public final class CertificateFile {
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
  public static boolean isOf(String game, String head) {
    return isCertificate(head) && lines(head).indexOf("game " + game) == 1;
  }

  /** Fails, as a damaged table does, unless the certificate proves what it says. */
  public static Certificate verify(Folder file) {
    String path = file.path("");
    if (file.size("") > BEGINNING.length() && !isCertificate(OutputFile.head(file))) {
      throw Failure.refused(path + " is neither a table's folder nor a certificate");
    }
    try (InputStream in = file.open("", 0)) {
      Certificate certificate = CertificateReader.read(new TextLines(in, path)::next);
      certificate.check();
      return certificate;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (Failure failure) {
      throw failure.kind() == Failure.Kind.DAMAGED
          ? Failure.damaged(path + ": " + failure.getMessage())
          : failure;
    }
  }
}
