package dev.nimbus.engine.recurrence.derive;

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
import org.jspecify.annotations.Nullable;

/**
 * Turns pieces into recurrences. A piece takes a {@link Step}, and each of its faces is treated in
 * the same way, until what is left can be listed. A subclass chooses the steps.
 */
abstract class Derivation {
  final SweepOrder order;
  final Polyhedron hull;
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

  /**
   * Null if the piece is to be listed. {@code others} are the steps with which it may share a set.
   */
  abstract @Nullable Step stepFor(Piece piece, List<Step> others);

  /** Whether these faces need no recurrence of their own. */
  abstract boolean areFew(List<Piece> faces);

  /** The pieces in which one is listed. */
  List<Piece> unrolled(Piece piece) {
    return List.of(piece);
  }

  Sets derive(List<Source> sources) {
    List<Source> listed = new ArrayList<>();
    List<Stepped> stepped = new ArrayList<>();
    Deque<Source> waiting = new ArrayDeque<>(sources);
    while (!waiting.isEmpty()) {
      Source source = new Source(waiting.peek().piece.simplified(), waiting.pop().move);
      Step step = stepFor(source.piece, stepped.stream().map(Stepped::step).toList());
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

  /** Pieces with one step share a set. A window can take in only those that gather nothing. */
  private List<List<Stepped>> grouped(List<Stepped> all) {
    List<List<Stepped>> groups = new ArrayList<>();
    for (Stepped each :
        all.stream().sorted(Comparator.comparing(one -> !one.step.isWindow())).toList()) {
      boolean isListed = each.step.isWindow() || areFew(each.step.entering());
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
}
