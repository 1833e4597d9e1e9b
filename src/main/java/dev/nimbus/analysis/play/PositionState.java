package dev.nimbus.analysis.play;

import static java.util.stream.Collectors.joining;

import dev.nimbus.core.Failure;
import dev.nimbus.engine.play.Escaped;
import dev.nimbus.engine.play.LabelledBoard;
import dev.nimbus.engine.play.PlayState;
import dev.nimbus.engine.play.Square;
import dev.nimbus.engine.read.SolvedPosition;
import dev.nimbus.game.Move;
import dev.nimbus.game.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A position whose options can all be listed, and never split. */
record PositionState(SolvedPosition solved) implements PlayState {
  private static final int MOST_NAMED = 8;

  @Override
  public List<String> picture() {
    List<String> drawn = solved.draw(solved);
    if (drawn.size() < 2) {
      return List.of(solved.position());
    }
    List<String> rows = drawn.subList(1, drawn.size());
    int first = isBoard() ? 0 : 1;
    return LabelledBoard.of(new Square(first, first), rows);
  }

  /** A bar has a picture too, but its position is numbers. */
  private boolean isBoard() {
    return !solved.draw(solved).isEmpty() && !Character.isDigit(solved.position().charAt(0));
  }

  @Override
  public List<String> sides() {
    return solved.sides();
  }

  @Override
  public Optional<Outcome> ending() {
    return solved.options().isEmpty() ? Optional.of(solved.outcome()) : Optional.empty();
  }

  @Override
  public String howToMove() {
    List<List<SolvedPosition>> options = solved.options();
    String example = move(options.get(options.size() - 1)).name();
    return isBoard()
        ? "Type the squares that change, each as row,column, as in " + example
        : example.startsWith("bite")
            ? "Type a bite as (row,column), as in "
                + example
                + "; or, with no brackets, the new lengths of the rows"
            : "Type the new position, as in " + example;
  }

  @Override
  public Move read(String typed) {
    List<List<SolvedPosition>> options = solved.options();
    for (List<SolvedPosition> option : options) {
      if (option.isEmpty() ? Escaped.isMeant(typed) : !isBoard() && isNamed(option.get(0), typed)) {
        return move(option);
      }
    }
    List<SolvedPosition> positions = options.stream().flatMap(List::stream).toList();
    Optional<List<Square>> squares = isBoard() ? Square.parse(typed) : Optional.empty();
    if (squares.isPresent()) {
      return changing(squares.get(), positions);
    }
    if (typed.matches("(?i)(bite|\\().*") && !solved.draw(solved).isEmpty()) {
      throw Failure.refused("there is no such bite");
    }
    String position = solved.canonical(typed);
    return positions.stream()
        .filter(option -> option.position().equals(position))
        .findFirst()
        .map(this::moveTo)
        .orElseThrow(() -> Failure.refused("no move leads to " + position));
  }

  private boolean isNamed(SolvedPosition option, String typed) {
    String caption = caption(option);
    String bite = typed.startsWith("(") ? "bite" + typed : typed;
    return !caption.isEmpty()
        && caption.replaceAll("[() ]", "").equalsIgnoreCase(bite.replaceAll("[() ]", ""));
  }

  /** The move that changes exactly these squares, or else the only one that changes them all. */
  private Move changing(List<Square> squares, List<SolvedPosition> options) {
    List<SolvedPosition> fitting =
        options.stream().filter(option -> changes(option).containsAll(squares)).toList();
    List<SolvedPosition> exact =
        fitting.stream().filter(option -> squares.containsAll(changes(option))).toList();
    List<SolvedPosition> meant = exact.isEmpty() ? fitting : exact;
    List<String> names = meant.stream().map(this::name).distinct().toList();
    if (names.size() != 1) {
      throw Failure.refused(
          names.isEmpty()
              ? "no move changes " + Square.format(squares)
              : "that could be "
                  + names.stream().limit(MOST_NAMED).collect(joining(", or "))
                  + (names.size() > MOST_NAMED ? ", or others" : ""));
    }
    return moveTo(meant.get(0));
  }

  /** A square that a piece leaves comes first. */
  private List<Square> changes(SolvedPosition option) {
    List<String> before = solved.draw(solved);
    List<String> after = solved.draw(option);
    List<Square> changed = new ArrayList<>();
    for (int row = 1; row < before.size(); row++) {
      for (int column = 0; column < before.get(row).length(); column++) {
        char was = before.get(row).charAt(column);
        if (was != after.get(row).charAt(column)) {
          changed.add(Character.isUpperCase(was) ? 0 : changed.size(), new Square(row - 1, column));
        }
      }
    }
    return changed;
  }

  @Override
  public Advice advice() {
    List<List<SolvedPosition>> options = solved.options();
    if (options.get(0).isEmpty()) {
      return new Advice(Outcome.WIN, Escaped.from(this));
    }
    Stream<SolvedPosition> positions = options.stream().map(parts -> parts.get(0));
    Optional<SolvedPosition> best =
        switch (solved.outcome()) {
          case WIN -> solved.quickestWin();
          case DRAW -> positions.filter(option -> option.outcome() == Outcome.DRAW).findFirst();
          case LOSS -> solved.slowOption().map(parts -> parts.get(0));
        };
    if (best.isEmpty()) {
      throw Failure.damaged(
          "the table is wrong: no move bears out the value of " + solved.position());
    }
    return new Advice(solved.outcome(), moveTo(best.get()));
  }

  private Move move(List<SolvedPosition> option) {
    return option.isEmpty() ? Escaped.from(this) : moveTo(option.get(0));
  }

  private Move moveTo(SolvedPosition option) {
    return new Move(name(option), new PositionState(option));
  }

  private String name(SolvedPosition option) {
    String name = isBoard() ? Square.format(changes(option)) : caption(option);
    return name.isEmpty() ? option.position() : name;
  }

  private String caption(SolvedPosition option) {
    return solved.draw(option).stream().findFirst().orElse("");
  }
}
