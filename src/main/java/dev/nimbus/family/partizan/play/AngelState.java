package dev.nimbus.family.partizan.play;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Words;
import dev.nimbus.engine.play.Escaped;
import dev.nimbus.engine.play.LabelledBoard;
import dev.nimbus.engine.play.PlayState;
import dev.nimbus.engine.play.Square;
import dev.nimbus.family.partizan.rules.AngelRules;
import dev.nimbus.game.Move;
import dev.nimbus.game.Outcome;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A position of the Angel game.
 *
 * @param eaten in the order in which they were
 */
record AngelState(
    PlayingArea area, Strategy strategy, Square angel, Set<Square> eaten, boolean devilMoves)
    implements PlayState {
  /** On the infinite board, how far from the angel a square may be eaten. */
  static final int FURTHEST_BITE = 1000;

  private static final int VIEW = 7;
  private static final int WIDEST_WHOLE = 40;
  private static final List<String> COMPASS = List.of("nw", "n", "ne", "w", "e", "sw", "s", "se");

  /** Plays either side. */
  interface Strategy {
    Advice advice(AngelState state);
  }

  @Override
  public List<String> picture() {
    AngelRules region = area.region();
    boolean whole = region != null && Math.max(region.rows(), region.columns()) <= WIDEST_WHOLE;
    int view = whole ? WIDEST_WHOLE : VIEW;
    int edge = region == null ? Integer.MIN_VALUE : 0;
    int top = Math.max(edge, angel.row() - view);
    int left = Math.max(edge, angel.column() - view);
    List<String> rows = new ArrayList<>();
    for (int row = top; row <= angel.row() + view && area.has(new Square(row, left)); row++) {
      StringBuilder cells = new StringBuilder();
      for (Square at = new Square(row, left);
          at.column() <= angel.column() + view && area.has(at);
          at = at.plus(Square.EAST)) {
        cells.append(at.equals(angel) ? 'A' : eaten.contains(at) ? 'x' : '.');
      }
      rows.add(cells.toString());
    }
    return LabelledBoard.of(new Square(top, left), rows);
  }

  @Override
  public List<String> sides() {
    int mover = devilMoves ? AngelRules.DEVIL : AngelRules.ANGEL;
    return List.of(AngelRules.SIDES.get(mover), AngelRules.SIDES.get(1 - mover));
  }

  /** The free squares to which the angel could fly from one. */
  List<Square> flights(Square from) {
    return area.reach(from).filter(to -> !eaten.contains(to)).toList();
  }

  boolean isEdible(Square square) {
    return area.has(square) && !square.equals(angel) && !eaten.contains(square);
  }

  /** How many squares the devil must eat. */
  int bites() {
    return area.region() == null
        ? 1
        : (int) area.squares().filter(this::isEdible).limit(area.bites()).count();
  }

  @Override
  public Optional<Outcome> ending() {
    return devilMoves || area.isExit(angel) || !flights(angel).isEmpty()
        ? Optional.empty()
        : Optional.of(Outcome.LOSS);
  }

  @Override
  public String howToMove() {
    if (devilMoves) {
      return bites() == 0
          ? "Nothing is left to eat: type pass"
          : "Type " + Words.count(bites(), "square") + " to eat, as row,column";
    }
    return "Type the square to fly to, as row,column; or one of "
        + String.join(" ", COMPASS)
        + (area.region() == null ? "" : "; or, at the edge, escape");
  }

  @Override
  public Move read(String typed) {
    if (!devilMoves && Escaped.isMeant(typed)) {
      return escape();
    }
    int direction = devilMoves ? -1 : COMPASS.indexOf(typed.toLowerCase(Locale.ROOT));
    List<Square> squares =
        direction >= 0
            ? List.of(angel.around(1).toList().get(direction))
            : typed.equalsIgnoreCase("pass")
                ? List.of()
                : Square.parse(typed)
                    .orElseThrow(() -> Failure.refused("'" + typed + "' is no square"));
    int wanted = devilMoves ? bites() : 1;
    if (squares.size() != wanted || Set.copyOf(squares).size() != wanted) {
      throw Failure.refused("the move takes exactly " + Words.count(wanted, "square"));
    }
    return devilMoves ? eating(squares) : flying(squares.get(0));
  }

  private Move escape() {
    if (!area.isExit(angel)) {
      throw Failure.refused("the angel cannot leave the board from " + angel);
    }
    return Escaped.from(this);
  }

  /** Refuses an illegal flight. */
  Move flying(Square to) {
    if (!area.has(to)
        && area.isExit(angel)
        && to.distance(angel) == 1
        && (to.row() == angel.row() || to.column() == angel.column())) {
      return escape();
    }
    if (!flights(angel).contains(to)) {
      throw Failure.refused(
          eaten.contains(to)
              ? to + " is eaten"
              : "the angel cannot fly from " + angel + " to " + to);
    }
    return new Move(to.toString(), new AngelState(area, strategy, to, eaten, true));
  }

  /** Refuses an illegal bite. */
  Move eating(List<Square> squares) {
    Set<Square> after = new LinkedHashSet<>(eaten);
    for (Square square : squares) {
      if (!area.has(square)) {
        throw Failure.refused(square + " is off the board");
      }
      if (!isEdible(square)) {
        throw Failure.refused(
            square + (square.equals(angel) ? " is the angel's square" : " is eaten already"));
      }
      if (square.distance(angel) > FURTHEST_BITE) {
        throw Failure.refused(
            "%s is more than %,d squares from the angel".formatted(square, FURTHEST_BITE));
      }
      after.add(square);
    }
    String name = squares.isEmpty() ? "pass" : Square.format(squares);
    return new Move(name, new AngelState(area, strategy, angel, after, false));
  }

  /** Those of some squares that can be eaten, first those that hem the angel in the most. */
  Stream<Square> bitesAmong(Stream<Square> squares) {
    return squares
        .filter(this::isEdible)
        .sorted(Comparator.comparingInt(angel::distance).thenComparing(byPromise()));
  }

  /** Where an angel would rather be: near the edge, and then with room to move. */
  Comparator<Square> byPromise() {
    return Comparator.comparingInt(area::depth).thenComparingInt(square -> -flights(square).size());
  }

  @Override
  public Advice advice() {
    return strategy.advice(this);
  }
}
