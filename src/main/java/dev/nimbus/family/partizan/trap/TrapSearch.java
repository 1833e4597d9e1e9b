package dev.nimbus.family.partizan.trap;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Progress;
import dev.nimbus.family.partizan.rules.AngelRules;
import dev.nimbus.game.Game;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Decides positions of one region, by ever more demanding devils, while the budget lasts. */
public final class TrapSearch {
  private static final int LONGEST_SIDE = 200;
  private static final String UNPROVED = "unproved";

  /**
   * Who wins a position.
   *
   * @param winner a side, or {@code unproved}
   * @param method the devil that settled it or, if none did, what ran out
   */
  public record Verdict(String winner, String method) {
    public boolean isProved() {
      return !winner.equals(UNPROVED);
    }
  }

  private final AngelRules game;
  private final List<AngelPosition> questions;
  private final @Nullable Verdict[] verdicts;
  private final @Nullable EscapeSets[] proofs;
  private String spent = "";

  private TrapSearch(AngelRules game, List<AngelPosition> questions) {
    this.game = game;
    this.questions = questions;
    verdicts = new Verdict[questions.size()];
    proofs = new EscapeSets[questions.size()];
  }

  /** Refuses any other game, and a region past the limits. */
  public static AngelRules region(Game game) {
    if (!(game instanceof AngelRules region)) {
      throw Failure.refused(
          "trap is for the Angel game, as in angel:9x9,piece=duke, and not for " + game.spec());
    }
    if (Math.max(region.rows(), region.columns()) > LONGEST_SIDE) {
      throw Failure.refused(
          "%s is too large: trap takes sides of up to %d".formatted(game.spec(), LONGEST_SIDE));
    }
    return region;
  }

  /** From the centre: with the angel to move, and with the devil. */
  public static List<AngelPosition> openings(AngelRules game) {
    return List.of(
        AngelPosition.opening(game, AngelRules.ANGEL),
        AngelPosition.opening(game, AngelRules.DEVIL));
  }

  public static TrapSearch decide(
      AngelRules game, List<AngelPosition> questions, Budget budget, Progress progress) {
    TrapSearch trap = new TrapSearch(game, questions);
    long start = System.nanoTime();
    for (TrackedSquares.Kind kind : TrackedSquares.Kind.values()) {
      // The forgetful must leave something for the exact search.
      int share =
          switch (kind) {
            case WINDOWS -> 2;
            case BORDER -> 4;
            case EXACT -> 1;
          };
      long deadline = (share == 1 ? start : System.nanoTime()) + budget.time().toNanos() / share;
      if (trap.open().findAny().isPresent()) {
        progress.start("squares (" + kind.label() + ")", 0, 0, 0);
        trap.attempt(
            kind, new Budget.Meter(Math.max(4, budget.nodes() / share), deadline), progress);
      }
    }
    return trap;
  }

  /** Knows who wins every position of a region. */
  public interface Outlook {
    boolean escapes(int square, BitSet eaten, int bitesToCome);
  }

  /** Nothing, if the budget runs out. */
  public static Optional<Outlook> outlook(AngelRules game, Budget budget) {
    EscapeSets escapes =
        new EscapeSets(
            game,
            TrackedSquares.Kind.EXACT.on(game),
            null,
            new Budget.Meter(budget.nodes(), System.nanoTime() + budget.time().toNanos()));
    try {
      while (!escapes.isComplete()) {
        escapes.advance();
      }
      return Optional.of(escapes::escapes);
    } catch (Budget.Spent e) {
      return Optional.empty();
    }
  }

  private IntStream open() {
    return IntStream.range(0, verdicts.length).filter(question -> verdicts[question] == null);
  }

  private void attempt(TrackedSquares.Kind kind, Budget.Meter meter, Progress progress) {
    EscapeSets escapes =
        new EscapeSets(
            game,
            kind.on(game),
            kind == TrackedSquares.Kind.EXACT ? AngelPosition.arena(game, questions) : null,
            meter);
    try {
      while (!escapes.isComplete() && !open().mapToObj(questions::get).allMatch(escapes::escapes)) {
        escapes.advance();
        progress.advance(1);
      }
    } catch (Budget.Spent e) {
      spent = String.valueOf(e.getMessage());
    }
    for (int question : open().toArray()) {
      boolean escaped = escapes.escapes(questions.get(question));
      if (escaped ? kind == TrackedSquares.Kind.EXACT : escapes.isComplete()) {
        verdicts[question] =
            new Verdict(
                game.sides().get(escaped ? AngelRules.ANGEL : AngelRules.DEVIL), kind.label());
        proofs[question] = escaped ? null : escapes;
      }
    }
  }

  public Verdict verdict(int question) {
    return Objects.requireNonNullElse(verdicts[question], new Verdict(UNPROVED, "out of " + spent));
  }

  /** The devil's strategy for the first question that he wins, if he wins any. */
  public Optional<DevilStrategy> strategy() {
    for (int question = 0; question < proofs.length; question++) {
      EscapeSets proof = proofs[question];
      if (proof != null) {
        return Optional.of(new DevilStrategy(game, proof, questions.get(question)));
      }
    }
    return Optional.empty();
  }
}
