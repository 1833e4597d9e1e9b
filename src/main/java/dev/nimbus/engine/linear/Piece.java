package dev.nimbus.engine.linear;

import dev.nimbus.core.polyhedra.Linear;
import dev.nimbus.core.polyhedra.Polyhedron;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.collections4.ListUtils;

/**
 * Part of a move. Each whole point of a polyhedron is a position with one of its options. Taking k
 * from the first of two heaps has the points (x, y, k) with 1 <= k <= x, and the option (x - k, y).
 *
 * @param heaps the first so many variables are the position; the others are choices
 * @param parts the heaps of the option, or of each part of a sum
 */
public record Piece(int heaps, Polyhedron points, List<List<Linear>> parts)
    implements Serializable {
  public int variables() {
    int widest = forms().stream().mapToInt(Linear::width).max().orElse(0);
    return Math.max(heaps, Math.max(points.width(), widest));
  }

  /** The heaps of all its parts. */
  public List<Linear> forms() {
    return parts.stream().flatMap(List::stream).toList();
  }

  public Piece with(Polyhedron other) {
    return new Piece(heaps, other, parts);
  }

  public Piece and(Polyhedron more) {
    return with(points.and(more));
  }

  public boolean isEmpty() {
    return points.isEmpty();
  }

  /** With these forms in place of its first variables. */
  public Piece substitute(List<Linear> forms) {
    return with(points.substitute(forms))
        .mapParts(part -> part.stream().map(heap -> heap.substitute(forms)).toList());
  }

  public Piece mapParts(UnaryOperator<List<Linear>> change) {
    return new Piece(heaps, points, parts.stream().map(change).toList());
  }

  /** With one variable replaced by a form of the others. */
  public Piece substitute(int variable, Linear form) {
    List<Linear> forms = new ArrayList<>(Linear.variables(variable));
    forms.add(form);
    return substitute(forms);
  }

  /** What the move takes from each heap, to leave this part. */
  public List<Linear> taken(List<Linear> part) {
    return IntStream.range(0, heaps)
        .mapToObj(heap -> Linear.variable(heap).minus(part.get(heap)))
        .toList();
  }

  /** Its points at one position, with the heaps of their option in place of the position's. */
  public Polyhedron optionsOf(long[] position) {
    Piece there = substitute(LongStream.of(position).mapToObj(Linear::constant).toList());
    Polyhedron options = there.points;
    for (int heap = 0; heap < heaps; heap++) {
      options = options.andZero(there.parts.get(0).get(heap).minus(Linear.variable(heap)));
    }
    return options;
  }

  /** The same options, with no choice that does not matter and no constraint that is implied. */
  public Piece simplified() {
    Piece piece = withoutFixedChoices();
    for (int choice = piece.variables() - 1; choice >= heaps; choice--) {
      piece = piece.isIdle(choice) ? piece.with(piece.points.without(choice)) : piece;
    }
    return piece.with(piece.points.given(Polyhedron.ALL)).renumbered();
  }

  private boolean isIdle(int choice) {
    return forms().stream().allMatch(heap -> heap.coefficient(choice) == 0)
        && points.hasWholeShadow(choice);
  }

  /** The same options, each as often as before, with no choice that the others fix. */
  public Piece withoutFixedChoices() {
    Piece piece = this;
    for (int choice = variables() - 1; choice >= heaps; choice--) {
      Linear equation = piece.equationFor(choice).orElse(null);
      piece =
          equation == null ? piece : piece.substitute(choice, equation.without(choice).times(-1));
    }
    return piece.renumbered();
  }

  /** A lower bound that the other constraints do not let the choice leave. */
  private Optional<Linear> equationFor(int choice) {
    return points.constraints().stream()
        .filter(each -> each.coefficient(choice) == 1 && points.implies(each.times(-1)))
        .findFirst();
  }

  /** Choices are numbered as they first appear, so that equal pieces mostly look alike. */
  private Piece renumbered() {
    List<Linear> numbers = new ArrayList<>(Linear.variables(variables()));
    BitSet done = new BitSet();
    for (Linear form : ListUtils.union(forms(), points.constraints())) {
      for (int choice = heaps; choice < form.width(); choice++) {
        if (form.coefficient(choice) != 0 && !done.get(choice)) {
          numbers.set(choice, Linear.variable(heaps + done.cardinality()));
          done.set(choice);
        }
      }
    }
    return substitute(numbers);
  }

  /**
   * The points from which a step back along the vector leaves the piece, cut up by the first
   * constraint that it breaks. Some may be empty.
   */
  public List<Piece> facesBehind(long[] vector) {
    List<Piece> faces = new ArrayList<>();
    Polyhedron inner = points;
    for (Linear constraint : points.constraints()) {
      Linear before = constraint.plus(-constraint.along(vector));
      if (constraint.along(vector) > 0) {
        faces.add(with(inner.and(before.opposite())));
        inner = inner.and(before);
      }
    }
    return faces;
  }

  /** The points at which a part breaks one of these constraints on its heaps. */
  public Stream<Polyhedron> leaving(Polyhedron allowed) {
    return parts.stream()
        .flatMap(part -> allowed.constraints().stream().map(each -> each.substitute(part)))
        .map(constraint -> points.and(constraint.opposite()))
        .filter(outside -> !outside.isEmpty());
  }
}
