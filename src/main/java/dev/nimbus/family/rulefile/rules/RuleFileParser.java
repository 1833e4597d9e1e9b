package dev.nimbus.family.rulefile.rules;

import static java.util.Objects.requireNonNull;

import dev.nimbus.core.Words;
import dev.nimbus.core.arithmetic.Arithmetic;
import dev.nimbus.core.arithmetic.Constants;
import dev.nimbus.core.arithmetic.Expression;
import dev.nimbus.core.arithmetic.Lexer;
import dev.nimbus.core.arithmetic.Lexer.Token;
import dev.nimbus.core.arithmetic.Operator;
import dev.nimbus.core.arithmetic.Place;
import dev.nimbus.family.rulefile.rules.RuleFile.MoveLine;
import dev.nimbus.game.HeapGame;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a rule file. A statement begins a line, and may go on over the next ones. */
final class RuleFileParser {
  private static final Place START = new Place(1, 1);
  private static final List<String> STATEMENTS =
      List.of("parameters", "heaps", "symmetric", "positions", "terminal", "move", "rank");

  /** A heap is a column, and SQL does not mind the case of its name. */
  private static final Set<String> TAKEN_COLUMNS = Set.of("grundy", "misere_grundy", "remoteness");

  private final Lexer tokens;
  private final Arithmetic arithmetic;
  private final Map<String, Optional<Expression>> defaults = new LinkedHashMap<>();
  private final Map<String, Optional<Expression>> heaps = new LinkedHashMap<>();
  private final List<MoveLine> moves = new ArrayList<>();
  private final Set<String> stated = new HashSet<>();
  private @Nullable List<Expression> symmetric;
  private @Nullable Expression positions;
  private @Nullable Expression terminal;
  private @Nullable Expression rank;

  RuleFileParser(String text) {
    tokens = Lexer.ofRules(text);
    arithmetic = Arithmetic.ofRules(tokens);
    while (!tokens.isAtEnd()) {
      statement();
      if (!tokens.isAtEnd() && !tokens.beginsLine()) {
        throw tokens.sees(",")
            ? tokens.peek().place().mistake("join conditions with and, and not with a comma")
            : tokens.missing("an operator");
      }
    }
    if (heaps.isEmpty() || moves.isEmpty()) {
      String example = heaps.isEmpty() ? "'heaps x, y'" : "'move x - k, y for k where k >= 1'";
      throw tokens.peek().place().mistake("the rules need a line such as " + example);
    }
  }

  private void statement() {
    Token keyword = tokens.take();
    if (!STATEMENTS.contains(keyword.text())) {
      throw keyword
          .place()
          .mistake(
              "a line begins with one of %s, and not with %s"
                  .formatted(String.join(", ", STATEMENTS), keyword));
    }
    if (!stated.add(keyword.text())
        && List.of("heaps", "symmetric", "rank").contains(keyword.text())) {
      throw keyword.place().mistake("there may be only one line " + keyword);
    }
    switch (keyword.text()) {
      case "parameters" -> declare(defaults, "=");
      case "heaps" -> declare(heaps, "<=");
      case "symmetric" -> symmetric = tokens.beginsLine() || tokens.isAtEnd() ? List.of() : names();
      case "positions" -> positions = joined(positions, Operator.AND);
      case "terminal" -> terminal = joined(terminal, Operator.OR);
      case "rank" -> rank = arithmetic.readNumber();
      default -> moves.add(move(keyword.place()));
    }
  }

  private Expression joined(@Nullable Expression earlier, Operator joint) {
    tokens.expect("where");
    Expression condition = arithmetic.readCondition();
    return earlier == null ? condition : earlier.with(joint, condition);
  }

  private void declare(Map<String, Optional<Expression>> declared, String sign) {
    do {
      Expression name = name();
      requireNew(name);
      declared.put(name.atom(), Optional.empty());
      if (declared == heaps) {
        requireColumn(name);
      }
      if (tokens.takes(sign)) {
        declared.put(name.atom(), Optional.of(arithmetic.readNumber()));
      }
    } while (tokens.takes(","));
  }

  private void requireColumn(Expression heap) {
    if (TAKEN_COLUMNS.contains(heap.atom().toLowerCase(Locale.ROOT))
        || heaps.keySet().stream().filter(heap.atom()::equalsIgnoreCase).count() > 1) {
      throw heap.place()
          .mistake("a table would have two columns %s; rename this heap".formatted(heap));
    }
    if (heaps.size() > HeapGame.MOST_HEAPS) {
      throw heap.place().mistake("a game has at most " + HeapGame.MOST_HEAPS + " heaps");
    }
  }

  private void requireNew(Expression name) {
    if (defaults.containsKey(name.atom()) || heaps.containsKey(name.atom())) {
      throw name.place().mistake(name + " is declared twice");
    }
  }

  private Expression name() {
    if (!tokens.peek().isName()) {
      throw tokens.missing("a name");
    }
    Token name = tokens.take();
    return Expression.name(name.text(), name.place());
  }

  private List<Expression> names() {
    List<Expression> names = new ArrayList<>();
    do {
      Expression name = name();
      if (names.stream().anyMatch(each -> each.atom().equals(name.atom()))) {
        throw name.place().mistake(name + " is declared twice");
      }
      names.add(name);
    } while (tokens.takes(","));
    return names;
  }

  private MoveLine move(Place place) {
    List<List<Expression>> parts = new ArrayList<>();
    do {
      parts.add(part());
    } while (tokens.takes("plus"));
    List<Expression> choices = tokens.takes("for") ? names() : List.of();
    Expression condition =
        tokens.takes("where") ? arithmetic.readCondition() : Expression.truth(true, place);
    return new MoveLine(place, parts, choices, condition);
  }

  private List<Expression> part() {
    boolean isBracketed = seesTuple() && tokens.takes("(");
    List<Expression> part = new ArrayList<>();
    do {
      part.add(arithmetic.readNumber());
    } while (tokens.takes(","));
    if (isBracketed) {
      tokens.expect(")");
    }
    return part;
  }

  /** As in (x - k, y), and unlike (x - k)/2, y. */
  private boolean seesTuple() {
    int depth = 0;
    for (int ahead = 0; ahead == 0 || depth > 0; ahead++) {
      String text = tokens.peek(ahead).text();
      if (text.isEmpty() || (depth == 1 && text.equals(","))) {
        return !text.isEmpty();
      }
      depth += text.equals("(") ? 1 : text.equals(")") ? -1 : 0;
    }
    return false;
  }

  /** Whether each parameter has a default, in the order of the file. */
  Map<String, Boolean> parameters() {
    Map<String, Boolean> declared = new LinkedHashMap<>();
    defaults.forEach((name, value) -> declared.put(name, value.isPresent()));
    return declared;
  }

  /** {@code given} has at least the parameters that have no default. */
  RuleFile with(Map<String, Long> given) {
    Map<String, Long> parameters = new LinkedHashMap<>();
    Map<String, Expression> values = new HashMap<>();
    defaults.forEach(
        (name, fallback) -> {
          Long value = given.get(name);
          parameters.put(name, value == null ? constant(fallback.orElseThrow(), values) : value);
          values.put(name, Expression.number(requireNonNull(parameters.get(name)), START));
        });
    List<String> names = List.copyOf(heaps.keySet());
    Map<String, Long> bounds = new HashMap<>();
    Expression all =
        positions == null ? Expression.truth(true, START) : declared(positions, values, names);
    for (String heap : names) {
      Expression bound = requireNonNull(heaps.get(heap)).orElse(null);
      if (bound != null) {
        bounds.put(heap, constant(bound, values));
        Expression name = Expression.name(heap, bound.place());
        all = name.with(Operator.AT_MOST, bound.substitute(values)).with(Operator.AND, all);
      }
    }
    return new RuleFile(
        parameters,
        names,
        bounds,
        symmetricHeaps(names),
        all,
        terminal == null ? Expression.truth(false, START) : declared(terminal, values, names),
        moves.stream().map(move -> declared(move, values)).toList(),
        rank == null ? null : declared(rank, values, names));
  }

  private int[] symmetricHeaps(List<String> names) {
    if (symmetric == null || symmetric.isEmpty()) {
      return IntStream.range(0, symmetric == null ? 0 : names.size()).toArray();
    }
    for (Expression heap : symmetric) {
      if (!names.contains(heap.atom())) {
        throw heap.place().mistake(heap + " is not a heap");
      }
    }
    return symmetric.stream().mapToInt(heap -> names.indexOf(heap.atom())).sorted().toArray();
  }

  private long constant(Expression number, Map<String, Expression> values) {
    Expression known = number.substitute(values);
    known
        .names()
        .forEach(
            name -> {
              throw name.place().mistake(name + " is not a parameter that is declared before this");
            });
    Constants.whole(known);
    return Constants.fraction(known)[0];
  }

  private MoveLine declared(MoveLine move, Map<String, Expression> values) {
    move.choices().forEach(this::requireNew);
    List<String> names = new ArrayList<>(heaps.keySet());
    move.choices().forEach(choice -> names.add(choice.atom()));
    move.expressions().forEach(each -> declared(each, values, names));
    for (List<Expression> part : move.parts()) {
      if (part.size() != heaps.size()) {
        throw move.place()
            .mistake(
                "the move leaves %s, but a position has %d: %s"
                    .formatted(
                        Words.count(part.size(), "heap"),
                        heaps.size(),
                        String.join(", ", heaps.keySet())));
      }
    }
    return move.substitute(values);
  }

  private static Expression declared(
      Expression typed, Map<String, Expression> values, List<String> names) {
    Expression known = typed.substitute(values);
    Expression unknown =
        known.names().filter(name -> !names.contains(name.atom())).findFirst().orElse(null);
    if (unknown == null) {
      return known;
    }
    boolean isProduct =
        unknown
            .atom()
            .chars()
            .mapToObj(Character::toString)
            .allMatch(each -> names.contains(each) || values.containsKey(each));
    throw unknown
        .place()
        .mistake(
            unknown
                + " is not declared as a heap, a parameter or, after 'for', a choice"
                + (isProduct ? "; write a product with *" : ""));
  }
}
