package dev.nimbus.table;

import dev.nimbus.error.Failure;
import dev.nimbus.space.BoardSpace;
import dev.nimbus.space.SidedSpace;
import dev.nimbus.space.Space;
import dev.nimbus.storage.Folder;
import java.io.IOException;
import java.text.Normalizer;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A table that is asked about positions in text. */
public interface Inquiry {
  /** Whether a line of standard input is no position, but a header, a comment or empty. */
  boolean passesOver(String line) throws IOException;

  /** Refuses a position that the table cannot answer for. */
  void check(String text) throws IOException;

  Answer answer(String text) throws IOException;

  /** Why winning moves cannot be given, if they cannot. */
  default Optional<String> obstacleToMoves() {
    return Optional.empty();
  }

  static Inquiry of(Folder folder, Manifest manifest, boolean trust) throws IOException {
    Optional<GraphTable> graph = GraphTable.of(folder, manifest);
    if (graph.isPresent()) {
      return new OfGraph(new GraphProber(graph.get()));
    }
    Table table = Table.of(folder, manifest, trust);
    return table.problem().isDuel()
        ? new DuelInquiry(table)
        : new OfGame(table.problem().space(), Prober.of(table), table.obstacleToRules());
  }

  /** Comments, and the empty rows of a spreadsheet. */
  private static boolean isEmpty(String line) {
    return line.matches("(?U)\\s*#.*|[\\s,;\"]*");
  }

  static boolean isNoPosition(String line, Space space) {
    // A board may begin with the sign of a comment.
    boolean board =
        (space instanceof BoardSpace || space instanceof SidedSpace)
            && line.strip().matches("[#xXaA.]*[xXaA.][#xXaA./]*(:\\w+)?|#+/[#xXaA./]*(:\\w+)?");
    boolean oneRow =
        space instanceof BoardSpace squares && line.strip().equals("#".repeat(squares.squares()));
    return (isEmpty(line) && !board && !oneRow)
        || line.replaceAll("[\\s,;\"]", "").equalsIgnoreCase(String.join("", space.columns()));
  }

  /** Of an impartial game with rules. */
  record OfGame(Space space, Prober prober, Optional<String> obstacleToMoves) implements Inquiry {
    @Override
    public boolean passesOver(String line) {
      return isNoPosition(line, space);
    }

    @Override
    public void check(String text) {
      prober.parse(text);
    }

    @Override
    public Answer answer(String text) throws IOException {
      long[] position = prober.parse(text);
      Prober.Found found = prober.probe(position);
      return new Answer(
          space.format(position),
          found.losing() ? "P" : "N",
          found.grundy(),
          found.remoteness(),
          null,
          found.losing() || obstacleToMoves.isEmpty()
              ? found.winningMoves().stream().map(prober::format).toList()
              : null,
          Stream.concat(Stream.of(position), found.winningMoves().stream())
              .filter(option -> option.length == position.length)
              .map(option -> space.draw(position, option))
              .filter(picture -> !picture.isEmpty())
              .toList(),
          null);
    }
  }

  /** Of a graph. */
  record OfGraph(GraphProber prober) implements Inquiry {
    @Override
    public boolean passesOver(String line) throws IOException {
      return (isEmpty(line) || bare(line).equalsIgnoreCase("vertex")) && vertex(line).isEmpty();
    }

    /** The id as it was typed or, failing that, as a CSV file would mean it, or composed. */
    private Optional<String> vertex(String text) throws IOException {
      for (String name : List.of(text, bare(text), composed(text), composed(bare(text)))) {
        if (prober.has(name)) {
          return Optional.of(name);
        }
      }
      return Optional.empty();
    }

    private static String composed(String text) {
      return Normalizer.normalize(text, Normalizer.Form.NFC);
    }

    private static String bare(String text) {
      String name = text.strip();
      return name.matches("(?s)\".*\"")
          ? name.substring(1, name.length() - 1).replace("\"\"", "\"")
          : name;
    }

    /** The id, or a refusal. */
    public String known(String text) throws IOException {
      return vertex(text)
          .orElseThrow(() -> Failure.refused("the graph has no vertex '" + text + "'"));
    }

    @Override
    public void check(String text) throws IOException {
      known(text);
    }

    @Override
    public Answer answer(String text) throws IOException {
      return prober.probe(known(text));
    }
  }
}
