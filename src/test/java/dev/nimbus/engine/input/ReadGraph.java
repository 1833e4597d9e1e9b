package dev.nimbus.engine.input;

import dev.nimbus.core.storage.Folder;
import dev.nimbus.engine.input.EdgeListLoader.Source;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A graph's files, read into memory with no Spark. */
final class ReadGraph implements EdgeListLoader.Workers {
  private final Map<String, Set<String>> successors = new TreeMap<>();
  private final long sliceBytes;

  ReadGraph(long sliceBytes) {
    this.sliceBytes = sliceBytes;
  }

  @Override
  public long sliceBytes() {
    return sliceBytes;
  }

  /** The edges, and the vertices that have none at all, in order. */
  static String of(Path input, String options, long sliceBytes, List<String> notes)
      throws IOException {
    ReadGraph graph = new ReadGraph(sliceBytes);
    loader(input, options, notes).run(graph);
    Set<String> edges = new TreeSet<>();
    Set<String> lone = new TreeSet<>(graph.successors.keySet());
    graph.successors.forEach(
        (source, targets) -> {
          for (String target : targets) {
            edges.add(source + ">" + target);
            lone.removeAll(List.of(source, target));
          }
        });
    return Stream.concat(edges.stream(), lone.stream()).collect(Collectors.joining(" "));
  }

  static EdgeListLoader loader(Path input, String options, List<String> notes) throws IOException {
    return new EdgeListLoader(EdgeFiles.open(Folder.at(input), reading(options)), notes::add);
  }

  private static ReadOptions reading(String options) {
    Map<String, String> given = new HashMap<>();
    Stream.of(options.split(" "))
        .map(word -> word.split("=", 2))
        .forEach(pair -> given.put(pair[0], pair[pair.length - 1]));
    return new ReadOptions(
        ReadOptions.Format.valueOf(given.getOrDefault("format", "auto").toUpperCase(Locale.ROOT)),
        given.containsKey("columns") ? List.of(given.get("columns").split(",")) : List.of(),
        given.containsKey("header") ? Boolean.valueOf(given.get("header")) : null,
        given.getOrDefault("delimiter", "").replace("space", " "),
        Integer.parseInt(given.getOrDefault("skip", "0")),
        given.getOrDefault("encoding", ""),
        ReadOptions.Ids.valueOf(given.getOrDefault("ids", "auto").toUpperCase(Locale.ROOT)),
        given.containsKey("reverse"));
  }

  @Override
  public List<Findings> read(List<? extends Source> sources) {
    List<Findings> findings = new ArrayList<>();
    for (Source source : sources) {
      findings.add(source.read(5, this::keep));
    }
    return findings;
  }

  private void keep(Adjacency batch) {
    for (int source = 0; source < batch.sources().size(); source++) {
      Set<String> targets =
          successors.computeIfAbsent(batch.sources().name(source), name -> new TreeSet<>());
      for (int edge = batch.start(source); edge < batch.start(source + 1); edge++) {
        targets.add(batch.targets().name(edge));
      }
    }
  }

  @Override
  public void startAgain() {
    successors.clear();
  }

  @Override
  public List<String> findFork(List<? extends Source> sources) {
    ReadGraph apart = new ReadGraph(sliceBytes);
    apart.read(sources);
    return apart.successors.values().stream()
        .filter(targets -> targets.size() > 1)
        .limit(1)
        .flatMap(targets -> targets.stream().limit(2))
        .toList();
  }
}
