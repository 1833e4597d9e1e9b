package dev.nimbus.analysis.sum;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Specs;
import dev.nimbus.core.Words;
import dev.nimbus.engine.term.Ordinal;
import dev.nimbus.engine.term.Term;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Reads an expression. It keeps its own stack, as sets may nest deeper than calls can. */
record ExpressionParser(
    ExpressionCursor cursor, ExpressionParser.Resolver resolver, boolean misere) {
  private static final int DEEPEST = 10_000;
  private static final String OMEGA = "wW\u03c9";

  /** Makes the terms of a spec and the text in its brackets. */
  interface Resolver {
    List<Term> terms(String spec, String position);
  }

  /** A set that is being read: its members so far, and the terms of the next. */
  private record Open(List<Sum> members, List<Term> terms) {
    Open() {
      this(new ArrayList<>(), new ArrayList<>());
    }
  }

  static Sum parse(String text, Resolver resolver, boolean misere) {
    return new ExpressionParser(new ExpressionCursor(text), resolver, misere).sum();
  }

  private Sum sum() {
    Deque<Open> outer = new ArrayDeque<>();
    Open open = new Open();
    do {
      boolean empty = false;
      while (!empty && cursor.sees("{")) {
        if (outer.size() == DEEPEST) {
          throw cursor.refused(cursor.place(), "sets may nest at most %,d deep".formatted(DEEPEST));
        }
        cursor.takes("{");
        outer.push(open);
        open = new Open();
        empty = cursor.sees("}");
      }
      open.terms.addAll(empty ? List.of() : term());
      while (!outer.isEmpty() && cursor.takes("}")) {
        endMember(open);
        Term set = new SetTerm(open.members, misere);
        open = outer.pop();
        open.terms.add(set);
      }
    } while (cursor.takes("+") || (!outer.isEmpty() && cursor.takes(",") && endMember(open)));
    if (!outer.isEmpty() || !cursor.atEnd()) {
      throw cursor.expected(outer.isEmpty() ? "+ or the end" : "+, a comma or }");
    }
    return Sum.of(open.terms, misere);
  }

  private boolean endMember(Open open) {
    boolean any =
        !open.terms.isEmpty() && open.members.add(Sum.of(List.copyOf(open.terms), misere));
    open.terms.clear();
    return any;
  }

  private List<Term> term() {
    int start = cursor.place();
    if (cursor.takes("*")) {
      return List.of(NimTerm.nimber(nimber()));
    }
    if (cursor.takes("0") && (cursor.atEnd() || cursor.sees("+,}"))) {
      return List.of(NimTerm.nimber(Ordinal.ZERO));
    }
    cursor.moveTo(start);
    if (cursor.atEnd() || cursor.sees("()},+")) {
      throw cursor.expected("a game, such as nim(3,5), *4 or {*0,*1}");
    }
    String spec = cursor.until("(");
    if (!cursor.takes("(")) {
      throw cursor.refused(
          start,
          "a game needs its position in brackets, as in wythoff(3,5); a Nim heap is written *3");
    }
    if (isNim(spec)) {
      return List.of(nim(spec, start));
    }
    String position = cursor.until("()");
    close("a )");
    return at(start, () -> resolver.terms(spec, position));
  }

  private Term nim(String spec, int start) {
    List<Ordinal> heaps = new ArrayList<>();
    do {
      heaps.add(ordinal(true));
    } while (cursor.takes(","));
    close("a comma or )");
    if (!Specs.tidy(spec).matches("nim(:0*" + heaps.size() + ")?")) {
      throw cursor.refused(
          start,
          "%s is not played on %s; write nim(...)"
              .formatted(spec, Words.count(heaps.size(), "heap")));
    }
    return new NimTerm("nim", heaps);
  }

  static boolean isNim(String spec) {
    return Specs.tidy(spec).matches("nim(:.*)?");
  }

  private void close(String expected) {
    if (!cursor.takes(")")) {
      throw cursor.expected(expected);
    }
  }

  /** Adds the column to a refusal. */
  private <T> T at(int place, Supplier<T> step) {
    try {
      return step.get();
    } catch (Failure e) {
      throw e.kind() == Failure.Kind.REFUSED ? cursor.refused(place, e.getMessage()).because(e) : e;
    }
  }

  /** What follows a star, which alone is *1. */
  private Ordinal nimber() {
    if (cursor.takes("(")) {
      Ordinal heap = ordinal(true);
      close("+ or )");
      return heap;
    }
    return cursor.atEnd() || cursor.sees("+,}") ? Ordinal.ONE : ordinal(false);
  }

  private Ordinal ordinal(boolean bracketed) {
    NavigableMap<Long, BigInteger> terms = new TreeMap<>();
    do {
      int start = cursor.place();
      boolean infinite = cursor.takes(OMEGA);
      if (!infinite && !cursor.seesDigit()) {
        throw cursor.expected("a whole number, or w");
      }
      long power = !infinite ? 0 : cursor.takes("^") ? exponent() : 1;
      if (!terms.isEmpty() && power >= terms.firstKey()) {
        throw cursor.refused(start, "the powers of w must descend, as in w^2*3+w+4");
      }
      terms.put(power, !infinite || cursor.takes("*") ? cursor.number() : BigInteger.ONE);
    } while (bracketed && cursor.takes("+"));
    return new Ordinal(terms);
  }

  private long exponent() {
    int start = cursor.place();
    BigInteger power = cursor.sees(OMEGA + "(") ? null : cursor.number();
    if (power == null || power.bitLength() >= Long.SIZE) {
      throw cursor.refused(start, "a heap must be below w^w, with exponents of up to 18 digits");
    }
    return power.longValue();
  }
}
