package dev.nimbus.trap;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimbus.certificate.Certificate;
import dev.nimbus.certificate.CertificateReader;
import dev.nimbus.duel.Pursuit;
import dev.nimbus.rules.Catalogue;
import dev.nimbus.space.Space;
import dev.nimbus.table.Part;
import dev.nimbus.table.Table;
import dev.nimbus.testing.Problems;
import dev.nimbus.testing.Tables;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TrapTest {
  private static final Budget BUDGET = new Budget(1 << 22, Duration.ofHours(1));

  @TempDir Path directory;

  private static Pursuit region(String size) {
    return (Pursuit) Catalogue.game("angel:" + size);
  }

  private static Escapes complete(Pursuit game, Memory.Kind kind, int nodes) {
    Escapes escapes =
        new Escapes(
            game,
            kind.on(game),
            null,
            new Budget.Meter(nodes, System.nanoTime() + Duration.ofHours(1).toNanos()));
    while (!escapes.isComplete()) {
      escapes.advance();
    }
    return escapes;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1x2",
        "3x3",
        "3x5",
        "4x4",
        "4x4,bites=2",
        "4x4,bites=3",
        "5x3,bites=4",
        "3x4,bites=11",
        "4x4,piece=duke",
        "3x5,bites=2,piece=duke",
        "4x4,bites=3,piece=duke",
        "3x3,power=2"
      })
  void rowsAndDiagramsAgreeOnEveryPosition(String size) throws IOException {
    Pursuit game = region(size);
    Table table = Tables.write(Problems.plan(game.spec() + " --winner devil", 0), directory);
    Set<List<Long>> traps =
        Tables.rows(table, Part.VALUES).stream()
            .map(row -> row.subList(0, 3))
            .collect(Collectors.toSet());
    Escapes exact = complete(game, Memory.Kind.EXACT, 1 << 20);
    Escapes forgetful = complete(game, Memory.Kind.WINDOWS, 1 << 20);
    for (long[] position : Problems.positions(table.problem().space())) {
      Situation situation = situation(position);
      boolean trapped = traps.contains(Problems.boxed(position));
      if (exact.escapes(situation) == trapped || (!forgetful.escapes(situation) && !trapped)) {
        Assertions.fail(situation.format(game));
      }
    }
  }

  /** Power 2 needs 25 squares for a square that is no exit, and there the rule is plain. */
  @Test
  void anAngelOfPowerTwoIsTrappedOnlyWhenAllElseIsEaten() {
    Escapes escapes = complete(region("5x5,power=2,bites=2"), Memory.Kind.EXACT, 1 << 20);
    Random random = new Random(1);
    for (int round = 0; round < 200; round++) {
      BitSet eaten = new BitSet();
      IntStream.range(0, 25)
          .filter(square -> square != 12 && random.nextInt(12) > 0)
          .forEach(eaten::set);
      assertThat(escapes.escapes(new Situation(12, eaten, Pursuit.ANGEL)))
          .isEqualTo(eaten.cardinality() < 24);
      assertThat(escapes.escapes(new Situation(12, eaten, Pursuit.DEVIL)))
          .isEqualTo(eaten.cardinality() < 22);
    }
  }

  @Test
  void collectingGarbageChangesNoAnswer() {
    Pursuit game = region("5x5");
    Escapes roomy = complete(game, Memory.Kind.EXACT, 1 << 22);
    Escapes tight = complete(game, Memory.Kind.EXACT, roomy.nodes() * 3 / 4);
    Space space = Problems.parse(game.spec()).space();
    SplittableRandom random = new SplittableRandom(4);
    for (int round = 0; round < 20_000; round++) {
      long[] position = space.halved(space.sample(random));
      Situation situation = situation(position);
      assertThat(tight.escapes(situation)).isEqualTo(roomy.escapes(situation));
    }
  }

  /**
   * The duke is in Berlekamp, Conway and Guy, "Winning Ways"; a separate program found them all.
   */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      7x7,piece=duke  | angel | angel
      6x8,piece=duke  | angel | angel
      5x12,piece=duke | angel | angel
      8x8,piece=duke  | angel | devil
      7x8,piece=duke  | angel | devil
      6x9,piece=duke  | angel | devil
      7x9,piece=duke  | devil | devil
      9x9,piece=duke  | devil | devil
      4x4,bites=4     | angel | angel
      5x5,bites=4     | angel | devil
      5x5,bites=3     | angel | angel
      6x6,bites=3     | angel | devil
      7x7,bites=2     | angel | angel
      9x9,bites=2     | devil | devil
      6x6             | angel | angel
      37x37           | devil | devil
      7x7,power=2     | angel | angel
      """)
  void fromTheCentre(String size, String angelFirst, String devilFirst) throws IOException {
    Pursuit game = region(size);
    Trap trap = Trap.decide(game, Trap.openings(game), BUDGET, Trap.Listener.DEAF);
    assertThat(trap.fields())
        .containsEntry("angel_first", angelFirst)
        .containsEntry("devil_first", devilFirst);
    assertThat(trap.strategy().isPresent()).isEqualTo(devilFirst.equals("devil"));
    if (devilFirst.equals("devil")) {
      StringWriter text = new StringWriter();
      trap.strategy().orElseThrow().write(text);
      Certificate certificate =
          CertificateReader.read(new BufferedReader(new StringReader(text.toString()))::readLine);
      certificate.check();
      assertThat(certificate.devilFirst()).isEqualTo(angelFirst.equals("angel"));
    }
  }

  @Test
  void singlePositionsAreDecidedAsInTheWholeRegion() {
    Pursuit game = region("4x5");
    Escapes whole = complete(game, Memory.Kind.EXACT, 1 << 20);
    Space space = Problems.parse(game.spec()).space();
    SplittableRandom random = new SplittableRandom(5);
    for (int round = 0; round < 400; round++) {
      long[] position = space.halved(space.sample(random));
      Situation situation = situation(position);
      assertThat(
              Trap.decide(game, List.of(situation), BUDGET, Trap.Listener.DEAF).verdict(0).winner())
          .isEqualTo(whole.escapes(situation) ? "angel" : "devil");
    }
  }

  @Test
  void aForgetfulDevilsFailureIsNoWinOfTheAngels() {
    Pursuit game = region("20x20");
    Trap trap =
        Trap.decide(
            game,
            Trap.openings(game),
            new Budget(1 << 18, Duration.ofHours(1)),
            Trap.Listener.DEAF);
    assertThat(trap.verdict(0))
        .isEqualTo(trap.verdict(1))
        .isEqualTo(new Trap.Verdict("unproved", "out of nodes"));
    assertThat(
            Trap.decide(
                    game,
                    Trap.openings(game),
                    new Budget(1 << 24, Duration.ZERO),
                    Trap.Listener.DEAF)
                .verdict(0)
                .method())
        .isEqualTo("out of seconds");
  }

  private static Situation situation(long[] position) {
    return new Situation(
        (int) position[0], BitSet.valueOf(new long[] {position[1]}), (int) position[2]);
  }
}
