package dev.nimbus.engine.plain.options;

import static java.util.Objects.requireNonNull;

import dev.nimbus.engine.model.Problem;
import dev.nimbus.game.Options;
import java.io.IOException;
import java.io.InputStream;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/**
 * Passes options on to a receiver that the JIT takes for a constant, as it then does every field of
 * a record that the receiver reaches. That leaves about half the instructions for an option. Each
 * receiver gets a hidden copy of this class.
 */
public final class ConstantOptions implements Options {
  private static final @Nullable Options RECEIVER = receiver();

  ConstantOptions() {}

  private static @Nullable Options receiver() {
    try {
      return MethodHandles.classData(
          MethodHandles.lookup(), ConstantDescs.DEFAULT_NAME, Options.class);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  /**
   * A built-in game gets the receiver itself: its class is shared, and would meet too many copies.
   */
  public static Options of(Problem problem, Options receiver) {
    if (problem.spec().rules() == null) {
      return receiver;
    }
    try (InputStream in = ConstantOptions.class.getResourceAsStream("ConstantOptions.class")) {
      Class<?> copy =
          MethodHandles.lookup()
              .defineHiddenClassWithClassData(requireNonNull(in).readAllBytes(), receiver, true)
              .lookupClass();
      return (Options) copy.getDeclaredConstructor().newInstance();
    } catch (IOException | ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void add(long... option) {
    requireNonNull(RECEIVER).add(option);
  }

  @Override
  public void addPart(long... part) {
    requireNonNull(RECEIVER).addPart(part);
  }
}
