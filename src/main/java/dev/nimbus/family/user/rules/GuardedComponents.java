package dev.nimbus.family.user.rules;

import dev.nimbus.core.space.Tuples;
import dev.nimbus.game.ComponentGame;
import dev.nimbus.game.Options;
import java.util.ArrayList;
import java.util.List;

/** A user's {@link ComponentGame} behind its guard. */
public final class GuardedComponents implements ComponentGame {
  private final String spec;
  private final transient RulesGuard guard;

  public GuardedComponents(String spec, RulesGuard guard) {
    this.spec = spec;
    this.guard = guard;
  }

  @Override
  public String spec() {
    return spec;
  }

  @Override
  public void options(long[] position, Options out) {
    guard.options(position, out);
  }

  @Override
  public long rank(long[] position) {
    return guard.rank(position);
  }

  /** They are gathered first, so that nothing but the user's own code can fail within it. */
  @Override
  public void components(long[] position, Options out) {
    List<long[]> components = new ArrayList<>();
    guard
        .ask(
            game -> {
              ((ComponentGame) game)
                  .components(
                      position,
                      component -> {
                        Tuples.requireColumns(component, position.length);
                        components.add(component.clone());
                      });
              return components;
            })
        .forEach(out::add);
  }

  @Override
  public void canonicalize(long[] component) {
    guard.ask(
        game -> {
          ((ComponentGame) game).canonicalize(component);
          return component;
        });
  }
}
