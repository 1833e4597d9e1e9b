package dev.nimbus.family.partizan.check;

import dev.nimbus.core.Failure;
import dev.nimbus.core.storage.Folder;
import dev.nimbus.core.storage.TextLines;
import dev.nimbus.table.commit.OutputFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** Reads the file of a {@link Certificate}. See docs/tables.md. */
public final class CertificateFile {
  private static final String BEGINNING = "nimbus-certificate";
  private static final int VERSION = 1;
  private static final Pattern FORMAT = Pattern.compile(BEGINNING + " ([0-9]{1,9})");
  private static final Pattern GAME =
      Pattern.compile(
          "game (angel:([0-9]{1,3})x([0-9]{1,3})(?:,power=([1-9][0-9]?))?(?:,bites=([1-9][0-9]?))?(,piece=duke)?)");
  private static final Pattern START = Pattern.compile("start (\\S+) (angel|devil)");
  private static final Pattern CLAIM = Pattern.compile("(\\S+?) ?: ?(.*)");
  private static final Pattern SQUARE = Pattern.compile("([0-9]{1,3}),([0-9]{1,3})");

  private final Supplier<@Nullable String> lines;
  private long number;
  private int rows;
  private int columns;

  private CertificateFile(Supplier<@Nullable String> lines) {
    this.lines = lines;
  }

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

  /** Refuses a file that is no certificate, and names the file in any other failure. */
  public static Certificate verify(Folder file) {
    String path = file.path("");
    if (file.size("") > BEGINNING.length() && !isCertificate(OutputFile.head(file))) {
      throw Failure.refused(path + " is neither a table's folder nor a certificate");
    }
    try (InputStream in = file.open("", 0)) {
      return verify(new TextLines(in, path)::next);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (Failure failure) {
      throw failure.kind() == Failure.Kind.DAMAGED
          ? Failure.damaged(path + ": " + failure.getMessage())
          : failure;
    }
  }

  /** Fails, as a damaged table does, unless these lines prove what they say. */
  public static Certificate verify(Supplier<@Nullable String> lines) {
    Certificate certificate = new CertificateFile(lines).read();
    certificate.check();
    return certificate;
  }

  private Certificate read() {
    int version = Integer.parseInt(match(FORMAT, required(), BEGINNING + " " + VERSION).group(1));
    if (version != VERSION) {
      throw Failure.refused(
          "the certificate has format version %d, but this Nimbus reads version %d"
              .formatted(version, VERSION));
    }
    Matcher game = match(GAME, required(), "game angel:RxC");
    if (game.group(4) != null && game.group(6) != null) {
      throw damage("a duke has no power");
    }
    rows = Integer.parseInt(game.group(2));
    columns = Integer.parseInt(game.group(3));
    Matcher start = match(START, required(), "start ROW,COLUMN SIDE");
    int centre = square(start.group(1));
    List<Certificate.Claim> claims = new ArrayList<>();
    for (String line = required(); !line.equals("end"); line = required()) {
      Matcher claim = match(CLAIM, line, "ROW,COLUMN: and the eaten squares");
      int[] eaten =
          Stream.of(StringUtils.split(claim.group(2), ' ')).mapToInt(this::square).toArray();
      claims.add(new Certificate.Claim(number, square(claim.group(1)), eaten));
    }
    if (next() != null) {
      throw damage("something follows the end");
    }
    return new Certificate(
        game.group(1),
        rows,
        columns,
        NumberUtils.toInt(game.group(4), 1),
        NumberUtils.toInt(game.group(5), 1),
        game.group(6) != null,
        centre,
        start.group(2).equals("devil"),
        claims);
  }

  private int square(String text) {
    Matcher square = match(SQUARE, text, "a square as ROW,COLUMN");
    int row = Integer.parseInt(square.group(1));
    int column = Integer.parseInt(square.group(2));
    if (row >= rows || column >= columns) {
      throw damage("%s is outside a board of %dx%d".formatted(text, rows, columns));
    }
    return row * columns + column;
  }

  /** The next line that is neither blank nor a comment. */
  private @Nullable String next() {
    for (String line = lines.get(); line != null; line = lines.get()) {
      number++;
      if (!line.isBlank() && !line.strip().startsWith("#")) {
        return line.strip().replaceAll("\\s+", " ");
      }
    }
    return null;
  }

  private String required() {
    String line = next();
    if (line == null) {
      throw damage("the file is cut short, as no line says end");
    }
    return line;
  }

  private Matcher match(Pattern pattern, String text, String expected) {
    Matcher matcher = pattern.matcher(text);
    if (!matcher.matches()) {
      throw damage("expected " + expected);
    }
    return matcher;
  }

  private Failure damage(String cause) {
    return Failure.damaged("line " + number + ": " + cause);
  }
}
