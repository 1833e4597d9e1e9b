package dev.nimbus.proof.rows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimbus.core.Progress;
import dev.nimbus.engine.RecordedGame;
import dev.nimbus.engine.period.PeriodProof;
import dev.nimbus.engine.period.PeriodQuestion;
import dev.nimbus.engine.period.Periodicity;
import dev.nimbus.game.Game;
import dev.nimbus.proof.rows.check.RowCertificate;
import dev.nimbus.table.certificate.CertificateReader;
import dev.nimbus.table.certificate.Certified;
import dev.nimbus.testing.Certificates;
import dev.nimbus.testing.Problems;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowSearchTest {
  private final Random random = new Random(7);

  private static RowGame game(String spec, String fixed, boolean misere) {
    return RowGame.of(spec, Problems.CATALOGUE::game, fixed, misere);
  }

  private static List<RowVerdict> search(RowGame game, int first, int last, long max) {
    return new RowSearch(
            game,
            IntStream.rangeClosed(first, last).boxed().toList(),
            PeriodQuestion.upTo(max, null))
        .run(Progress.SILENT);
  }

  private static Certified verify(RowGame game, List<RowVerdict> rows) {
    Iterator<String> lines =
        Certificates.sealed(
                Stream.concat(
                        RowCertificate.heading(game.spec(), game).stream().skip(2),
                        RowCertificate.body(rows))
                    .toList())
            .iterator();
    return RowCertificate.KIND
        .check()
        .verify(
            new RecordedGame(game.spec(), Problems.CATALOGUE, false),
            new CertificateReader(() -> lines.hasNext() ? lines.next() : null),
            Progress.SILENT);
  }

  /** By brute force to 6.8 million. */
  @ParameterizedTest
  @CsvSource({"0, 1, 0", "5, 24, 27", "100, 12288, 168066"})
  void rowsOfWythoffsGame(int row, long period, long preperiod) {
    assertThat(
            search(game("wythoff", "h0", false), row, row, 1 << 20)
                .get(0)
                .verdict()
                .proof()
                .repeat())
        .isEqualTo(new Periodicity(period, preperiod, period));
  }

  /** The periods are those of Brouwer and Nivasch. */
  @ParameterizedTest
  @CsvSource({"120, 2, 170", "2027, 3, 2867"})
  void rowsOfChomp(int row, long period, long preperiod) {
    assertThat(search(new ChompRows(), row, row, 1 << 20).get(0).verdict().proof().repeat())
        .isEqualTo(new Periodicity(period, preperiod, 0));
  }

  private String randomMove() {
    String amounts =
        Stream.generate(() -> random.nextInt(3) + "," + random.nextInt(4))
            .filter(vector -> !vector.equals("0,0"))
            .findFirst()
            .orElseThrow();
    return switch (random.nextInt(6)) {
      case 0, 1 -> amounts + "+";
      case 2 -> amounts + "@" + List.of("0,1", "1,0", "1,1", "0,2", "2,1").get(random.nextInt(5));
      case 3 -> List.of("0,1+", "1,0+", "1,1+").get(random.nextInt(3));
      default -> amounts;
    };
  }

  @Test
  void whatIsProvedHoldsFarBeyondAndIsCertified() {
    int proved = 0;
    for (int round = 0; round < 200; round++) {
      String spec =
          round % 40 == 0
              ? "moore:2,2"
              : Stream.generate(this::randomMove)
                  .limit(1 + random.nextInt(4))
                  .collect(Collectors.joining("/", "moves:", ""));
      VectorRows game = (VectorRows) game(spec, "h" + random.nextInt(2), random.nextInt(4) == 0);
      List<RowVerdict> rows =
          search(game, 0, 4, 200).stream().filter(RowVerdict::isSettled).toList();
      int[][] values = byDefinition(game, 5, 900);
      for (RowVerdict row : rows) {
        Periodicity repeat = row.verdict().proof().repeat();
        int[] own = values[row.row()];
        long lastFailure =
            IntStream.range(0, own.length - (int) repeat.period())
                .filter(at -> own[at + (int) repeat.period()] != own[at] + repeat.saltus())
                .max()
                .orElse(-1);
        assertThat(lastFailure + 1).as(spec + " " + row).isEqualTo(repeat.preperiod());
      }
      if (!rows.isEmpty()) {
        assertThat(verify(game, rows).checked()).as(spec).isEqualTo(rows.size());
      }
      proved += rows.size();
    }
    assertThat(proved).isGreaterThan(750);
  }

  private static int[][] byDefinition(VectorRows game, int rows, int columns) {
    int[][] values = new int[rows][columns];
    for (int row = 0; row < rows; row++) {
      for (int column = 0; column < columns; column++) {
        BitSet seen = new BitSet();
        game.game()
            .options(
                game.across() == 0 ? new long[] {row, column} : new long[] {column, row},
                option ->
                    seen.set(values[(int) option[game.across()]][(int) option[game.along()]]));
        values[row][column] = seen.isEmpty() && game.misere() ? 1 : seen.nextClearBit(0);
      }
    }
    return values;
  }

  @Test
  void chompsRowsAreThoseOfItsRules() {
    int width = 130;
    Game chomp = Problems.CATALOGUE.game("chomp:3x" + width);
    List<RowVerdict> rows = search(new ChompRows(), 0, 25, 1000);
    boolean[][][] loses = new boolean[rows.size()][width][width];
    for (RowVerdict row : rows) {
      List<Integer> differences = new ArrayList<>();
      for (int second = row.row(); second < width; second++) {
        for (int first = Math.max(second, 1); first < width; first++) {
          boolean[] wins = {false};
          chomp.options(
              new long[] {first, second, row.row()},
              option -> wins[0] |= loses[(int) option[2]][(int) option[1]][(int) option[0]]);
          loses[row.row()][second][first] = !wins[0];
          if (!wins[0]) {
            differences.add(first - second);
          }
        }
      }
      PeriodProof proof = row.verdict().proof();
      int head =
          proof == null
              ? differences.size()
              : (int) (proof.repeat().preperiod() + proof.repeat().period()) - row.row();
      assertThat(
              differences.stream()
                  .limit(head)
                  .mapToLong(each -> each)
                  .reduce(0, RowVerdict::digest))
          .isEqualTo(row.digest());
      if (proof == null) {
        assertThat(row.last()).isEqualTo(row.row() + head - 1L);
      } else {
        assertThat(differences.subList(head - 1, differences.size()))
            .hasSizeGreaterThan(50)
            .containsOnly(differences.get(head - 1));
      }
    }
    assertThat(verify(new ChompRows(), rows).checked()).isEqualTo(26);
  }

  @Test
  void aRowIsOpenUntilItsStateRepeats() {
    assertThat(search(game("wythoff", "h0", false), 0, 30, 100))
        .extracting(RowVerdict::status)
        .startsWith("proved")
        .endsWith("open");
  }
}
