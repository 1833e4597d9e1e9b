package dev.nimbus.analysis.sum;

import dev.nimbus.engine.read.LoopyValue;
import dev.nimbus.engine.read.SolvedPosition;
import dev.nimbus.engine.term.Ordinal;
import dev.nimbus.engine.term.PositionTerm;
import dev.nimbus.engine.term.Term;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A position of a game with cycles. */
record LoopyTerm(PositionTerm position, LoopyValue loopy) implements Term {
  static LoopyTerm of(String game, SolvedPosition solved) {
    return new LoopyTerm(new PositionTerm(game, solved), solved.loopyValue().orElseThrow());
  }

  @Override
  public String game() {
    return position.game();
  }

  @Override
  public String text() {
    return position.text();
  }

  /** An infinite value counts as 0 here, and its sum sees to it. */
  @Override
  public Ordinal value() {
    return Ordinal.of(Math.max(0, loopy.grundy()));
  }

  @Override
  public String nimber() {
    return loopy.toString();
  }

  private Stream<LoopyTerm> options() {
    return position.solved().options().stream().map(parts -> of(game(), parts.get(0)));
  }

  @Override
  public boolean options(Ordinal wanted, Predicate<List<Term>> more) {
    return options()
        .filter(option -> option.loopy.isFinite() && option.value().equals(wanted))
        .allMatch(option -> more.test(List.of(option)));
  }

  @Override
  public boolean allOptions(Predicate<List<Term>> more) {
    return options().allMatch(option -> more.test(List.of(option)));
  }

  @Override
  public Optional<List<Term>> slowOption() {
    return options().max(Comparator.comparing(Term::value)).map(List::of);
  }
}
