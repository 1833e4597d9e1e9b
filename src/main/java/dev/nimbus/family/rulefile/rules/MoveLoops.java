package dev.nimbus.family.rulefile.rules;

import dev.nimbus.core.arithmetic.Expression;
import dev.nimbus.core.arithmetic.ExpressionSource;
import dev.nimbus.core.arithmetic.Operator;
import dev.nimbus.core.polyhedra.Linear;
import dev.nimbus.core.polyhedra.LoopNest;
import dev.nimbus.core.polyhedra.Polyhedron;
import dev.nimbus.engine.linear.JavaSource;
import dev.nimbus.engine.linear.OptionLoop;
import dev.nimbus.family.rulefile.rules.RuleFile.MoveLine;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the loops that list a move's options. Its pieces give only their bounds: at each choice
 * the conditions and the heaps are worked out as the rules state them.
 */
final class MoveLoops {
  private final RuleFile file;
  private final MoveLine line;
  private final List<String> names;

  private MoveLoops(MovePieces move) {
    file = move.file();
    line = move.line();
    names = file.variables(line);
  }

  static List<OptionLoop> of(MovePieces move) {
    MoveLoops loops = new MoveLoops(move);
    List<Polyhedron> ranges = new ArrayList<>();
    for (MovePieces.Option option : move.options()) {
      Polyhedron range = option.where().points().shadow(loops.names.size());
      if (ranges.stream().noneMatch(range::implies)) {
        ranges.removeIf(known -> known.implies(range));
        ranges.add(range);
      }
    }
    return ranges.stream().map(loops::over).toList();
  }

  private String variable(int index) {
    return (index < file.heaps().size() ? "h" : "k") + index;
  }

  static Map<String, String> variables(List<String> names, IntFunction<String> variable) {
    return IntStream.range(0, names.size())
        .boxed()
        .collect(Collectors.toMap(names::get, variable::apply));
  }

  private OptionLoop over(Polyhedron range) {
    int heaps = file.heaps().size();
    LoopNest nest = LoopNest.of(range, heaps, names.size(), Polyhedron.of(Linear.variables(heaps)));
    for (LoopNest.Loop loop : nest.loops()) {
      Expression choice = line.choices().get(loop.variable() - heaps);
      if (loop.upper().length == 0) {
        throw choice
            .place()
            .mistake(
                "the choice %s has no bound, so the options would be endless; give it one after 'where'"
                    .formatted(choice));
      }
    }
    JavaSource head = new JavaSource();
    String closing = head.open(nest, this::variable, this::exactly);
    ExpressionSource body = new ExpressionSource(variables(names, this::variable));
    // A move with no choice needs a loop too, in order to leave it.
    body.statement(line.choices().isEmpty() ? "for (int once = 0; once < 1; once++) {" : "{");
    for (Expression condition : MovePieces.guard(file, line).terms(Operator.AND).toList()) {
      if (condition.operator() == Operator.EQUAL && !Cases.isLinear(condition)) {
        require(condition.left().with(Operator.AT_MOST, condition.right()), range, body);
        require(condition.right().with(Operator.AT_MOST, condition.left()), range, body);
      } else {
        require(condition, range, body);
      }
    }
    List<List<String>> parts = parts(range, body);
    return new OptionLoop(head + body.take(), parts, "}" + closing);
  }

  private String exactly(Linear form) {
    String sum = form.constant() == 0 ? null : form.constant() + "L";
    for (int index = 0; index < form.width(); index++) {
      long coefficient = form.coefficient(index);
      if (coefficient != 0) {
        String term =
            Math.abs(coefficient) == 1
                ? (coefficient < 0 ? "-" : "") + variable(index)
                : ExpressionSource.call(
                    "multiply", line.place(), coefficient + "L", variable(index));
        sum = sum == null ? term : ExpressionSource.call("add", line.place(), sum, term);
      }
    }
    return "(" + (sum == null ? "0L" : sum) + ")";
  }

  private void require(Expression condition, Polyhedron range, ExpressionSource body) {
    boolean isInequality =
        condition.operator() == Operator.LESS || condition.operator() == Operator.AT_MOST;
    Expression room =
        isInequality ? condition.right().with(Operator.SUBTRACT, condition.left()) : null;
    body.statement("if (!" + body.condition(condition) + ") " + leave(room, range));
  }

  /** Once a number that never rises has fallen short, no later value of the last choice will do. */
  private String leave(@Nullable Expression number, Polyhedron range) {
    boolean ends =
        number != null && !line.choices().isEmpty() && new Trend(names, range).neverRises(number);
    return ends ? "break;" : "continue;";
  }

  private List<List<String>> parts(Polyhedron range, ExpressionSource body) {
    List<List<ExpressionSource.Fraction>> fractions = new ArrayList<>();
    for (List<Expression> part : line.parts()) {
      fractions.add(new ArrayList<>());
      for (Expression heap : part) {
        ExpressionSource.Fraction value = body.number(heap);
        body.statement("if (" + value.above() + " < 0) " + leave(heap, range));
        fractions.get(fractions.size() - 1).add(value);
      }
    }
    List<List<String>> parts = new ArrayList<>();
    for (int index = 0; index < fractions.size(); index++) {
      List<String> heaps = new ArrayList<>();
      for (Expression heap : line.parts().get(index)) {
        heaps.add(body.whole(fractions.get(index).get(heaps.size()), heap.place()));
      }
      requirePosition(heaps, body);
      parts.add(heaps);
    }
    return parts;
  }

  private void requirePosition(List<String> heaps, ExpressionSource body) {
    body.rename(variables(file.heaps(), heaps::get));
    String holds = body.condition(file.positions());
    String option = "\"the move to \" + " + String.join(" + \",\" + ", heaps);
    body.statement(
        "if (!%s) throw %s;"
            .formatted(
                holds,
                ExpressionSource.call(
                    "mistake", line.place(), option + " + \" leads to no position\"")));
  }
}
