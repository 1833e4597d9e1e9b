package dev.nimbus.engine.input;

import dev.nimbus.core.Setting;
import dev.nimbus.core.storage.Text;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads DOT as Graphviz does. Three things reach beyond one statement: a subgraph that is opened
 * again keeps its vertices and its default {@code dir}; a strict graph has one edge for two ends,
 * whose {@code dir} a later statement may change; and so has any graph for two ends and a {@code
 * key}.
 */
final class DotReader {
  private static final int DEEPEST = 200;

  /** The graph itself has no parent. */
  private static final class Subgraph {
    final @Nullable Subgraph parent;
    final Set<String> vertices = new LinkedHashSet<>();
    final Map<String, Subgraph> named = new HashMap<>();
    @Nullable String dir;

    Subgraph(@Nullable Subgraph parent) {
      this.parent = parent;
    }

    String defaultDir() {
      return dir != null ? dir : parent == null ? "" : parent.defaultDir();
    }
  }

  private record Edge(String tail, String head, String dir, @Nullable String key) {}

  private final DotTokens tokens;
  private final EdgeBatches batches;
  private final boolean strict;
  private final boolean directed;

  /** Those that a later statement may change, by their ends and key. */
  private final Map<List<String>, Edge> held = new LinkedHashMap<>();

  private int depth;

  private DotReader(String text, EdgeBatches batches) {
    this.batches = batches;
    tokens = new DotTokens(text);
    strict = tokens.take("strict");
    directed = tokens.take("digraph");
  }

  static void read(EdgeFile file, EdgeBatches batches) throws IOException {
    String text;
    try (InputStream in = file.open(0)) {
      text = Text.decode(in.readAllBytes());
    }
    batches.findings.lines = text.lines().count();
    new DotReader(text, batches).graph();
  }

  private void graph() {
    if (!directed) {
      tokens.require("graph");
    }
    if (tokens.isAtId()) {
      tokens.id();
    }
    body(new Subgraph(null));
    if (!tokens.isAt("")) {
      throw tokens.refused("text follows the graph; give each graph a file of its own");
    }
    held.values().forEach(this::emit);
  }

  private void body(Subgraph graph) {
    if (++depth > DEEPEST) {
      throw tokens.refused("subgraphs are nested deeper than the limit of " + DEEPEST);
    }
    tokens.require("{");
    while (!tokens.take("}")) {
      if (tokens.isAt("")) {
        throw tokens.refused("a { is opened and not closed");
      }
      statement(graph);
      tokens.take(";");
    }
    depth--;
  }

  private void statement(Subgraph graph) {
    if (tokens.take("edge")) {
      graph.dir = attributes().getOrDefault("dir", graph.dir);
    } else if (tokens.take("node") || tokens.take("graph")) {
      attributes();
    } else if (isAtSubgraph()) {
      path(graph, subgraph(graph));
    } else {
      String id = tokens.id();
      if (tokens.take("=")) {
        tokens.id();
      } else {
        path(graph, vertices(graph, id));
      }
    }
  }

  /** Each end is one vertex or several. With one end alone, there is no edge. */
  private void path(Subgraph graph, Collection<String> first) {
    List<Collection<String>> ends = new ArrayList<>(List.of(first));
    while (tokens.take(directed ? "->" : "--")) {
      ends.add(isAtSubgraph() ? subgraph(graph) : vertices(graph, tokens.id()));
    }
    if (tokens.isAt(directed ? "--" : "->")) {
      throw tokens.refused("a digraph's edges are written ->, and a graph's --");
    }
    Map<String, String> attributes = attributes();
    String dir = attributes.getOrDefault("dir", graph.defaultDir());
    for (int end = 1; end < ends.size(); end++) {
      for (String tail : ends.get(end - 1)) {
        for (String head : ends.get(end)) {
          add(new Edge(tail, head, dir, attributes.get("key")), attributes.containsKey("dir"));
        }
      }
    }
  }

  private boolean isAtSubgraph() {
    return tokens.isAt("subgraph") || tokens.isAt("{");
  }

  private Collection<String> subgraph(Subgraph parent) {
    Subgraph subgraph =
        tokens.take("subgraph") && tokens.isAtId()
            ? parent.named.computeIfAbsent(tokens.id(), name -> new Subgraph(parent))
            : new Subgraph(parent);
    body(subgraph);
    return subgraph.vertices;
  }

  /** As in "a:port:n, b". */
  private Collection<String> vertices(Subgraph graph, String first) {
    List<String> ids = new ArrayList<>();
    do {
      String id = ids.isEmpty() ? first : tokens.id();
      if (id.isEmpty() || id.indexOf('\uFFFD') >= 0) {
        throw tokens.refused(
            id.isEmpty()
                ? "the id of a vertex is empty"
                : "an id is not UTF-8; name the file's charset with " + Setting.ENCODING);
      }
      ids.add(id);
      batches.vertex(id);
      for (Subgraph around = graph; around.parent != null; around = around.parent) {
        around.vertices.add(id);
      }
      while (tokens.take(":")) {
        tokens.id();
      }
    } while (tokens.take(","));
    return ids;
  }

  private Map<String, String> attributes() {
    Map<String, String> attributes = new HashMap<>();
    while (tokens.take("[")) {
      while (!tokens.take("]")) {
        String name = tokens.id();
        tokens.require("=");
        attributes.put(name, tokens.id());
        if (!tokens.take(",")) {
          tokens.take(";");
        }
      }
    }
    return attributes;
  }

  private void add(Edge edge, boolean setsDir) {
    if (!strict && edge.key == null) {
      emit(edge);
      return;
    }
    boolean swapped = !directed && edge.tail.compareTo(edge.head) > 0;
    List<String> identity =
        List.of(
            swapped ? edge.head : edge.tail,
            swapped ? edge.tail : edge.head,
            strict ? "" : String.valueOf(edge.key));
    Edge earlier = held.putIfAbsent(identity, edge);
    if (earlier != null && setsDir) {
      if (edge.key != null && !Objects.equals(edge.key, earlier.key)) {
        throw tokens.refused("a strict graph has an edge again, with a dir and another key");
      }
      held.put(identity, new Edge(earlier.tail, earlier.head, edge.dir, earlier.key));
    }
  }

  private void emit(Edge edge) {
    switch (edge.dir) {
      case "" -> batches.edge(edge.tail, edge.head, !directed);
      case "forward" -> batches.edge(edge.tail, edge.head, false);
      case "back" -> batches.edge(edge.head, edge.tail, false);
      case "both", "none" -> batches.edge(edge.tail, edge.head, true);
      default ->
          throw ReadProblem.malformed(
              "the edge from %s to %s has the dir %s, which is not forward, back, both or none"
                  .formatted(
                      ReadProblem.quote(edge.tail),
                      ReadProblem.quote(edge.head),
                      ReadProblem.quote(edge.dir)));
    }
  }
}
