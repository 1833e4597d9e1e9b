package dev.nimbus.family.user.check;

import dev.nimbus.core.space.Box;
import dev.nimbus.core.space.Space;
import dev.nimbus.core.space.Tuples;
import dev.nimbus.game.Parents;
import dev.nimbus.game.Unmoves;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;

/** What the un-moves say of one position, as boxes of parents. */
final class ParentList implements Parents {
  private final Space space;
  private final long[] position;
  private final List<Box> boxes = new ArrayList<>();

  ParentList(Unmoves unmoves, Space space, long[] position) {
    this.space = space;
    this.position = position;
    unmoves.parents(position.clone(), this);
  }

  @Override
  public long largest(int column) {
    return space.box().high()[Objects.checkIndex(column, position.length)];
  }

  @Override
  public void add(long... parent) {
    Tuples.requireColumns(parent, position.length);
    if (space.contains(parent)) {
      long[] kept = parent.clone();
      boxes.add(new Box(kept, kept));
    }
  }

  @Override
  public void raise(int first, int last) {
    Objects.checkIndex(first, Objects.checkIndex(last, position.length) + 1);
    long[] high = position.clone();
    System.arraycopy(space.box().high(), first, high, first, last - first + 1);
    boxes.add(new Box(position, high));
  }

  boolean contains(long[] parent) {
    return boxes.stream().anyMatch(box -> box.contains(parent));
  }

  List<long[]> all() {
    List<long[]> parents = new ArrayList<>();
    boxes.forEach(box -> addAll(box, box.low().clone(), 0, parents));
    return parents;
  }

  private void addAll(Box box, long[] parent, int column, List<long[]> parents) {
    if (column == parent.length) {
      if (!Arrays.equals(parent, position)) {
        parents.add(parent.clone());
      }
      return;
    }
    long most = most(box, parent, column);
    for (parent[column] = box.low()[column]; parent[column] <= most; parent[column]++) {
      addAll(box, parent, column + 1, parents);
    }
  }

  private long most(Box box, long[] parent, int column) {
    return Math.min(box.high()[column], space.most(parent, column));
  }

  /** At most so many parents. */
  List<long[]> draw(int count, SplittableRandom random) {
    List<long[]> parents = new ArrayList<>();
    for (int i = 0; i < count && !boxes.isEmpty(); i++) {
      Box box = boxes.get(random.nextInt(boxes.size()));
      long[] parent = box.low().clone();
      Arrays.setAll(parent, at -> random.nextLong(box.low()[at], most(box, parent, at) + 1));
      if (!Arrays.equals(parent, position)) {
        parents.add(parent);
      }
    }
    return parents;
  }
}
