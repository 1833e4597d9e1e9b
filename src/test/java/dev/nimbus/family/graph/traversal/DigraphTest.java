package dev.nimbus.family.graph.traversal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimbus.core.Goal;
import dev.nimbus.family.graph.space.VertexValues;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DigraphTest {
  @TempDir Path directory;

  /** A path of a million moves, in an order that makes the search go all the way down. */
  @ParameterizedTest
  @CsvSource({"0, false", "100000000, false", "0, true"})
  void depthCostsNoStackOnTheHeapOrInAMappedFile(long heapBytes, boolean loopy) throws IOException {
    int size = 1_000_000;
    int[] bounds =
        IntStream.rangeClosed(0, size).map(vertex -> 7 * Math.min(vertex, size - 1)).toArray();
    int[] targets = IntStream.range(0, bounds[size]).map(edge -> edge / 7 + 1).toArray();
    Digraph graph =
        new Digraph(
            Goal.of((loopy ? "loopy" : "remoteness")::equals, null),
            size,
            new ArrayAllocator(heapBytes, directory));
    graph.add(new NumberedEdges(0, bounds, targets));
    assertThat(graph.solve()).isEmpty();
    VertexValues values = graph.values(size, i -> size - 1 - i);
    assertThat(values.remoteness()).isEqualTo(IntStream.range(0, size).toArray());
    assertThat(values.grundy()).isEqualTo(IntStream.range(0, size).map(i -> i % 2).toArray());
    assertThat(directory).isEmptyDirectory();
  }
}
