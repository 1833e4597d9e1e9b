package dev.nimbus.family.chomp;

import dev.nimbus.engine.BlockFamily;
import dev.nimbus.engine.GameEntry;
import dev.nimbus.engine.model.Guess;
import dev.nimbus.engine.model.Method;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.engine.prefix.PrefixMethod;
import dev.nimbus.engine.recurrence.Compilation;
import dev.nimbus.engine.recurrence.RecurrenceMethod;
import dev.nimbus.engine.sieve.SieveMethod;
import dev.nimbus.family.chomp.rules.Bites;
import dev.nimbus.family.chomp.rules.Chomp;
import dev.nimbus.family.chomp.rules.ChompMoves;
import dev.nimbus.family.chomp.rules.Corners;
import dev.nimbus.family.chomp.space.BarSpace;
import dev.nimbus.game.BarGame;
import dev.nimbus.game.Game;
import dev.nimbus.table.format.TableSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Games in which moves shorten the rows of a bar. */
public final class ChompFamily implements BlockFamily {
  @Override
  public List<GameEntry> entries() {
    return List.of(
        new GameEntry(
            "chomp:RxC",
            "chomp:4x7",
            "eat a square of a bar with all below and right of it, but not the corner",
            Chomp::parse));
  }

  @Override
  public boolean has(Game game) {
    return game instanceof BarGame;
  }

  @Override
  public Problem problem(Game game, TableSpec spec) {
    return new BarProblem((BarGame) game, spec);
  }

  private static final class BarProblem extends Problem {
    /** Recurrences sweep the whole box around the bars, which with more rows is mostly empty. */
    private static final int MOST_SWEPT_ROWS = 4;

    /** A smaller table is solved before a kernel could be derived. */
    private static final long WORTH_DERIVING = 1 << 18;

    private final List<Method> methods;

    BarProblem(BarGame game, TableSpec spec) {
      super(game, BarSpace.of(game), spec);
      methods = new ArrayList<>(List.of(new UnmoveMethod()));
      if (game instanceof Chomp chomp) {
        methods.add(new SieveMethod(new ChompMoves(chomp), space().box()));
        methods.add(new PrefixMethod(new Bites()));
        if (chomp.rows() <= MOST_SWEPT_ROWS) {
          methods.add(
              new RecurrenceMethod(
                  new Compilation(new ChompMoves(chomp), space()),
                  true,
                  space().size() >= WORTH_DERIVING));
        }
      }
    }

    @Override
    public List<Method> methods() {
      return methods;
    }

    /** Any bite of Chomp can be made one corner at a time. */
    @Override
    public Optional<Game> generators() {
      return game() instanceof Chomp ? Optional.of(new Corners()) : Optional.empty();
    }

    @Override
    public Optional<Problem> enclosing() {
      return game() instanceof Chomp chomp
          ? Optional.of(
              new BarProblem(chomp, TableSpec.of(chomp.spec(), List.of(), goal().withValues())))
          : super.enclosing();
    }

    /** The last rows of a bar change from one position to the next, and so take bits to store. */
    @Override
    public Guess guess() {
      BarSpace bar = (BarSpace) space();
      double squares = (double) bar.rows() * bar.width();
      return super.guess().withOptions(squares / 2, squares, 2.0 * bar.rows());
    }
  }
}
