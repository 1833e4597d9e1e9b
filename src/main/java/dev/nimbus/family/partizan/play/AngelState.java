package dev.nimbus.family.partizan.play;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Words;
import dev.nimbus.engine.play.Escaped;
import dev.nimbus.engine.play.LabelledBoard;
import dev.nimbus.engine.play.PlayState;
import dev.nimbus.engine.play.Square;
import dev.nimbus.family.partizan.rules.AngelRules;
import dev.nimbus.game.Move;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * A position of the Angel game.
 *
 * @param eaten in the order in which they were
 */
record AngelState(
    PlayingArea field, Strategy strategy, Square angel, Set<Square> eaten, boolean devilMoves)
    implements PlayState {
  private static final int VIEW = 7;
  private static final int WIDEST_WHOLE = 40;
  private static final List<String> COMPASS = List.of("nw", "n", "ne", "w", "e", "sw", "s", "se");

  /** Plays either side. */
  interface Strategy {
    Advice advice(AngelState state);
  }

  @Override
  public List<String> picture() {
    AngelRules region = field.region();
    int view =
        region != null && Math.max(region.rows(), region.columns()) <= WIDEST_WHOLE
            ? WIDEST_WHOLE
            : VIEW;
    Square corner = angel.plus(new Square(-view, -view));
    corner =
        region == null
            ? corner
            : new Square(Math.max(0, corner.row()), Math.max(0, corner.column()));
    List<String> rows = new ArrayList<>();
    for (int row = corner.row();
        row <= angel.row() + view && field.has(new Square(row, angel.column()));
        row++) {
      StringBuilder cells = new StringBuilder();
      for (Square at = new Square(row, corner.column());
          at.column() <= angel.column() + view && field.has(at);
          at = at.plus(Square.EAST)) {
        cells.append(at.equals(angel) ? 'A' : eaten.contains(at) ? 'x' : '.');
      }
      rows.add(cells.toString());
    }
    return LabelledBoard.of(corner, rows);
  }

  @Override
  public List<String> sides() {
    int mover = devilMoves ? AngelRules.DEVIL : AngelRules.ANGEL;
    return List.of(AngelRules.SIDES.get(mover), AngelRules.SIDES.get(1 - mover));
  }

  /** The free squares to which the angel could fly from one. */
  List<Square> flights(Square from) {
    return field.reach(from).filter(to -> !eaten.contains(to)).toList();
  }

  boolean isEdible(Square square) {
    return field.has(square) && !square.equals(angel) && !eaten.contains(square);
  }

  /** How many squares the devil must eat. */
  int bites() {
    return field.region() == null
        ? 1
        : (int) field.squares().filter(this::isEdible).limit(field.bites()).count();
  }

  @Override
  public Optional<Prospect> ending() {
    return devilMoves || field.isExit(angel) || !flights(angel).isEmpty()
        ? Optional.empty()
        : Optional.of(Prospect.LOSS);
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
        + (field.region() == null ? "" : "; or, at the edge, escape");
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
    if (!field.isExit(angel)) {
      throw Failure.refused("the angel cannot leave the board from " + angel);
    }
    return Escaped.from(this);
  }

  /** Refuses an illegal flight. */
  Move flying(Square to) {
    if (!field.has(to)
        && field.isExit(angel)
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
    return new Move(to.toString(), new AngelState(field, strategy, to, eaten, true));
  }

  /** Refuses an illegal bite. */
  Move eating(List<Square> squares) {
    Set<Square> after = new LinkedHashSet<>(eaten);
    for (Square square : squares) {
      if (!isEdible(square) || square.distance(angel) > PlayingArea.FURTHEST_BITE) {
        throw Failure.refused(
            square
                + " is "
                + (square.equals(angel)
                    ? "the angel's square"
                    : eaten.contains(square)
                        ? "eaten already"
                        : field.has(square)
                            ? "more than %,d squares from the angel"
                                .formatted(PlayingArea.FURTHEST_BITE)
                            : "off the board"));
      }
      after.add(square);
    }
    return new Move(
        squares.isEmpty() ? "pass" : Square.format(squares),
        new AngelState(field, strategy, angel, after, false));
  }

  /** Where an angel would rather be: near the edge, and then with room to move. */
  Comparator<Square> byPromise() {
    return Comparator.comparingInt(field::depth)
        .thenComparingInt(square -> -flights(square).size());
  }

  @Override
  public Advice advice() {
    return strategy.advice(this);
  }
}
