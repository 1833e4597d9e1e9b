package dev.nimbus.engine.recurrence.derive;

import dev.nimbus.core.polyhedra.Directions;
import dev.nimbus.core.polyhedra.Linear;
import dev.nimbus.core.polyhedra.LoopNest;
import dev.nimbus.core.polyhedra.Polyhedron;
import dev.nimbus.engine.linear.Piece;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns pieces into recurrences. A piece with many options takes the {@link Step} whose faces cost
 * the least, and each face is treated in the same way, until few options are left to list.
 */
final class Derivation {
  /** With at most so many options a position, a piece costs less to list than a set does. */
  static final double FEW = 3;

  /** These costs are in options that could be listed for the same. */
  private static final double SET = 4;

  private static final double UNION = 20;

  /** A choice with at most so many values gives a piece for each, which needs no loop. */
  private static final int UNROLLED = 4;

  private final SweepOrder order;
  private final Polyhedron hull;
  private final double positions;
  private final List<Recurrence> recurrences = new ArrayList<>();
  private final Map<Polyhedron, Double> counted = new HashMap<>();

  /** A piece of the move that has this index. */
  record Source(Piece piece, int move) {}

  /** Some options: those that are listed, and the indexes of the recurrences for the others. */
  record Sets(List<Listing> listed, List<Integer> recurrences) {}

  private record Stepped(Source source, Step step) {
    List<Source> faces(List<Piece> faces) {
      return faces.stream().map(face -> new Source(face, source.move)).toList();
    }
  }

  Derivation(SweepOrder order, Polyhedron hull) {
    this.order = order;
    this.hull = hull;
    positions = Math.max(1, LoopNest.of(hull).estimate(order.axes().length));
  }

  /** Each comes after those that it gathers. */
  List<Recurrence> recurrences() {
    return List.copyOf(recurrences);
  }

  /** For a position of the table, on average. */
  double options(Piece piece) {
    return counted.computeIfAbsent(
        piece.points(), points -> LoopNest.of(points).estimate(points.width()) / positions);
  }

  Sets derive(List<Source> sources) {
    List<Source> listed = new ArrayList<>();
    List<Stepped> stepped = new ArrayList<>();
    Deque<Source> waiting = new ArrayDeque<>(sources);
    while (!waiting.isEmpty()) {
      Source source = new Source(waiting.peek().piece.simplified(), waiting.pop().move);
      Step step = options(source.piece) > FEW ? cheapest(source.piece, stepped) : null;
      if (step == null) {
        listed.add(source);
      } else if (order.sign(step.vector()) == 0) {
        // Different choices give the same option, so the faces alone have them all.
        waiting.addAll(new Stepped(source, step).faces(step.entering()));
      } else {
        stepped.add(new Stepped(source, step));
      }
    }
    return new Sets(list(listed), grouped(stepped).stream().map(this::add).toList());
  }

  private @Nullable Step cheapest(Piece piece, List<Stepped> others) {
    Step cheapest = null;
    double least = Double.POSITIVE_INFINITY;
    for (long[] direction : Directions.of(piece.points(), piece.variables(), piece.forms())) {
      if (order.sign(direction) >= 0) {
        Step step = Step.of(piece, direction, hull);
        double faces = options(step.entering()) + options(step.leaving());
        boolean repeats = order.sign(direction) == 0;
        double cost = repeats ? 0 : cost(step, others);
        if (1.5 * (repeats ? options(step.entering()) : faces) < options(piece) && cost < least) {
          cheapest = step;
          least = cost;
        }
      }
    }
    return cheapest;
  }

  private double options(List<Piece> pieces) {
    return pieces.stream().mapToDouble(this::options).sum();
  }

  private double cost(Step step, List<Stepped> others) {
    long[] vector = step.vector();
    boolean isAlongRows = LongStream.of(vector).sum() == 1 && vector[order.rowAxis()] == 1;
    double set = others.stream().anyMatch(other -> other.step.runsWith(step)) ? 0 : SET;
    // Tiles cannot be cut along a heap that the step lowers.
    double cost =
        set * (isAlongRows ? 0.5 : 1) + (LongStream.of(vector).anyMatch(n -> n < 0) ? SET : 0);
    if (step.isWindow()) {
      return cost + SET + 2 * (options(step.entering()) + options(step.leaving()));
    }
    // A large face will have a recurrence of its own, but the smaller it is the better.
    return cost
        + step.entering().stream()
            .mapToDouble(this::options)
            .map(face -> Math.min(face, UNION + Math.log(face + 1)))
            .sum();
  }

  /** Pieces with one step share a set. A window can take in only those that gather nothing. */
  private List<List<Stepped>> grouped(List<Stepped> all) {
    List<List<Stepped>> groups = new ArrayList<>();
    for (Stepped each :
        all.stream().sorted(Comparator.comparing(one -> !one.step.isWindow())).toList()) {
      boolean isListed = each.step.isWindow() || options(each.step.entering()) <= FEW;
      groups.stream()
          .filter(group -> group.get(0).step.runsWith(each.step))
          .filter(group -> isListed || !group.get(0).step.isWindow())
          .findFirst()
          .ifPresentOrElse(
              group -> group.add(each), () -> groups.add(new ArrayList<>(List.of(each))));
    }
    return groups;
  }

  private int add(List<Stepped> group) {
    List<Source> entering = new ArrayList<>();
    List<Source> leaving = new ArrayList<>();
    List<Linear> guard = new ArrayList<>(shadow(group.get(0)));
    for (Stepped each : group) {
      entering.addAll(each.faces(each.step.entering()));
      leaving.addAll(each.faces(each.step.leaving()));
      guard.retainAll(shadow(each));
    }
    Step step = group.get(0).step;
    // A window must lose each point as often as it gained it, so its faces stay as they are.
    Sets inner = step.isWindow() ? new Sets(list(entering), List.of()) : derive(entering);
    recurrences.add(
        new Recurrence(
            step.vector(),
            step.switches().and(Polyhedron.of(guard)).given(hull),
            inner.listed,
            list(leaving),
            inner.recurrences));
    return recurrences.size() - 1;
  }

  private List<Linear> shadow(Stepped stepped) {
    return stepped.source.piece.points().shadow(order.axes().length).constraints();
  }

  private List<Listing> list(List<Source> sources) {
    List<Listing> listings = new ArrayList<>();
    for (Source source : sources) {
      for (Piece piece : unrolled(source.piece.withoutFixedChoices())) {
        listings.add(Listing.of(piece, hull, order.box(), source.move, options(piece)));
      }
    }
    return listings;
  }

  private static List<Piece> unrolled(Piece piece) {
    int choice = piece.heaps();
    if (piece.variables() != choice + 1) {
      return List.of(piece);
    }
    long least = piece.points().least(Linear.variable(choice)).orElseThrow();
    long greatest = piece.points().greatest(Linear.variable(choice)).orElseThrow();
    return greatest - least >= UNROLLED
        ? List.of(piece)
        : LongStream.rangeClosed(least, greatest)
            .mapToObj(value -> piece.substitute(choice, Linear.constant(value)))
            .filter(each -> !each.isEmpty())
            .toList();
  }
}
