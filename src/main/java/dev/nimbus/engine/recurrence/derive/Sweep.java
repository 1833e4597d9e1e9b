package dev.nimbus.engine.recurrence.derive;

import dev.nimbus.core.polyhedra.Linear;
import dev.nimbus.core.polyhedra.Polyhedron;
import dev.nimbus.core.space.Box;
import dev.nimbus.core.space.Space;
import dev.nimbus.core.space.Tuples;
import dev.nimbus.engine.linear.Differences;
import dev.nimbus.engine.linear.LinearGame;
import dev.nimbus.engine.linear.LinearMove;
import dev.nimbus.engine.linear.Piece;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.collections4.ListUtils;

/**
 * What the compiler makes of a game's moves within the bounds of one table. A position's value
 * follows from the sets of some recurrences, and from the options that are left to list.
 *
 * @param sorted the heaps that it keeps in ascending order
 * @param hull has every position of the table. It and all below are in the order's coordinates.
 * @param sets the indexes of the recurrences that hold a position's own options
 * @param looped the indexes of the moves that are listed as they were written, with every check
 * @param reach for each coordinate: how far back along it a value or a set may be read, or {@link
 *     #UNCUT}
 * @param options how many the linear moves give a position, on average
 */
public record Sweep(
    LinearGame game,
    Space space,
    int[] sorted,
    SweepOrder order,
    Polyhedron hull,
    List<Recurrence> recurrences,
    List<Integer> sets,
    List<Listing> listed,
    List<Integer> looped,
    long[] reach,
    double options)
    implements Serializable {
  /** Of a coordinate that a move or a step may go against. No tile may end within its range. */
  private static final long UNCUT = -1;

  /** The JIT leaves a method alone that names more. */
  private static final int MOST_SETS = 128;

  private static final int MOST_LISTINGS = 400;

  /** Nothing, if no order of the positions is found or the numbers are too large. */
  public static Optional<Sweep> of(LinearGame game, Space space, int[] sorted) {
    try {
      return derive(game, space, sorted)
          .filter(
              sweep ->
                  sweep.recurrences.size() <= MOST_SETS
                      && sweep.listings().count() <= MOST_LISTINGS)
          .filter(sweep -> sweep.order.box().largest() < Integer.MAX_VALUE);
    } catch (ArithmeticException tooLarge) {
      return Optional.empty();
    }
  }

  private static Optional<Sweep> derive(LinearGame game, Space space, int[] sorted) {
    Box table = space.box();
    Polyhedron bounds = game.hull().and(Polyhedron.of(table)).and(ascending(sorted));
    List<Derivation.Source> exact = new ArrayList<>();
    List<Piece> loose = new ArrayList<>();
    List<Integer> looped = new ArrayList<>();
    for (int index = 0; index < game.linearMoves().size(); index++) {
      LinearMove move = game.linearMoves().get(index);
      List<Piece> pieces = within(move, bounds, sorted);
      if (move.isExact() && pieces.stream().allMatch(each -> staysIn(each, table))) {
        for (Piece piece : pieces) {
          exact.add(new Derivation.Source(piece, index));
        }
      } else if (move.loops().isEmpty()) {
        return Optional.empty();
      } else {
        looped.add(index);
        pieces.forEach(piece -> loose.add(kept(piece, bounds)));
      }
    }
    List<Piece> all = ListUtils.union(exact.stream().map(each -> each.piece()).toList(), loose);
    return SweepOrder.find(all, table)
        .filter(order -> all.size() <= LinearGame.MOST_PIECES)
        .map(order -> new Draft(game, space, sorted, order, bounds, exact, looped, loose).derive());
  }

  /** The constraints of a table that keeps these heaps in order. */
  public static Polyhedron ascending(int[] sorted) {
    return Polyhedron.of(
        IntStream.range(1, sorted.length)
            .mapToObj(i -> Linear.variable(sorted[i]).minus(Linear.variable(sorted[i - 1])))
            .toList());
  }

  private static List<Piece> within(LinearMove move, Polyhedron bounds, int[] sorted) {
    return move.pieces().stream()
        .map(piece -> piece.and(bounds))
        .filter(piece -> !piece.isEmpty())
        .flatMap(piece -> SortedPieces.of(piece, sorted).stream())
        .toList();
  }

  private static boolean staysIn(Piece piece, Box table) {
    return piece.leaving(Polyhedron.of(table)).findAny().isEmpty();
  }

  /** A loop refuses an option that leaves the table, so the order need not allow for one. */
  private static Piece kept(Piece piece, Polyhedron bounds) {
    return piece.parts().stream()
        .map(bounds::substitute)
        .reduce(Polyhedron::and)
        .map(piece::and)
        .orElseThrow();
  }

  /** The moves, still in heaps, once they have an order. */
  private record Draft(
      LinearGame game,
      Space space,
      int[] sorted,
      SweepOrder order,
      Polyhedron bounds,
      List<Derivation.Source> exact,
      List<Integer> looped,
      List<Piece> loose) {
    Sweep derive() {
      Polyhedron hull = bounds.substitute(order.heaps());
      Derivation derivation = new ValueDerivation(order, hull);
      List<Derivation.Source> sources =
          exact.stream()
              .map(each -> new Derivation.Source(order.convert(each.piece()), each.move()))
              .toList();
      Derivation.Sets own = derivation.derive(sources);
      List<Recurrence> all = derivation.recurrences();
      List<Piece> read = new ArrayList<>(loose.stream().map(order::convert).toList());
      listings(all, own.listed()).forEach(listing -> read.add(listing.piece()));
      Differences reads = Differences.of(game.heaps(), read);
      long[] reach = new long[game.heaps()];
      Arrays.setAll(reach, axis -> reach(axis, reads, all));
      double options = sources.stream().mapToDouble(each -> derivation.options(each.piece())).sum();
      return new Sweep(
          game,
          space,
          sorted,
          order,
          hull,
          all,
          own.recurrences(),
          own.listed(),
          looped,
          reach,
          options);
    }

    private long reach(int axis, Differences reads, List<Recurrence> all) {
      LongSummaryStatistics steps =
          all.stream().mapToLong(each -> each.step()[axis]).summaryStatistics();
      // The order itself vouches for its first coordinate.
      return axis != order.axes()[0] && (reads.mayGrow(axis) || steps.getMin() < 0)
          ? UNCUT
          : Math.min(Math.max(reads.reach(axis), steps.getMax()), order.box().side(axis));
    }
  }

  private static Stream<Listing> listings(List<Recurrence> recurrences, List<Listing> listed) {
    return Stream.concat(
        listed.stream(),
        recurrences.stream()
            .flatMap(each -> Stream.concat(each.entering().stream(), each.leaving().stream())));
  }

  /** All that it lists, for sets and for positions. */
  public Stream<Listing> listings() {
    return listings(recurrences, listed);
  }

  /** The refusal of a position at which a move that was not shown to be sound has gone wrong. */
  public RuntimeException brokenAt(long[] point) {
    long[] position = order.heapsAt(point);
    game.requireSound(position, space);
    return new IllegalStateException(
        "an option of " + Tuples.format(position) + " is out of order");
  }

  public Box table() {
    return space.box();
  }

  public int axes() {
    return reach.length;
  }

  public boolean canCut(int axis) {
    return reach[axis] != UNCUT;
  }

  /** How many options a position still lists of a move that is linear, if they are not few. */
  public double manyListed(int move) {
    return listings()
        .filter(each -> each.move() == move && each.options() > 2 * ValueDerivation.FEW)
        .mapToDouble(Listing::options)
        .sum();
  }
}
