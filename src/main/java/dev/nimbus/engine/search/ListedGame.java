package dev.nimbus.engine.search;

import static java.util.Objects.requireNonNull;

import dev.nimbus.core.Failure;
import dev.nimbus.core.space.MoveCheck;
import dev.nimbus.core.space.OptionList;
import dev.nimbus.core.space.Space;
import dev.nimbus.core.space.Tuples;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.engine.model.Provenance;
import dev.nimbus.game.ComponentGame;
import dev.nimbus.game.Options;
import dev.nimbus.table.format.StoredRules;
import java.util.List;
import org.apache.commons.lang3.SerializationUtils;
import org.jspecify.annotations.Nullable;

/**
 * Any game, searched by its list of options. Its components are the parts of a split, and those
 * that its rules define.
 */
public record ListedGame(Problem problem, Provenance provenance) implements SearchGame {
  private static final int MOST_WORDS = 1 << 22;
  private static final int LARGEST_SIZE = 1 << 24;

  @Override
  public String spec() {
    return problem.game().spec();
  }

  @Override
  public boolean misere() {
    return problem.misere();
  }

  @Override
  public @Nullable StoredRules stored() {
    return provenance.stored();
  }

  @Override
  public @Nullable String fingerprint() {
    return provenance.fingerprint();
  }

  @Override
  public long[] parse(String text) {
    long[] position =
        Tuples.parse(text)
            .filter(numbers -> numbers.length == width() && problem.space().contains(numbers))
            .orElse(null);
    return position == null ? problem.space().parse(text) : position;
  }

  @Override
  public String format(long[] position) {
    return problem.space().format(position);
  }

  @Override
  public List<String> draw(long[] from, long[] to) {
    return problem.space().draw(from, to);
  }

  @Override
  public List<List<long[]>> options(long[] position) {
    return OptionList.of(provenance.asComponents(problem.game()), position, MOST_WORDS, part -> {})
        .orElseThrow(
            () -> Failure.refused("position " + format(position) + " has too many moves to list"))
        .stream()
        .map(option -> OptionList.parts(option, width()))
        .toList();
  }

  @Override
  public int width() {
    return problem.space().columns().size();
  }

  @Override
  public String claimed(long[] position) {
    return Tuples.format(position);
  }

  @Override
  public Expander expander() {
    ListedGame own = SerializationUtils.clone(this);
    return new Listing(own.provenance.asComponents(own.problem.game()), problem.space(), width());
  }

  private static final class Listing implements Expander, Options {
    private final ComponentGame game;
    private final MoveCheck check;
    private final long[] position;
    private final long[] part;
    private final long[] key;
    private final Options components = this::component;
    private @Nullable OptionStack out;
    private boolean isMove;

    Listing(ComponentGame game, Space space, int width) {
      this.game = game;
      check = new MoveCheck(game, space);
      position = new long[width];
      part = new long[width];
      key = new long[width];
    }

    @Override
    public void split(long[] whole, OptionStack stack) {
      out = stack;
      isMove = false;
      check.start(whole);
      add(whole);
    }

    @Override
    public boolean expand(long[] keys, int at, OptionStack stack) {
      out = stack;
      System.arraycopy(keys, at, position, 0, position.length);
      isMove = true;
      check.start(position);
      game.options(position, this);
      return true;
    }

    @Override
    public void addPart(long... option) {
      System.arraycopy(option, 0, part, 0, part.length);
      game.components(part, components);
    }

    @Override
    public void add(long... option) {
      addPart(option);
      requireNonNull(out).endOption();
    }

    private void component(long... component) {
      System.arraycopy(component, 0, key, 0, key.length);
      game.canonicalize(key);
      check.requireWithin(key, key);
      long lower = isMove ? check.lowerRank(key) : game.rank(key);
      requireNonNull(out).part(key, (int) Math.max(0, Math.min(lower, LARGEST_SIZE)));
    }
  }
}
