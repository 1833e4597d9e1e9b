package dev.nimbus.family.partizan.check;

import dev.nimbus.engine.CertificateKind;
import dev.nimbus.table.certificate.CertificateReader;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** Reads the file of a {@link Certificate}. See docs/certificates.md. */
public final class CertificateFile {

  /** The devil's strategy. */
  public static final CertificateKind KIND =
      new CertificateKind(
          CertificateKind.UNNAMED,
          (game, lines, progress) -> verify("game " + game.spec(), lines).certified());

  private static final Pattern GAME =
      Pattern.compile(
          "game (angel:([1-9][0-9]{0,2})x([1-9][0-9]{0,2})(?:,power=([2-9]|[1-5][0-9]|6[0-4]))?(?:,bites=([2-9]|[1-5][0-9]|6[0-4]))?(,piece=duke)?)");
  private static final Pattern START = Pattern.compile("start (\\S+) (angel|devil)");
  private static final Pattern CLAIM = Pattern.compile("(\\S+?) ?: ?(.*)");
  private static final Pattern SQUARE = Pattern.compile("([0-9]{1,3}),([0-9]{1,3})");

  private final CertificateReader lines;

  private int rows;
  private int columns;

  private CertificateFile(CertificateReader lines) {
    this.lines = lines;
  }

  /** Fails, as a damaged table does, unless these lines prove what they say. */
  public static Certificate verify(CertificateReader lines) {
    return verify(lines.required(), lines);
  }

  private static Certificate verify(String game, CertificateReader lines) {
    Certificate certificate = read(game, lines);
    certificate.check();
    return certificate;
  }

  /** From the line of its game, and those from its start on. */
  static Certificate read(String game, CertificateReader lines) {
    return new CertificateFile(lines).read(game);
  }

  private Certificate read(String gameLine) {
    Matcher game = lines.match(GAME, gameLine, "game angel:RxC, as Nimbus writes it");
    if (game.group(4) != null && game.group(6) != null) {
      throw lines.damage("a duke has no power");
    }
    rows = Integer.parseInt(game.group(2));
    columns = Integer.parseInt(game.group(3));
    Matcher start = lines.match(START, lines.required(), "start ROW,COLUMN SIDE");
    int centre = square(start.group(1));
    List<Certificate.Claim> claims = new ArrayList<>();
    lines.rest().forEach(line -> claims.add(claim(line)));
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

  private Certificate.Claim claim(String line) {
    Matcher claim = lines.match(CLAIM, line, "ROW,COLUMN: and some squares");
    int[] eaten =
        Stream.of(StringUtils.split(claim.group(2), ' ')).mapToInt(this::square).toArray();
    return new Certificate.Claim(lines.number(), square(claim.group(1)), eaten);
  }

  private int square(String text) {
    Matcher square = lines.match(SQUARE, text, "a square as ROW,COLUMN");
    int row = Integer.parseInt(square.group(1));
    int column = Integer.parseInt(square.group(2));
    if (row >= rows || column >= columns) {
      throw lines.damage("%s is outside a board of %dx%d".formatted(text, rows, columns));
    }
    return row * columns + column;
  }
}
