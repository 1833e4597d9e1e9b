package dev.nimbus.core;

import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.Optional;
import java.util.function.Predicate;

/** Large objects that tasks hand on to later ones, since fresh pages cost more than their use. */
public final class Spares<T> {
  private static final int MOST = 4 * Cores.ofMachine();

  private final Deque<Reference<T>> kept = new ArrayDeque<>();

  /** One that suits, which is then the caller's alone. */
  public synchronized Optional<T> take(Predicate<T> suits) {
    for (Iterator<Reference<T>> all = kept.iterator(); all.hasNext(); ) {
      T spare = all.next().get();
      if (spare != null && suits.test(spare)) {
        all.remove();
        return Optional.of(spare);
      }
    }
    return Optional.empty();
  }

  public synchronized void give(T spare) {
    kept.addFirst(new SoftReference<>(spare));
    if (kept.size() > MOST) {
      kept.pollLast();
    }
  }
}
