package dev.nimbus.engine.input;

import dev.nimbus.core.Setting;
import dev.nimbus.engine.input.Dialect.Syntax;
import dev.nimbus.engine.input.Head.Row;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a text file says of its own format and direction, before its edges. */
final class Preamble {
  private static final String MATRIX_MARKET = "(?i)\\s*%+\\s*MatrixMarket\\b.*";
  private static final String KONECT = "%\\s*(a?sym|bip)(\\s+[a-z]+)?\\s*";
  private static final String DIMACS = "p\\s+(sp|max|min|asn|edges?|col)(\\s+\\d{1,18}){2}\\s*";

  private static final Pattern SNAP_COUNTS =
      Pattern.compile("(?i)[#%\\s]+(?:nodes|vertices):\\s*(\\d{1,18})(?:,?\\s.*)?");
  private static final Pattern KONECT_COUNTS =
      Pattern.compile("%\\s*\\d+\\s+(\\d{1,18})\\s+\\1\\s*");

  private Preamble() {}

  /** Nothing, if the file does not name its format. */
  static Optional<Dialect> dialect(Head head) {
    Optional<Row> banner = find(head.comments, MATRIX_MARKET);
    if (banner.isPresent()) {
      head.reading.requireNoLayout("Matrix Market");
      return Optional.of(matrixMarket(banner.get(), head.first()));
    }
    Optional<Row> problem = dimacsProblem(head);
    if (problem.isPresent()) {
      head.reading.requireNoLayout("DIMACS");
      return Optional.of(dimacs(problem.get()));
    }
    Optional<Row> konect = find(head.comments, KONECT);
    if (konect.isPresent()) {
      head.reading.requireNoLayout("a KONECT file");
      return Optional.of(konect(konect.get(), head));
    }
    return isAdjacencyList(head.comments) ? Optional.of(networkx(head)) : Optional.empty();
  }

  static boolean isUndirected(Head head) {
    Optional<Row> banner = find(head.comments, MATRIX_MARKET).or(() -> dimacsProblem(head));
    if (banner.isPresent()) {
      return banner.get().text().matches("(?i).*\\b(symmetric|hermitian|edges?|col)\\b.*");
    }
    if (find(head.comments, "%\\s*sym(\\s+[a-z]+)?\\s*|(?i)[#%\\s]+undirected\\b.*").isPresent()) {
      return true;
    }
    Optional<Row> hint = find(head.comments, "(?i).*\\b(undirected|directed\\W+(false|no))\\b.*");
    if (hint.isPresent()) {
      throw hint.get()
          .refused(
              "may say that edges go both ways; if they do, add the first line '# Undirected', and if not, pass over it with "
                  + Setting.SKIP_LINES);
    }
    return false;
  }

  /** How many vertices a comment of SNAP's or KONECT's gives the graph, or 0. */
  static long declaredVertices(Head head) {
    Pattern count = find(head.comments, KONECT).isPresent() ? KONECT_COUNTS : SNAP_COUNTS;
    return head.comments.stream()
        .map(row -> count.matcher(row.text()))
        .filter(Matcher::matches)
        .mapToLong(found -> Long.parseLong(found.group(1)))
        .findFirst()
        .orElse(0);
  }

  private static Optional<Row> find(List<Row> rows, String pattern) {
    return rows.stream().filter(row -> row.text().matches(pattern)).findFirst();
  }

  private static Dialect matrixMarket(Row banner, Row size) {
    if (!banner.text().matches("(?i).*\\smatrix\\s+coordinate\\s.*")) {
      throw banner.refused("is a dense matrix or a vector; save it as a sparse matrix");
    }
    if (!size.text().matches("\\s*\\d{1,18}(\\s+\\d{1,18}){2}\\s*")) {
      throw size.refused("should give the numbers of rows, columns and entries");
    }
    long[] counts = numbers(size, 0);
    if (counts[0] != counts[1]) {
      throw size.refused(
          "gives a matrix that is not square, so its rows and columns are not the same vertices");
    }
    long[] sizes = {counts[0], counts[2]};
    return new Dialect(Syntax.MATRIX_MARKET, size.end(), Fields.BLANKS, 0, 1, 4, List.of(), sizes);
  }

  private static Optional<Row> dimacsProblem(Head head) {
    return head.rows.stream()
        .filter(row -> !row.isDimacsComment())
        .findFirst()
        .filter(row -> row.text().matches(DIMACS));
  }

  private static Dialect dimacs(Row problem) {
    long[] counts = numbers(problem, 2);
    return new Dialect(
        Syntax.DIMACS, problem.end(), Fields.BLANKS, 1, 2, Dialect.ANY_WIDTH, List.of(), counts);
  }

  private static long[] numbers(Row row, int skipped) {
    return Stream.of(row.text().strip().split("\\s+"))
        .skip(skipped)
        .mapToLong(Long::parseLong)
        .toArray();
  }

  /** An edge may be followed by its weight and its time. */
  private static Dialect konect(Row kind, Head head) {
    if (kind.text().contains("bip")) {
      throw kind.refused(
          "says that each of two sides is numbered from 1, so an id names two vertices; give the sides different ids, and remove this line");
    }
    if (kind.text().contains("dynamic")) {
      throw kind.refused("says that lines add and remove edges; list only the edges that remain");
    }
    return Dialect.of(Syntax.EDGES, head.first().offset(), Fields.BLANKS, 4);
  }

  /** By the time stamp that networkx's write_adjlist puts on the second line. */
  static boolean isAdjacencyList(List<Row> comments) {
    return comments.size() > 1
        && comments.get(1).text().matches("# GMT \\w{3} \\w{3} [ \\d]\\d [\\d:]{8} \\d{4}");
  }

  private static Dialect networkx(Head head) {
    ReadOptions.Format format = head.reading.format();
    if (!head.reading.columns().isEmpty()
        || (format != ReadOptions.Format.AUTO && format != ReadOptions.Format.ADJACENCY)) {
      head.reading.requireNoLayout("an adjacency list of networkx");
    }
    Optional<Row> attributes = find(head.rows, ".*\\W\\{('.*)?\\}");
    if (attributes.isPresent()) {
      throw attributes
          .get()
          .refused("is from networkx's write_multiline_adjlist; use its write_adjlist");
    }
    return Sniffer.adjacency(head, Syntax.ADJACENCY);
  }
}
