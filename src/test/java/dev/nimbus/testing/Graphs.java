package dev.nimbus.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimbus.core.Goal;
import dev.nimbus.core.SplitMix;
import dev.nimbus.core.storage.Folder;
import dev.nimbus.engine.verify.VerifyJob;
import dev.nimbus.family.graph.check.GraphTableCheck;
import dev.nimbus.family.graph.read.GraphTable;
import dev.nimbus.family.graph.space.VertexValues;
import dev.nimbus.table.format.Ids;
import dev.nimbus.table.format.Manifest;
import dev.nimbus.table.format.Part;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A graph in ordinary collections, and the plain definition of its table. */
public record Graphs(Map<String, List<String>> options) {
  /** Each vertex has edges to some of the {@code reach} before it or, if loopy, after it too. */
  public static Graphs random(
      Random random, int size, int degree, int reach, boolean text, boolean loopy) {
    long bound = List.of(4L * size, 1L << 32, Long.MAX_VALUE).get(random.nextInt(3));
    long origin = random.nextBoolean() ? 0 : -bound;
    List<String> names =
        random
            .longs(origin, bound)
            .distinct()
            .limit(size)
            .mapToObj(id -> (text ? "v\u00e9" : "") + id)
            .toList();
    Map<String, List<String>> options = new LinkedHashMap<>();
    for (int vertex = 0; vertex < size; vertex++) {
      List<String> targets = new ArrayList<>();
      for (int edge = random.nextInt(2 * degree); edge > 0 && vertex > 0; edge--) {
        int back = loopy && random.nextInt(4) == 0 ? -random.nextInt(3) : 1 + random.nextInt(reach);
        targets.add(
            names.get(back > vertex ? random.nextInt(vertex) : Math.min(vertex - back, size - 1)));
      }
      options.put(names.get(vertex), targets);
    }
    return new Graphs(options);
  }

  /** As an adjacency list, in an order that is not topological. */
  public Path write(Path file) throws IOException {
    List<String> lines = new ArrayList<>();
    options.forEach((vertex, targets) -> lines.add(vertex + " " + String.join(" ", targets)));
    Collections.shuffle(lines, new Random(1));
    return Files.write(file, lines);
  }

  /** Each vertex's outcome, value, remoteness and layer, as far as the goal asks for them. */
  public Map<String, String> rows(Goal goal) {
    Map<String, int[]> known = goal.loopy() ? byMoves(goal) : inOrder(goal);
    Map<String, String> rows = new HashMap<>();
    for (String vertex : options.keySet()) {
      int[] row = known.getOrDefault(vertex, new int[] {-1, 0, 0});
      int value = goal.loopy() || goal.pOnly() ? Math.min(row[0], 1) : row[0];
      rows.put(
          vertex,
          value + " " + (goal.remoteness() ? row[1] : 0) + " " + (goal.loopy() ? 0 : row[2]));
    }
    return rows;
  }

  private Map<String, int[]> inOrder(Goal goal) {
    Map<String, int[]> known = new HashMap<>();
    options.forEach(
        (vertex, targets) ->
            known.put(vertex, define(targets.stream().map(known::get).toList(), goal)));
    return known;
  }

  /** Finds what is decided within 0, 1, 2, ... moves. */
  private Map<String, int[]> byMoves(Goal goal) {
    Map<String, int[]> known = new HashMap<>();
    for (int size = -1; size < known.size(); ) {
      size = known.size();
      Map<String, int[]> before = Map.copyOf(known);
      options.forEach(
          (vertex, targets) -> {
            List<int[]> decided =
                targets.stream().filter(before::containsKey).map(before::get).toList();
            if (decided.size() == targets.size() || decided.stream().anyMatch(row -> row[0] == 0)) {
              known.putIfAbsent(vertex, define(decided, goal));
            }
          });
    }
    return known;
  }

  private static int[] define(List<int[]> options, Goal goal) {
    if (options.isEmpty()) {
      return new int[] {goal.misere() ? 1 : 0, 0, 0};
    }
    BitSet seen = new BitSet();
    options.forEach(row -> seen.set(row[0]));
    int next =
        seen.get(0)
            ? options.stream()
                .filter(row -> row[0] == 0)
                .mapToInt(row -> row[1])
                .min()
                .orElseThrow()
            : options.stream().mapToInt(row -> row[1]).max().orElseThrow();
    int layer = options.stream().mapToInt(row -> row[2]).max().orElseThrow();
    return new int[] {seen.nextClearBit(0), next + 1, layer + 1};
  }

  public static GraphTable open(Path directory) throws IOException {
    return (GraphTable) Problems.CATALOGUE.open(directory.toString(), false);
  }

  /** The same, from a table. */
  public static Map<String, String> rows(Path directory) throws IOException {
    GraphTable table = open(directory);
    Map<String, String> rows = new HashMap<>();
    for (int block = 0; block < table.ranges().blocks(); block++) {
      List<Ids> cells = table.read(table.schema().vertexPart(), block);
      VertexValues values = table.schema().values(cells, 0, cells.get(0).size());
      Ids losses = table.read(Part.P_POSITIONS, block).get(0);
      Set<String> losing =
          IntStream.range(0, losses.size()).mapToObj(losses::name).collect(Collectors.toSet());
      for (int row = 0; row < values.size(); row++) {
        String name = cells.get(0).name(row);
        int value = losing.contains(name) ? 0 : values.grundy()[row];
        assertThat(
                rows.put(name, value + " " + values.remoteness()[row] + " " + values.layer()[row]))
            .isNull();
      }
    }
    return rows;
  }

  /** Returns how many vertices passed. */
  public static long verify(Path directory) throws IOException {
    Folder folder = Folder.at(directory);
    VerifyJob job =
        new VerifyJob(
            Sparks.cluster(), Folder.at(Path.of(System.getProperty("java.io.tmpdir"))), 1, 0);
    GraphTable table = open(directory);
    job.run(table, new GraphTableCheck(table), Manifest.read(folder));
    return job.checked().longValueExact();
  }

  /** Two texts with the same key: the second half of one undoes the difference in the first. */
  public static List<String> collision() {
    Random random = new Random(3);
    long ascii = 0x4040404040404040L;
    while (true) {
      long first = ascii | (random.nextLong() & 0x1f1f1f1f1f1f1f1fL);
      long second = SplitMix.mix(16 + ascii) + ascii - SplitMix.mix(16 + first);
      if (text(first, second).matches("[?-~]{16}")) {
        return List.of(text(ascii, ascii), text(first, second));
      }
    }
  }

  private static String text(long first, long second) {
    byte[] bytes =
        ByteBuffer.allocate(16)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putLong(first)
            .putLong(second)
            .array();
    return new String(bytes, StandardCharsets.ISO_8859_1);
  }
}
