package dev.nimbus.engine.term;

import dev.nimbus.engine.read.SolvedPosition;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** A position of any other game, or of a table. */
public record PositionTerm(String game, SolvedPosition solved) implements Term {
  @Override
  public String text() {
    String position = solved.position();
    boolean plain = position.equals(position.strip()) && position.matches("[^()\"]*");
    return game + "(" + (plain ? position : '"' + position.replace("\"", "\"\"") + '"') + ")";
  }

  @Override
  public Ordinal value() {
    return Ordinal.of(solved.value());
  }

  @Override
  public boolean hasOutcomeOnly() {
    return solved.hasOutcomeOnly();
  }

  @Override
  public boolean options(Ordinal wanted, Predicate<List<Term>> more) {
    return wanted
        .finite()
        .filter(number -> number.bitLength() < Long.SIZE)
        .map(number -> solved.options(number.longValue(), parts -> more.test(terms(parts))))
        .orElse(true);
  }

  @Override
  public boolean allOptions(Predicate<List<Term>> more) {
    return solved.options().stream().map(this::terms).allMatch(more);
  }

  @Override
  public Optional<List<Term>> slowOption() {
    return solved.slowOption().map(this::terms);
  }

  private List<Term> terms(List<SolvedPosition> parts) {
    return parts.stream().<Term>map(part -> new PositionTerm(game, part)).toList();
  }
}
