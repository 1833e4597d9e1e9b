package dev.nimbus.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nimbus.error.Failure;
import dev.nimbus.graph.Adjacency;
import dev.nimbus.graph.Goal;
import dev.nimbus.graph.Ids;
import dev.nimbus.graph.Ranges;
import dev.nimbus.graph.VertexValues;
import dev.nimbus.storage.Folder;
import dev.nimbus.table.Draft;
import dev.nimbus.table.GraphSchema;
import dev.nimbus.table.GraphWriter;
import dev.nimbus.table.Job;
import dev.nimbus.table.Recipe;
import dev.nimbus.testing.Graphs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tables of graphs with true checksums and totals, and false rows. */
class ForgedGraphTest {
  @TempDir Path directory;

  /** Edges are pairs of digits; a row is its vertex, value (d for a draw), remoteness and layer. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          values | 21 32 31 | 1000 2111 3212 |
          values | 21 32 31 | 1000 2111 3112 | vertex 3 has value 1, but its options give 2
          values | 21 32 31 | 1000 2111 3232 | vertex 3 has remoteness 3
          values | 21 32 31 | 1000 2111 3211 | vertex 3 has layer 1
          values | 21 32 31 | 2111 3212      | vertex 1 ends an edge, but has no row
          values | 21 31    | 1000 3111      | vertex 2 starts an edge, but has no row
          values | 21       | 1000 2111 2111 | vertex 2 has a repeated row
          values | 21       | 2111 1000      | vertex 1 has a row where none belongs
          values | 21 21    | 1000 2111      | vertex 2 has a repeated row
          values | 21       | 1000 2d11      | vertex 2 has an impossible grundy
          p-only | 21 32    | 1000 2101 3002 |
          p-only | 21 32    | 1000 2101 3102 | vertex 3 has outcome N, but its options give P
          p-only | 12 21    | 1000 2101      | vertex 1 has layer 0
          loopy  | 12 21    | 1d00 2d00      |
          loopy  | 12 21    | 1020 2110      | vertex 2 has remoteness 1
          loopy  | 11 12    | 1d00 2000      | vertex 1 has outcome D, but its options give N
          loopy  | 11 21    | 1d00 2010      | vertex 2 has outcome P, but its options give D
          loopy  | 21       | 1d00 2d00      | vertex 1 has outcome D, but its options give P
          """)
  void onlyTheTruthPasses(String kind, String edges, String rows, String problem)
      throws IOException {
    Goal goal =
        new Goal(false, !kind.equals("p-only"), kind.equals("p-only"), kind.equals("loopy"));
    Adjacency graph = new Adjacency(false, 0, 0);
    Stream.of(edges.split(" "))
        .sorted()
        .forEach(
            edge -> {
              graph.source(edge.charAt(0) - '0');
              graph.targets().add(edge.charAt(1) - '0');
            });
    IntFunction<int[]> column =
        at ->
            Stream.of(rows.split(" "))
                .mapToInt(row -> Character.digit(row.charAt(at), 10))
                .toArray();
    Ids vertices = Ids.ofNumbers(IntStream.of(column.apply(0)).asLongStream().toArray());
    Job job =
        Job.ofGraph(Recipe.of("graph:forged", goal, new Recipe.Input(List.of(), 1, 1, "")))
            .inBlocks(new Ranges(false, List.of(Long.MIN_VALUE)))
            .solved(vertices.size(), "one-task", 0);
    Draft draft = Draft.start(Folder.at(directory), job);
    GraphWriter writer = new GraphWriter(draft, new GraphSchema(goal, false), 0);
    draft.publish(
        List.of(
            writer.edges(graph, ""),
            writer.vertices(
                vertices, new VertexValues(column.apply(1), column.apply(3), column.apply(2)))));
    if (problem == null) {
      assertThat(Graphs.verify(directory)).isEqualTo(vertices.size());
    } else {
      assertThatThrownBy(() -> Graphs.verify(directory))
          .isInstanceOf(Failure.class)
          .hasMessageStartingWith(problem);
    }
  }
}
