package dev.nimbus.analysis.play;

import dev.nimbus.analysis.sum.Calculator;
import dev.nimbus.analysis.sum.Sum;
import dev.nimbus.core.Failure;
import dev.nimbus.core.Words;
import dev.nimbus.engine.play.PlayState;
import dev.nimbus.engine.term.Term;
import dev.nimbus.game.Move;
import dev.nimbus.game.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A sum of games. */
record SumState(Calculator calculator, Sum sum) implements PlayState {
  private static final Pattern ONE_TERM = Pattern.compile("([1-9][0-9]{0,5})\\s*:(.*)");
  private static final Pattern EXPRESSION = Pattern.compile("[*{].*|.*\\(.*");

  @Override
  public List<String> picture() {
    List<Term> terms = sum.terms();
    return IntStream.range(0, terms.size())
        .mapToObj(term -> (terms.size() == 1 ? "" : (term + 1) + ": ") + terms.get(term).text())
        .toList();
  }

  @Override
  public Optional<Outcome> ending() {
    return sum.slowOption().isPresent() ? Optional.empty() : Optional.of(prospect());
  }

  private Outcome prospect() {
    return sum.outcome();
  }

  @Override
  public String howToMove() {
    return "Type the new position, as in "
        + move(sum.slowOption().orElseThrow()).name()
        + (sum.terms().size() == 1 ? "" : "; or a game's number, a colon and what is left of it");
  }

  @Override
  public Move read(String typed) {
    Sum wanted = parse(typed);
    List<String> key = key(wanted);
    List<Sum> found = new ArrayList<>();
    boolean complete =
        sum.optionsLike(wanted, option -> !(key(option).equals(key) && found.add(option)));
    if (found.isEmpty()) {
      throw Failure.refused(
          complete
              ? "no move leads to " + wanted.text()
              : "a heap so huge can only be split near one of its ends here");
    }
    return move(found.get(0));
  }

  private Sum parse(String typed) {
    Matcher one = ONE_TERM.matcher(typed);
    if (!one.matches()) {
      return evaluate(sharedGame(), typed);
    }
    int index = Integer.parseInt(one.group(1)) - 1;
    if (index >= sum.terms().size()) {
      throw Failure.refused("the sum has only " + Words.count(sum.terms().size(), "game"));
    }
    return calculator.sum(
        sum.termsWith(
            index, evaluate(sum.terms().get(index).game(), one.group(2).strip()).terms()));
  }

  /** A bare position is one of {@code game}, if there is one. */
  private Sum evaluate(String game, String typed) {
    return calculator.evaluate(
        game.isEmpty() || EXPRESSION.matcher(typed).matches()
            ? typed
            : game + "(" + typed.replaceAll("(?<=[0-9])\\s+(?=[0-9])", ",") + ")");
  }

  private String sharedGame() {
    List<String> games = sum.terms().stream().map(Term::game).distinct().toList();
    return games.size() == 1 ? games.get(0) : "";
  }

  /** Neither the order of terms nor empty heaps tell sums apart. */
  private static List<String> key(Sum sum) {
    return sum.terms().stream()
        .flatMap(term -> term.game().equals("nim") ? Stream.of(term) : term.summands())
        .map(Term::text)
        .filter(text -> !text.endsWith("(0)") && !text.equals("*0"))
        .sorted()
        .toList();
  }

  @Override
  public Advice advice() {
    return new Advice(prospect(), move(sum.bestOption()));
  }

  private Move move(Sum option) {
    return new Move(option.text(), new SumState(calculator, option));
  }
}
