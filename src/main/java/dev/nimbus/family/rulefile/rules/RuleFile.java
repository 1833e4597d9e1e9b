package dev.nimbus.family.rulefile.rules;

import dev.nimbus.core.arithmetic.Expression;
import dev.nimbus.core.arithmetic.Place;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a rule file says, with numbers in place of its parameters.
 *
 * @param parameters in the order in which the file declares them
 * @param bounds of the heaps that the file bounds, by their names
 * @param symmetric the heaps that a move may take in any order
 * @param positions all that a position must meet, its bounds too
 */
record RuleFile(
    Map<String, Long> parameters,
    List<String> heaps,
    Map<String, Long> bounds,
    int[] symmetric,
    Expression positions,
    Expression terminal,
    List<MoveLine> moves,
    @Nullable Expression rank)
    implements Serializable {

  /**
   * One line {@code move}.
   *
   * @param parts the heaps of the option, or of each part of a sum
   * @param choices their names
   */
  record MoveLine(
      Place place, List<List<Expression>> parts, List<Expression> choices, Expression condition)
      implements Serializable {
    MoveLine substitute(Map<String, Expression> values) {
      return new MoveLine(
          place,
          parts.stream()
              .map(part -> part.stream().map(heap -> heap.substitute(values)).toList())
              .toList(),
          choices,
          condition.substitute(values));
    }

    Stream<Expression> expressions() {
      return Stream.concat(parts.stream().flatMap(List::stream), Stream.of(condition));
    }

    /** It is the same for lines that say the same in the same words. */
    String key() {
      return parts + " " + condition;
    }
  }

  boolean splits() {
    return moves.stream().anyMatch(move -> move.parts.size() > 1);
  }

  /** The heaps and then the choices of a move. */
  List<String> variables(MoveLine move) {
    return Stream.concat(heaps.stream(), move.choices.stream().map(Expression::atom)).toList();
  }

  /** What is said of a position, said of the option that has these heaps. */
  Expression at(Expression ofPosition, List<Expression> part) {
    Map<String, Expression> values = new HashMap<>();
    IntStream.range(0, heaps.size()).forEach(heap -> values.put(heaps.get(heap), part.get(heap)));
    return ofPosition.substitute(values);
  }

  /** Exchanges the names of symmetric heap {@code index} and the one before it. */
  Map<String, Expression> swap(int index) {
    String one = heaps.get(symmetric[index - 1]);
    String other = heaps.get(symmetric[index]);
    Place place = positions.place();
    return Map.of(one, Expression.name(other, place), other, Expression.name(one, place));
  }

  /** The move that is made with those two heaps in each other's places. */
  MoveLine swapped(MoveLine move, int index) {
    MoveLine renamed = move.substitute(swap(index));
    List<List<Expression>> parts = new ArrayList<>();
    for (List<Expression> part : renamed.parts) {
      List<Expression> heapsOfPart = new ArrayList<>(part);
      Collections.swap(heapsOfPart, symmetric[index - 1], symmetric[index]);
      parts.add(heapsOfPart);
    }
    return new MoveLine(move.place, parts, move.choices, renamed.condition);
  }
}
