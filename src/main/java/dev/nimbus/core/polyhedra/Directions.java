package dev.nimbus.core.polyhedra;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.math3.util.ArithmeticUtils;

/**
 * The shortest whole vectors that leave some forms unchanged, and run along as many faces of a
 * polyhedron as they can. The edges of its cone of endless directions are among them.
 */
public final class Directions {
  private static final int MOST_STEPS = 1 << 11;

  private final List<Linear> faces;
  private final Set<long[]> found = new TreeSet<>(Arrays::compare);
  private int steps;

  private Directions(List<Linear> faces) {
    this.faces = faces;
  }

  /** Each comes with its opposite. In very many dimensions, these are only some. */
  public static List<long[]> of(Polyhedron points, int variables, List<Linear> unchanged) {
    List<long[]> basis = new ArrayList<>();
    for (int variable = 0; variable < variables; variable++) {
      basis.add(new long[variables]);
      basis.get(variable)[variable] = 1;
    }
    for (Linear form : unchanged) {
      basis = keeping(form, basis);
    }
    Directions search = new Directions(points.constraints());
    basis.forEach(search::add);
    search.follow(basis, 0);
    return List.copyOf(search.found);
  }

  private void follow(List<long[]> basis, int from) {
    if (basis.size() == 1) {
      add(basis.get(0));
    }
    for (int face = from; basis.size() > 1 && face < faces.size() && steps++ < MOST_STEPS; face++) {
      List<long[]> along = keeping(faces.get(face), basis);
      if (along.size() < basis.size()) {
        follow(along, face + 1);
      }
    }
  }

  private void add(long[] vector) {
    found.add(vector);
    found.add(combination(vector, -1, vector, 0));
  }

  /** A basis of the combinations that leave the form unchanged. */
  private static List<long[]> keeping(Linear form, List<long[]> basis) {
    List<long[]> kept = new ArrayList<>();
    long[] pivot = null;
    for (long[] vector : basis) {
      long rise = form.along(vector);
      if (rise == 0) {
        kept.add(vector);
      } else if (pivot == null) {
        pivot = vector;
      } else {
        kept.add(combination(vector, form.along(pivot), pivot, -rise));
      }
    }
    return kept;
  }

  /** In its lowest terms. */
  private static long[] combination(long[] one, long scale, long[] other, long factor) {
    long[] sum = new long[one.length];
    long divisor = 0;
    for (int i = 0; i < sum.length; i++) {
      sum[i] =
          Math.addExact(Math.multiplyExact(one[i], scale), Math.multiplyExact(other[i], factor));
      divisor = ArithmeticUtils.gcd(divisor, sum[i]);
    }
    for (int i = 0; i < sum.length; i++) {
      sum[i] /= divisor;
    }
    return sum;
  }
}
