package dev.nimbus.analysis.sum;

import dev.nimbus.core.Failure;
import dev.nimbus.engine.term.Ordinal;
import dev.nimbus.engine.term.Term;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A game that is given as the set of its options. Nothing here recurses, as sets nest deeply. */
final class SetTerm implements Term {
  private final List<Sum> members;
  private final Ordinal value;
  private final boolean hasOutcomeOnly;

  SetTerm(List<Sum> members, boolean misere) {
    this.members = members;
    if (members.stream().anyMatch(LoopySum.class::isInstance)) {
      throw Failure.refused("a game with cycles can be a term of a sum, but no member of a set");
    }
    Set<Ordinal> values =
        members.stream().flatMap(member -> member.value().stream()).collect(Collectors.toSet());
    hasOutcomeOnly =
        values.contains(Ordinal.ZERO)
            && members.stream().anyMatch(member -> member.value().isEmpty());
    long mex = 0;
    while (values.contains(Ordinal.of(mex))) {
      mex++;
    }
    value = Ordinal.of(misere && members.isEmpty() ? 1 : mex);
  }

  @Override
  public Ordinal value() {
    return value;
  }

  @Override
  public boolean hasOutcomeOnly() {
    return hasOutcomeOnly;
  }

  @Override
  public boolean allOptions(Predicate<List<Term>> more) {
    return members.stream().map(Sum::terms).allMatch(more);
  }

  @Override
  public boolean options(Ordinal wanted, Predicate<List<Term>> more) {
    return members.stream()
        .filter(member -> member.value().equals(Optional.of(wanted)))
        .allMatch(member -> more.test(member.terms()));
  }

  @Override
  public Optional<List<Term>> slowOption() {
    return members.stream()
        .max(Comparator.comparing(member -> member.value().orElse(Ordinal.ONE)))
        .map(Sum::terms);
  }

  @Override
  public String text() {
    StringBuilder text = new StringBuilder();
    Deque<Object> pending = new ArrayDeque<>(List.of(this));
    while (!pending.isEmpty()) {
      Object next = pending.pop();
      if (next instanceof SetTerm set) {
        text.append('{');
        pending.push("}");
        push(set.members, ",", pending);
      } else if (next instanceof Sum sum) {
        push(sum.terms(), " + ", pending);
      } else {
        text.append(next instanceof Term term ? term.text() : next);
      }
    }
    return text.toString();
  }

  private static void push(List<?> items, String between, Deque<Object> pending) {
    for (int item = items.size() - 1; item >= 0; item--) {
      pending.push(items.get(item));
      if (item > 0) {
        pending.push(between);
      }
    }
  }
}
