package dev.nimbus.api.command;

import dev.nimbus.analysis.parameters.ParameterGrid;
import dev.nimbus.analysis.parameters.Template;
import dev.nimbus.analysis.play.MatchSetup;
import dev.nimbus.analysis.search.PositionSolver;
import dev.nimbus.analysis.sum.Calculator;
import dev.nimbus.analysis.sum.Sum;
import dev.nimbus.core.Setting;
import dev.nimbus.engine.play.Match;
import dev.nimbus.engine.search.ProofWriter;
import dev.nimbus.engine.search.SearchGame;
import dev.nimbus.engine.search.SearchSettings;
import dev.nimbus.proof.nimber.check.NimberCertificate;
import dev.nimbus.table.certificate.CertificateWriter;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Works out positions with no table.
 *
 * @param trust whether rules that are stored in a table may run
 * @param time how long to seek a period, to search or to solve an Angel region; null for the usual
 *     limits
 * @param out the folder in which searches keep what they know
 */
public record Eval(boolean misere, boolean trust, @Nullable Duration time, @Nullable String out) {
  private static final int MOST_MEMBERS = 100_000;
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  /** A sum, and its first winning moves or, if it is a draw, those that keep it so. */
  public record Result(
      Sum sum, List<String> winningMoves, List<String> drawingMoves, boolean areAllMoves) {}

  /** The same, and the path of its certificate. */
  public record Proved(Result result, String certificate) {}

  public Eval {
    if (time != null) {
      Setting.SECONDS.atLeast(1, time.toSeconds());
    }
  }

  private Duration patience() {
    return Objects.requireNonNullElse(time, PATIENCE);
  }

  private SearchSettings searches(Session session) {
    return new SearchSettings(session.cluster(), time, out == null ? null : session.folder(out));
  }

  private Calculator calculator(Session session) {
    return new Calculator(session.catalogue(), misere, trust, patience(), searches(session));
  }

  public Result evaluate(Session session, String expression, int mostMoves) {
    return evaluate(calculator(session), expression, mostMoves);
  }

  /**
   * Searches one position, and writes the proof. {@code outputs} gives the guard of files for a
   * game's spec.
   */
  public Proved prove(
      Session session,
      String expression,
      int mostMoves,
      String certificate,
      Function<String, Outputs> outputs) {
    Setting.MOVES.atLeast(0, mostMoves);
    Calculator.Typed term = Calculator.single(expression);
    Calculator calculator = calculator(session);
    PositionSolver solver = calculator.solver(term.spec());
    Outputs guard = outputs.apply(term.spec());
    SearchGame game = solver.nimberSearch(term.position()).game();
    CertificateWriter writer =
        guard.certificate(
            certificate,
            NimberCertificate.heading(
                game.spec(), misere, game.claimed(game.parse(term.position()))));
    String path = writer.write(ProofWriter.body(solver.search(term.position())));
    return new Proved(evaluate(calculator, expression, mostMoves), path);
  }

  /**
   * Hands on the result for each member of a series in turn. {@code ranges} are as in {@code
   * n=0..99}.
   */
  public void evaluateEach(
      Session session,
      String expression,
      List<String> ranges,
      int mostMoves,
      BiConsumer<Map<String, Long>, Result> receiver) {
    ParameterGrid grid = ParameterGrid.parse(ranges, MOST_MEMBERS);
    Template template = new Template(expression).using(grid);
    Calculator calculator = calculator(session);
    for (Map<String, Long> member : grid.members()) {
      receiver.accept(
          member,
          ParameterGrid.at(member, () -> evaluate(calculator, template.at(member), mostMoves)));
    }
  }

  private static Result evaluate(Calculator calculator, String expression, int mostMoves) {
    Setting.MOVES.atLeast(0, mostMoves);
    Sum sum = calculator.evaluate(expression);
    Sum.Moves moves = sum.winningMoves(mostMoves);
    Sum.Moves draws = sum.drawingMoves(mostMoves);
    return new Result(
        sum,
        moves.sums().stream().map(Sum::text).toList(),
        draws.sums().stream().map(Sum::text).toList(),
        moves.complete() && draws.complete());
  }

  /** Begins a match against perfect play, in which a person takes the given side. */
  public Match play(
      Session session, String game, @Nullable String position, @Nullable String side) {
    return new MatchSetup(game, position, side, misere, trust, patience(), searches(session))
        .begin(session.catalogue());
  }
}
