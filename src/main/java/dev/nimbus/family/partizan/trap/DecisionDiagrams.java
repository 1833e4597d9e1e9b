package dev.nimbus.family.partizan.trap;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Ordered binary decision diagrams (Bryant, "Graph-based algorithms for Boolean function
 * manipulation", 1986), with the few operations that an Angel game needs. A diagram is the number
 * of its root. A variable is true where its square is eaten, which never makes a diagram true.
 */
final class DecisionDiagrams {
  static final int FALSE = 0;
  static final int TRUE = 1;

  /** What a node takes, with its share of the tables and room to copy them. */
  static final int NODE_BYTES = 64;

  private static final int LEAF = Integer.MAX_VALUE;
  private static final int EAT = -1;

  /** A node is its variable, its children for free and for eaten, and the next in its bucket. */
  private int[] nodes = new int[0];

  private int[] buckets = new int[0];

  /** Two operands and their result, in fours. A newer entry pushes an older one out. */
  private int[] cache = new int[0];

  private int size = 2;
  private final Budget.Meter meter;

  DecisionDiagrams(Budget.Meter meter) {
    this.meter = meter;
    grow(1 << 10);
    nodes[4 * FALSE] = LEAF;
    nodes[4 * TRUE] = LEAF;
  }

  int size() {
    return size;
  }

  int variable(int node) {
    return nodes[4 * node];
  }

  int ifFree(int node) {
    return nodes[4 * node + 1];
  }

  int ifEaten(int node) {
    return nodes[4 * node + 2];
  }

  int node(int variable, int free, int eaten) {
    if (free == eaten) {
      return free;
    }
    for (int node = buckets[bucket(variable, free, eaten)]; node != 0; node = nodes[4 * node + 3]) {
      if (ifFree(node) == free && ifEaten(node) == eaten && variable(node) == variable) {
        return node;
      }
    }
    meter.check(size);
    if (size == buckets.length) {
      grow(2 * size);
    }
    return append(variable, free, eaten);
  }

  private int append(int variable, int free, int eaten) {
    nodes[4 * size] = variable;
    nodes[4 * size + 1] = free;
    nodes[4 * size + 2] = eaten;
    link(size);
    return size++;
  }

  private void link(int node) {
    int bucket = bucket(variable(node), ifFree(node), ifEaten(node));
    nodes[4 * node + 3] = buckets[bucket];
    buckets[bucket] = node;
  }

  private void grow(int capacity) {
    nodes = Arrays.copyOf(nodes, 4 * capacity);
    buckets = new int[capacity];
    cache = new int[2 * capacity];
    for (int node = 2; node < size; node++) {
      link(node);
    }
  }

  private int bucket(int variable, int free, int eaten) {
    return hash(free + variable * 0x632be5ab, eaten) & (buckets.length - 1);
  }

  private static int hash(int a, int b) {
    return (int) ((((long) a << 32 | Integer.toUnsignedLong(b)) * 0x9e3779b97f4a7c15L) >>> 36);
  }

  /** The result that was kept for two operands, or -1. */
  private int recall(int a, int b) {
    meter.check(size);
    int entry = (hash(a, b) << 2) & (cache.length - 1);
    return cache[entry] == a && cache[entry + 1] == b ? cache[entry + 2] : -1;
  }

  private int keep(int a, int b, int result) {
    int entry = (hash(a, b) << 2) & (cache.length - 1);
    cache[entry] = a;
    cache[entry + 1] = b;
    cache[entry + 2] = result;
    return result;
  }

  int and(int a, int b) {
    return combine(FALSE, a, b);
  }

  int or(int a, int b) {
    return combine(TRUE, a, b);
  }

  /** The operation is named by the leaf that decides it. */
  private int combine(int decisive, int a, int b) {
    int less = Math.min(a, b);
    int more = Math.max(a, b);
    if (less == more || less <= TRUE) {
      return less == decisive ? decisive : more;
    }
    // The order of the operands tells the two operations apart.
    int first = decisive == FALSE ? less : more;
    int second = less + more - first;
    int known = recall(first, second);
    if (known >= 0) {
      return known;
    }
    int top = Math.min(variable(a), variable(b));
    boolean splitsA = variable(a) == top;
    boolean splitsB = variable(b) == top;
    int free = combine(decisive, splitsA ? ifFree(a) : a, splitsB ? ifFree(b) : b);
    int eaten = combine(decisive, splitsA ? ifEaten(a) : a, splitsB ? ifEaten(b) : b);
    return keep(first, second, node(top, free, eaten));
  }

  /** Where it holds whichever one square more is eaten. */
  int afterAnyBite(int root) {
    int known = root <= TRUE ? root : recall(root, EAT);
    if (known >= 0) {
      return known;
    }
    int free = and(afterAnyBite(ifFree(root)), ifEaten(root));
    return keep(root, EAT, node(variable(root), free, afterAnyBite(ifEaten(root))));
  }

  /** With some variables taken to be free. Each set of them needs a number of its own, from 0. */
  int forgetting(int root, BitSet variables, int number) {
    int known = variable(root) >= variables.length() ? root : recall(root, EAT - 1 - number);
    if (known >= 0) {
      return known;
    }
    int free = forgetting(ifFree(root), variables, number);
    int eaten = variables.get(variable(root)) ? free : forgetting(ifEaten(root), variables, number);
    return keep(root, EAT - 1 - number, node(variable(root), free, eaten));
  }

  /** With other variables. Each renaming needs a number that no other, and no set, has. */
  int renamed(int root, IntUnaryOperator names, int number) {
    int known = root <= TRUE ? root : recall(root, EAT - 1 - number);
    if (known >= 0) {
      return known;
    }
    int free = and(isFree(names.applyAsInt(variable(root))), renamed(ifFree(root), names, number));
    return keep(root, EAT - 1 - number, or(free, renamed(ifEaten(root), names, number)));
  }

  int isFree(int variable) {
    return node(variable, TRUE, FALSE);
  }

  boolean holds(int root, BitSet eaten) {
    int node = root;
    while (node > TRUE) {
      node = eaten.get(variable(node)) ? ifEaten(node) : ifFree(node);
    }
    return node == TRUE;
  }

  /** Drops the nodes that these roots do not use, and renumbers the roots. */
  void collect(int[][] roots) {
    int[] moved = new int[size];
    Stream.of(roots).flatMapToInt(IntStream::of).forEach(root -> moved[root] = 1);
    // A node comes after its children.
    for (int node = size - 1; node > TRUE; node--) {
      moved[ifFree(node)] |= moved[node];
      moved[ifEaten(node)] |= moved[node];
    }
    moved[FALSE] = FALSE;
    moved[TRUE] = TRUE;
    Arrays.fill(buckets, 0);
    Arrays.fill(cache, 0);
    size = 2;
    for (int node = 2; node < moved.length; node++) {
      if (moved[node] != 0) {
        moved[node] = append(variable(node), moved[ifFree(node)], moved[ifEaten(node)]);
      }
    }
    Stream.of(roots).forEach(some -> Arrays.setAll(some, at -> moved[some[at]]));
  }
}
