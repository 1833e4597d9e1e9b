package dev.nimbus.analysis.sum;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimbus.api.Nimbus;
import dev.nimbus.core.Goal;
import dev.nimbus.testing.Graphs;
import dev.nimbus.testing.Sparks;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sums of graphs with cycles, against the retrograde analysis of their product. */
class LoopySumTest {
  @TempDir Path directory;

  private Path solve(Graphs graph, String name, String... options) throws IOException {
    Path table = directory.resolve(name);
    Nimbus.solve(
        Sparks.session(),
        "graph:" + graph.write(directory.resolve(name + ".txt")),
        table.toString(),
        ArrayUtils.addAll(options, "--format", "adjacency", "--loopy-values"));
    assertThat(Graphs.verify(table)).isEqualTo(graph.options().size());
    return table;
  }

  private static Graphs someGraph(Random random) {
    Map<String, List<String>> options = new LinkedHashMap<>();
    int rises = 2 + random.nextInt(8);
    for (int vertex = 0; vertex < 9; vertex++) {
      int own = vertex;
      options.put(
          "v" + vertex,
          IntStream.range(0, 9)
              .filter(other -> random.nextInt(other < own ? 2 : 3 * rises) == 0)
              .mapToObj(other -> "v" + other)
              .toList());
    }
    return new Graphs(options);
  }

  /** Of two graphs and a Nim heap of up to 2. */
  private static Map<String, List<String>> product(String form, Graphs one, Graphs other) {
    Map<String, List<String>> product = new LinkedHashMap<>();
    for (String a : one.options().keySet()) {
      for (String b : other.options().keySet()) {
        for (int heap : List.of(0, 1, 2)) {
          Set<String> options = new LinkedHashSet<>();
          one.options().get(a).forEach(to -> options.add(form.formatted(to, b, heap)));
          other.options().get(b).forEach(to -> options.add(form.formatted(a, to, heap)));
          IntStream.range(0, heap).forEach(to -> options.add(form.formatted(a, b, to)));
          product.put(form.formatted(a, b, heap), List.copyOf(options));
        }
      }
    }
    return product;
  }

  @Test
  void sumsHaveTheOutcomesOfTheProductAndWinsEnd() throws IOException {
    Random random = new Random(22);
    Set<String> outcomes = new TreeSet<>();
    for (int trial = 0; trial < 10; trial++) {
      Graphs one = someGraph(random);
      Graphs other = someGraph(random);
      String form =
          "table:%s(%%s) + table:%s(%%s) + *%%d"
              .formatted(
                  solve(one, "a" + trial),
                  trial < 2
                      ? solve(other, "b" + trial, "--block-size", "20")
                      : solve(other, "b" + trial));
      Map<String, List<String>> product = product(form, one, other);
      Map<String, String> rows = new Graphs(product).rows(Goal.of("loopy"::equals, null));
      Function<String, String> outcome =
          position ->
              rows.get(position).startsWith("-1")
                  ? "D"
                  : rows.get(position).startsWith("0") ? "P" : "N";
      Calculator calculator = SumTest.calculator(false);
      Set<String> ending = new HashSet<>();
      product.forEach(
          (position, options) -> {
            Sum sum = calculator.evaluate(position);
            outcomes.add(sum.outcome().letter());
            assertThat(sum.outcome().letter()).as(position).isEqualTo(outcome.apply(position));
            assertThat(sum.winningMoves(99).sums())
                .map(Sum::text)
                .containsExactlyInAnyOrderElementsOf(
                    options.stream().filter(option -> outcome.apply(option).equals("P")).toList());
            assertThat(sum.drawingMoves(99).sums())
                .map(Sum::text)
                .containsExactlyInAnyOrderElementsOf(
                    options.stream()
                        .filter(
                            option ->
                                sum.outcome().letter().equals("D")
                                    && outcome.apply(option).equals("D"))
                        .toList());
            if (sum.outcome().letter().equals("N")) {
              assertEnds(position, product, calculator, new HashSet<>(), ending);
            }
          });
    }
    assertThat(outcomes).containsExactly("D", "N", "P");
  }

  /** Whatever the loser plays, the winner's choices never come back to a position. */
  private static void assertEnds(
      String won,
      Map<String, List<String>> product,
      Calculator calculator,
      Set<String> line,
      Set<String> ending) {
    if (!ending.contains(won)) {
      assertThat(line.add(won)).as("play comes back to " + won).isTrue();
      product
          .get(calculator.evaluate(won).bestOption().text())
          .forEach(next -> assertEnds(next, product, calculator, line, ending));
      ending.add(won);
    }
  }
}
