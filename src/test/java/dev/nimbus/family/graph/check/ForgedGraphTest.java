package dev.nimbus.family.graph.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Goal;
import dev.nimbus.core.Progress;
import dev.nimbus.core.storage.Folder;
import dev.nimbus.family.graph.space.GraphSchema;
import dev.nimbus.family.graph.space.VertexValues;
import dev.nimbus.table.commit.BlockWriter;
import dev.nimbus.table.commit.Contents;
import dev.nimbus.table.commit.PendingTable;
import dev.nimbus.table.format.Extent;
import dev.nimbus.table.format.Ids;
import dev.nimbus.table.format.Job;
import dev.nimbus.table.format.KeyRanges;
import dev.nimbus.table.format.Part;
import dev.nimbus.table.format.TableSpec;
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
    Goal goal = Goal.of(List.of(kind, kind.equals("p-only") ? "" : "remoteness")::contains, null);
    List<Ids> ends = List.of(ends(edges, 0), ends(edges, 1));
    IntFunction<int[]> column =
        at ->
            Stream.of(rows.split(" "))
                .mapToInt(row -> Character.digit(row.charAt(at), 10))
                .toArray();
    Ids vertices = Ids.ofNumbers(IntStream.of(column.apply(0)).asLongStream().toArray());
    TableSpec spec =
        new TableSpec(
            new TableSpec.Source("graph:forged", new TableSpec.Input(List.of(), 1, 1, ""), null),
            Extent.upTo(List.of()),
            goal);
    Job.Layout layout =
        new Job.Layout("one-task", List.of(), 1, 0, new KeyRanges(false, List.of(Long.MIN_VALUE)));
    PendingTable pending =
        PendingTable.start(Folder.at(directory), Job.of(spec, vertices.size(), layout));
    GraphSchema schema = new GraphSchema(goal, false);
    VertexValues values =
        new VertexValues(column.apply(1), column.apply(3), column.apply(2), List.of());
    try (BlockWriter edgeRows = new BlockWriter(pending, schema.edges(), 0);
        BlockWriter vertexRows = new BlockWriter(pending, schema.vertices(), 0)) {
      edgeRows.rows(Part.EDGES, ends);
      edgeRows.count(schema.edgeTotals(ends));
      vertexRows.rows(schema.vertexPart(), schema.cells(vertices, values));
      vertexRows.rows(Part.P_POSITIONS, List.of(GraphSchema.losses(vertices, values)));
      vertexRows.count(schema.vertexTotals(values));
      pending.publish(
          Contents.of(List.of(edgeRows.finish(List.of()), vertexRows.finish(List.of()))),
          Progress.SILENT);
    }
    if (problem == null) {
      assertThat(Graphs.verify(directory)).isEqualTo(vertices.size());
    } else {
      assertThatThrownBy(() -> Graphs.verify(directory))
          .isInstanceOf(Failure.class)
          .hasMessageStartingWith(problem);
    }
  }

  private static Ids ends(String edges, int end) {
    return Ids.ofNumbers(
        Stream.of(edges.split(" ")).sorted().mapToLong(edge -> edge.charAt(end) - '0').toArray());
  }
}
