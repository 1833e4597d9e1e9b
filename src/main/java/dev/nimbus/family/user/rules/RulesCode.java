package dev.nimbus.family.user.rules;

import dev.nimbus.game.Game;
import java.io.Serializable;
import java.lang.reflect.Constructor;

/** A user's game in a form that can travel to the executors. */
public interface RulesCode extends Serializable {
  Class<?> load() throws ClassNotFoundException;

  default Game instantiate() throws ReflectiveOperationException {
    Constructor<?> constructor = load().getDeclaredConstructor();
    constructor.setAccessible(true);
    return (Game) constructor.newInstance();
  }
}
