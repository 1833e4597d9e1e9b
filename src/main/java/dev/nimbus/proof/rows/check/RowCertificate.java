package dev.nimbus.proof.rows.check;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Progress;
import dev.nimbus.core.Words;
import dev.nimbus.engine.CertificateKind;
import dev.nimbus.engine.RecordedGame;
import dev.nimbus.engine.period.PeriodProof;
import dev.nimbus.proof.rows.ChompRows;
import dev.nimbus.proof.rows.RowGame;
import dev.nimbus.proof.rows.RowVerdict;
import dev.nimbus.proof.rows.VectorRows;
import dev.nimbus.table.certificate.CertificateReader;
import dev.nimbus.table.certificate.Certified;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The certificate of some rows: two columns before which the state is the same, and a line for each
 * row. See docs/certificates.md.
 */
public final class RowCertificate {
  public static final CertificateKind KIND = new CertificateKind("rows", RowCertificate::verify);

  private static final Pattern MEASURE = Pattern.compile("(misere )?grundy|difference");
  private static final Pattern WINDOW =
      Pattern.compile("none|([0-9]{1,5}) ([0-9]{1,9}) ([0-9]{1,9})");
  private static final Pattern ROW = Pattern.compile("row ([0-9]{1,5}) (\\S+) ([0-9a-f]{16})");

  private RowCertificate() {}

  /** The spec is that of a built-in game. */
  public static List<String> heading(String spec, RowGame game) {
    return List.of(
        "game " + spec,
        "kind " + KIND.name(),
        "measure " + measure(game),
        "fixed h" + game.across());
  }

  private static String measure(RowGame game) {
    return game instanceof ChompRows ? "difference" : game.misere() ? "misere grundy" : "grundy";
  }

  /** The rows must be settled, and ascend. The window of the highest serves all below it. */
  public static Stream<String> body(List<RowVerdict> rows) {
    String window = "none";
    List<String> lines = new ArrayList<>();
    for (RowVerdict row : rows) {
      PeriodProof proof = row.verdict().proof();
      window = proof == null ? window : "%d %d %d".formatted(row.row(), proof.from(), proof.to());
      lines.add(
          "row %d %s %016x"
              .formatted(
                  row.row(),
                  proof == null ? "last=" + row.last() : proof.repeat().format(),
                  row.digest()));
    }
    return Stream.concat(
        Stream.of("theorem " + RowVerdict.REPEATED_STATE, "window " + window), lines.stream());
  }

  private static Certified verify(
      RecordedGame recorded, CertificateReader lines, Progress progress) {
    String measure = lines.match(MEASURE, lines.field("measure"), "grundy or difference").group();
    String fixed = lines.field("fixed");
    lines.match(
        Pattern.compile(RowVerdict.REPEATED_STATE),
        lines.field("theorem"),
        "theorem " + RowVerdict.REPEATED_STATE);
    Matcher stated = lines.match(WINDOW, lines.field("window"), "a row and two columns");
    List<Matcher> rows =
        lines
            .rest()
            .map(line -> lines.match(ROW, line, "a row, its claim and its digest"))
            .toList();

    RowGame game =
        Failure.asDamage(
            () ->
                RowGame.of(
                    recorded.spec(),
                    spec -> recorded.builtIn(),
                    fixed,
                    measure.startsWith("misere")));
    StateCheck.Window window =
        stated.group(1) == null
            ? new StateCheck.Window(-1, -1, 0)
            : new StateCheck.Window(
                Integer.parseInt(stated.group(1)),
                Integer.parseInt(stated.group(2)),
                Integer.parseInt(stated.group(3)));
    NavigableMap<Integer, RowClaim> claims = new TreeMap<>();
    for (Matcher line : rows) {
      int row = Integer.parseInt(line.group(1));
      claims.put(
          row, Failure.asDamage(() -> new RowClaim(game, row, line.group(2), line.group(3))));
    }
    if (claims.isEmpty()
        || claims.size() < rows.size()
        || claims.lastKey() > game.largestRow()
        || claims.lastKey() < window.row()
        || window.first() >= window.second()
        || !measure.equals(measure(game))) {
      throw Failure.damaged("its rows, its window or its measure do not suit " + game.spec());
    }
    return certified(game, claims, check(game, claims, window, progress));
  }

  /** Returns the number of columns. */
  private static int check(
      RowGame game,
      NavigableMap<Integer, RowClaim> claims,
      StateCheck.Window window,
      Progress progress) {
    long needed =
        claims.values().stream()
            .mapToLong(claim -> claim.columns(window))
            .reduce(window.second() + 1L, Math::max);
    StateCheck check =
        game instanceof VectorRows vectors ? new VectorStateCheck(vectors) : new ChompStateCheck();
    check.requireWithinLimits(
        claims.lastKey() + 1, needed, claims.values().stream().mapToLong(RowClaim::bytes).sum());
    int columns = (int) needed;
    @Nullable RowClaim[] byRow =
        IntStream.rangeClosed(0, claims.lastKey()).mapToObj(claims::get).toArray(RowClaim[]::new);
    check.run(
        byRow.length,
        columns,
        window,
        (row, value) -> {
          RowClaim claim = byRow[row];
          if (claim != null) {
            claim.add(value);
          }
        },
        progress);
    claims.values().forEach(claim -> claim.finish(columns));
    return columns;
  }

  private static Certified certified(
      RowGame game, NavigableMap<Integer, RowClaim> claims, int columns) {
    RowClaim last = claims.lastEntry().getValue();
    String others =
        claims.size() == 1
            ? ""
            : "; and the file's claims for %s from h%d = %d hold too"
                .formatted(
                    Words.count(claims.size() - 1L, "lower row"), game.across(), claims.firstKey());
    Map<String, ?> facts =
        claims.size() == 1
            ? last.facts(game)
            : Map.of("rows", claims.values().stream().map(claim -> claim.facts(game)).toList());
    return new Certified(
        game.spec(),
        last.statement(game) + others,
        claims.size(),
        "rows 0 to %,d against the rules, as far as column %,d".formatted(last.row(), columns - 1),
        facts);
  }
}
