package dev.nimbus.family.board.space;

import dev.nimbus.core.Failure;
import java.text.Normalizer;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A position of a game on a graph as text: {@code start}, or the ids of the vertices that are left.
 * A backslash keeps a comma within an id.
 */
public record VertexList(List<String> ids) {
  private static final Pattern ID = Pattern.compile("(?s)(?:[^,\\\\]|\\\\.?)++");

  public BitSet parse(String text) {
    String list = text.strip().replaceFirst("(?s)^\"(.*)\"$", "$1").replace("\"\"", "\"");
    BitSet left = new BitSet();
    if (list.equalsIgnoreCase("start")) {
      left.set(0, ids.size());
      return left;
    }
    for (String typed :
        ID.matcher(list)
            .results()
            .map(found -> found.group().replaceAll("\\\\([,\\\\])", "$1"))
            .toList()) {
      String id =
          Normalizer.normalize(ids.contains(typed) ? typed : typed.strip(), Normalizer.Form.NFC);
      int vertex = ids.indexOf(id);
      if (vertex < 0 || left.get(vertex)) {
        throw Failure.refused(
            "bad position '%s': %s; write start, or the vertices that are left, with commas"
                .formatted(
                    text,
                    vertex < 0
                        ? "the graph has no vertex '" + id + "'"
                        : "it has the vertex '" + id + "' twice"));
      }
      left.set(vertex);
    }
    return left;
  }

  public String format(BitSet left) {
    String list =
        left.stream()
            .mapToObj(vertex -> ids.get(vertex).replaceAll("[,\\\\]", "\\\\$0"))
            .collect(Collectors.joining(","));
    return left.cardinality() == ids.size()
        ? "start"
        : list.equalsIgnoreCase("start") ? list + "," : list;
  }
}
