package dev.nimbus.plugin;

import dev.nimbus.error.Failure;
import dev.nimbus.game.BarGame;
import dev.nimbus.game.BoardGame;
import dev.nimbus.game.Game;
import dev.nimbus.game.HeapGame;
import dev.nimbus.game.Move;
import dev.nimbus.game.MultisetGame;
import dev.nimbus.game.Options;
import dev.nimbus.game.Placement;
import dev.nimbus.game.Unmoves;
import dev.nimbus.heap.Heaps;
import dev.nimbus.heap.Moves;
import dev.nimbus.space.Space;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A user's game behind a {@link Guard}; or only its outline, where its code may not run. It has one
 * truth: a solver sees its patterns only if they are its rules, and never sees its un-moves.
 */
public abstract class UserGame implements Game {
  private static final int MOST_PATTERNS = 4096;

  private final String spec;
  private final Origin origin;
  private final @Nullable Code code;
  private transient @Nullable Guard guard;
  private boolean showsClaims;

  private UserGame(String spec, Origin origin, @Nullable Code code) {
    this.spec = spec;
    this.origin = origin;
    this.code = code;
  }

  static UserGame of(String spec, String sha256, @Nullable String source, Code code) {
    UserGame game =
        of(
            spec,
            new Origin(sha256, source, Guard.call(spec, () -> Outline.of(code.instantiate()))),
            code);
    if (!game.defines("options") && !game.defines("moves") && !game.defines("placements")) {
      throw Failure.brokenRules(spec, "the game must define options(), moves() or placements()");
    }
    if (game instanceof HeapGame heaps
        && heaps.symmetric()
        && !game.isMultiset()
        && !Moves.areSymmetric(heaps.moves())) {
      throw Failure.brokenRules(
          spec,
          "it says that it is symmetric, but swapping two heaps in one of its moves gives no move of the list");
    }
    return game;
  }

  static UserGame of(String spec, Origin origin, @Nullable Code code) {
    return switch (origin.outline().kind()) {
      case HEAPS -> new OnHeaps(spec, origin, code);
      case BOARD -> new OnBoard(spec, origin, code);
      case BAR -> new OnBar(spec, origin, code);
    };
  }

  /** The user's game that this one is, or is several heaps of. */
  public static Optional<UserGame> within(Game game) {
    Game single = game instanceof Heaps heaps ? heaps.game() : game;
    return single instanceof UserGame user ? Optional.of(user) : Optional.empty();
  }

  /** The same game, with all that it says beside its rules: to be checked, and never solved. */
  public UserGame withClaims() {
    UserGame game = of(spec, origin, code);
    game.showsClaims = true;
    return game;
  }

  /** Whether its {@code symmetric()} is a claim about its options, and not a part of its rules. */
  public boolean onlyClaimsSymmetry() {
    return origin.outline().symmetric()
        && origin.outline().heaps() > 1
        && defines("options")
        && !isMultiset();
  }

  /** Why a declaration of the game will make it no quicker, if one will not. */
  public Optional<String> unusedClaim() {
    if (!patternsAreRules() && (defines("moves") || defines("placements"))) {
      return Optional.of(
          "%s is solved from options(), its rule; a game that gives only %s() gets a much faster kernel"
              .formatted(spec, defines("moves") ? "moves" : "placements"));
    }
    return Optional.of(
            spec + " is solved without its unmoves(), which cost more to check than they save")
        .filter(unused -> defines("unmoves"));
  }

  private boolean patternsAreRules() {
    return !defines("options") && !isMultiset();
  }

  private boolean isMultiset() {
    return guard().ask(MultisetGame.class::isInstance);
  }

  private boolean defines(String method) {
    return guard().defines(method);
  }

  public Origin origin() {
    return origin;
  }

  /** Why its moves cannot be listed, if they cannot. */
  public Optional<String> obstacle() {
    if (code != null) {
      return Optional.empty();
    }
    return Optional.of(
        origin.source() == null
            ? "the jar that defined %s for this table is not on the class path, or has changed; add it with NIMBUS_CLASSPATH"
                .formatted(spec)
            : "the rules of %s are code that is stored in the table, which runs only with --trust-rules; read it first, under \"source\" in manifest.json"
                .formatted(spec));
  }

  Guard guard() {
    if (code == null) {
      throw Failure.refused(obstacle().orElseThrow());
    }
    if (guard == null) {
      long[] bounds = {origin.outline().smallestHeap()};
      guard =
          new Guard(
              spec,
              Guard.call(spec, code::instantiate),
              origin.outline(),
              position -> Space.of(this, bounds, false).format(position));
    }
    return guard;
  }

  /** The patterns that the game declares, each of which must pass a test. */
  <T> List<T> patterns(Function<Game, List<T>> declared, Predicate<T> fits, String requirement) {
    List<T> patterns =
        code == null || !(showsClaims || patternsAreRules())
            ? List.of()
            : guard()
                .ask(
                    game ->
                        List.copyOf(
                            Objects.requireNonNull(
                                declared.apply(game), "its list of patterns is null")));
    if (patterns.size() > MOST_PATTERNS || !patterns.stream().allMatch(fits)) {
      throw Failure.brokenRules(
          spec,
          patterns.size() > MOST_PATTERNS
              ? "it declares more than %,d patterns".formatted(MOST_PATTERNS)
              : requirement);
    }
    return patterns;
  }

  @Override
  public String spec() {
    return spec;
  }

  @Override
  public void options(long[] position, Options out) {
    guard().options(position, out);
  }

  @Override
  public boolean splits() {
    return origin.outline().splits();
  }

  @Override
  public long rank(long[] position) {
    return guard().rank(position);
  }

  @Override
  public Optional<Unmoves> unmoves() {
    return code == null || !showsClaims
        ? Optional.empty()
        : guard().ask(game -> game.unmoves().map(guard()::guarding));
  }

  private static final class OnHeaps extends UserGame implements HeapGame {
    OnHeaps(String spec, Origin origin, @Nullable Code code) {
      super(spec, origin, code);
    }

    @Override
    public int heaps() {
      return origin().outline().heaps();
    }

    @Override
    public long smallestHeap() {
      return origin().outline().smallestHeap();
    }

    @Override
    public boolean mayGrow(int heap) {
      return origin().outline().growing().contains(heap);
    }

    @Override
    public boolean symmetric() {
      return origin().outline().symmetric();
    }

    @Override
    public List<Move> moves() {
      return patterns(
          game -> ((HeapGame) game).moves(),
          move -> move.amounts().length == heaps(),
          "each move needs an amount for every heap");
    }
  }

  abstract static class OnGrid extends UserGame {
    OnGrid(String spec, Origin origin, @Nullable Code code) {
      super(spec, origin, code);
    }

    public int rows() {
      return origin().outline().rows();
    }

    public int columns() {
      return origin().outline().columns();
    }
  }

  private static final class OnBar extends OnGrid implements BarGame {
    OnBar(String spec, Origin origin, @Nullable Code code) {
      super(spec, origin, code);
    }
  }

  private static final class OnBoard extends OnGrid implements BoardGame {
    OnBoard(String spec, Origin origin, @Nullable Code code) {
      super(spec, origin, code);
    }

    @Override
    public boolean hasPiece() {
      return origin().outline().piece();
    }

    @Override
    public List<Placement> placements() {
      int squares = rows() * columns();
      return patterns(
          game -> ((BoardGame) game).placements(),
          move ->
              (move.needs() | move.takes()) >>> squares == 0
                  && Math.max(move.from(), move.to()) < squares
                  && (move.from() >= 0) == hasPiece(),
          "each placement must stay on the board, and move the piece exactly if there is one");
    }
  }
}
