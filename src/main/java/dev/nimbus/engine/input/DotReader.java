package dev.nimbus.engine.input;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jgrapht.nio.Attribute;
import org.jgrapht.nio.ImportException;
import org.jgrapht.nio.dot.DOTEventDrivenImporter;

/** Reads Graphviz's DOT, by JGraphT's importer. */
final class DotReader {
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?<comment>(?://|#).*+|/\\*(?s:.*?)\\*/)|(?i:strict|digraph|graph|subgraph|node|edge)(?![\\w\\P{ASCII}])"
              + "|\"(?<quoted>(?:[^\"\\\\]++|\\\\(?s:.))*+)\"|<(?<html>(?:[^<>]++|<[^<>]*+>)*+)>"
              + "|->|--|(?<bare>-?[.\\w\\P{ASCII}]++)");

  private DotReader() {}

  static void read(EdgeFile file, EdgeBatches batches) throws IOException {
    String text;
    try (InputStream in = file.open(0)) {
      text =
          StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(in.readAllBytes())).toString();
    }
    batches.findings.lines = text.lines().count();
    Matcher tokens = TOKEN.matcher(text.replaceFirst("^\uFEFF", ""));
    String tagged = tokens.replaceAll(token -> Matcher.quoteReplacement(tagged(tokens)));
    String skeleton = tagged.replaceAll("\"(?:[^\"\\\\]++|\\\\(?s:.))*+\"", "id");
    boolean directed = skeleton.matches("(?is)\\s*(strict\\s+)?digraph.*");
    requireSound(skeleton, directed);
    DOTEventDrivenImporter importer = new DOTEventDrivenImporter(true, false);
    importer.addVertexConsumer(vertex -> batches.vertex(untagged(vertex)));
    importer.addEdgeWithAttributesConsumer(
        (edge, attributes) -> {
          String source = untagged(edge.getFirst());
          String target = untagged(edge.getSecond());
          switch (direction(attributes, directed ? "forward" : "both")) {
            case "forward" -> batches.edge(source, target, false);
            case "back" -> batches.edge(target, source, false);
            default -> batches.edge(source, target, true);
          }
        });
    try {
      importer.importInput(new StringReader(tagged));
    } catch (ImportException e) {
      String line = String.valueOf(e.getMessage()).replaceFirst("(?s).*?(line \\d+).*", "$1");
      throw ReadProblem.malformed("this DOT cannot be read at " + line);
    }
  }

  /**
   * The importer leaves a vertex that it has met before out of a group, and so would lose an edge
   * of "b; a -> {b c}". Each id is therefore made new, by putting its offset before it.
   */
  private static String tagged(Matcher token) {
    if (token.group("comment") != null) {
      return " " + token.group().replaceAll("[^\n]", "");
    }
    String id =
        token.group("html") != null
            ? token.group("html").replace("\"", "\\\"")
            : token.group(token.group("quoted") != null ? "quoted" : "bare");
    return id == null
        ? token.group()
        : "\"%d:%s\"".formatted(token.start(), id.replaceAll("\\\\\r?\n", ""));
  }

  private static String untagged(String id) {
    return id.substring(id.indexOf(':') + 1);
  }

  /** What the importer would pass over in silence. */
  private static void requireSound(String skeleton, boolean directed) {
    if (skeleton.contains(directed ? "--" : "->")) {
      throw ReadProblem.malformed("a digraph's edges are written ->, and a graph's --");
    }
    int depth = 0;
    for (int at = 0; at < skeleton.length(); at++) {
      depth += skeleton.charAt(at) == '{' ? 1 : 0;
      if (skeleton.charAt(at) == '}' && --depth == 0 && !skeleton.substring(at + 1).isBlank()) {
        throw ReadProblem.malformed("text follows the graph; give each graph a file of its own");
      }
    }
    if (Pattern.compile("(?i)-[->]\\s*subgraph\\s+id|subgraph\\s+id\\s*\\{[^{}]*\\}\\s*-[->]")
        .matcher(skeleton)
        .find()) {
      throw ReadProblem.malformed("an edge ends at a named subgraph; list its vertices in braces");
    }
  }

  /** The last one given is in force. */
  private static String direction(Map<String, Attribute> attributes, String usual) {
    return attributes.entrySet().stream()
        .filter(entry -> untagged(entry.getKey()).equals("dir") && entry.getValue() != null)
        .max(Comparator.comparingInt(entry -> Integer.parseInt(entry.getKey().replace(":dir", ""))))
        .map(entry -> untagged(entry.getValue().getValue()))
        .filter(direction -> !direction.isEmpty())
        .orElse(usual);
  }
}
