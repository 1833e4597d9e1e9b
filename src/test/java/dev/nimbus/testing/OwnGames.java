package dev.nimbus.testing;

import dev.nimbus.game.HeapGame;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Games that use what no built-in game does, as their authors would write them. */
public final class OwnGames {
  private static final Map<String, HeapGame> COMPILED = new ConcurrentHashMap<>();

  private OwnGames() {}

  public static HeapGame load(String name) {
    return COMPILED.computeIfAbsent(
        name,
        each ->
            (HeapGame) Problems.CATALOGUE.game("rules:src/test/resources/rules/" + each + ".java"));
  }
}
