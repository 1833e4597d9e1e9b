package dev.nimbus.core;

import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Predicate;

/** Large objects that tasks hand on to later ones, since fresh pages cost more than their use. */
public final class Spares<T> {
  private static final int MOST = 4 * Cores.ofMachine();

  private final Deque<Reference<T>> kept = new ConcurrentLinkedDeque<>();

  /** One that suits, which is then the caller's alone. */
  public Optional<T> take(Predicate<T> suits) {
    for (Reference<T> each : kept) {
      T spare = each.get();
      if (spare != null && suits.test(spare) && kept.remove(each)) {
        return Optional.of(spare);
      }
    }
    return Optional.empty();
  }

  public void give(T spare) {
    kept.addFirst(new SoftReference<>(spare));
    if (kept.size() > MOST) {
      kept.pollLast();
    }
  }
}
