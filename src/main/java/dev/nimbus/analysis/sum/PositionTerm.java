package dev.nimbus.analysis.sum;

import dev.nimbus.engine.read.SolvedPosition;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** A position of any other game, or of a table. */
record PositionTerm(String game, SolvedPosition solved) implements Term {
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
  public boolean options(Ordinal wanted, Predicate<List<Term>> more) {
    return solved.options().stream()
        .filter(parts -> Ordinal.of(valueOf(parts)).equals(wanted))
        .allMatch(parts -> more.test(terms(parts)));
  }

  @Override
  public Optional<List<Term>> slowOption() {
    return solved.options().stream()
        .max(Comparator.comparingLong(PositionTerm::valueOf))
        .map(this::terms);
  }

  private static long valueOf(List<SolvedPosition> parts) {
    return parts.stream().mapToLong(SolvedPosition::value).reduce(0, (a, b) -> a ^ b);
  }

  private List<Term> terms(List<SolvedPosition> parts) {
    return parts.stream().<Term>map(part -> new PositionTerm(game, part)).toList();
  }
}
