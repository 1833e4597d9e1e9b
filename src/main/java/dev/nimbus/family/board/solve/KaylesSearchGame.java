package dev.nimbus.family.board.solve;

import dev.nimbus.engine.Grid;
import dev.nimbus.engine.search.SearchGame;
import dev.nimbus.family.board.rules.GraphKayles;
import dev.nimbus.family.board.rules.KaylesGame;
import dev.nimbus.family.board.rules.UndirectedGraph;
import dev.nimbus.family.board.space.KaylesText;
import dev.nimbus.table.format.StoredRules;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.collections4.ListUtils;
import org.jspecify.annotations.Nullable;

/**
 * Node Kayles or Arc Kayles for the search. A position is two words, with a bit for each vertex
 * that is left.
 *
 * @param automorphisms a group of them
 */
public record KaylesSearchGame(
    KaylesGame game, UndirectedGraph graph, boolean misere, List<int[]> automorphisms)
    implements SearchGame {
  public static KaylesSearchGame of(KaylesGame game, boolean misere) {
    UndirectedGraph graph = game.graph();
    return new KaylesSearchGame(
        game,
        graph,
        misere,
        game.board().filter(PackedBoard::fits).isPresent() ? List.of() : Automorphisms.of(graph));
  }

  private Optional<Grid> packed() {
    return game.board().filter(PackedBoard::fits);
  }

  @Override
  public String spec() {
    return game.spec();
  }

  @Override
  public @Nullable StoredRules stored() {
    return game instanceof GraphKayles kayles ? kayles.stored() : null;
  }

  private static long[] words(BitSet left) {
    return Arrays.copyOf(left.toLongArray(), 2);
  }

  @Override
  public long[] parse(String text) {
    return words(new KaylesText(game).parse(text));
  }

  @Override
  public String format(long[] position) {
    return new KaylesText(game).format(BitSet.valueOf(position));
  }

  @Override
  public List<String> draw(long[] from, long[] to) {
    List<String> picture = new KaylesText(game).picture(BitSet.valueOf(from), BitSet.valueOf(to));
    return picture.isEmpty() ? picture : ListUtils.union(List.of(""), picture);
  }

  @Override
  public List<List<long[]>> options(long[] position) {
    BitSet left = BitSet.valueOf(position);
    return left.stream()
        .boxed()
        .flatMap(
            vertex -> {
              IntStream around = IntStream.of(graph.neighbours()[vertex]);
              return game.takesEdges()
                  ? around
                      .filter(other -> other > vertex && left.get(other))
                      .mapToObj(other -> without(left, vertex, IntStream.of(other)))
                  : Stream.of(without(left, vertex, around));
            })
        .distinct()
        .map(option -> List.of(words(option)))
        .toList();
  }

  private static BitSet without(BitSet left, int vertex, IntStream others) {
    BitSet option = (BitSet) left.clone();
    option.clear(vertex);
    others.forEach(option::clear);
    return option;
  }

  private boolean hasLoops() {
    return game.takesEdges() && packed().isPresent();
  }

  @Override
  public int width() {
    return graph.size() <= Long.SIZE && !hasLoops() ? 1 : 2;
  }

  @Override
  public Expander expander() {
    return packed()
        .<Expander>map(grid -> new PackedBoard(grid, game.takesEdges(), misere))
        .orElseGet(() -> new GraphExpander(this));
  }

  private static String hex(long[] set) {
    return set[1] == 0 ? Long.toHexString(set[0]) : "%x%016x".formatted(set[1], set[0]);
  }

  @Override
  public String claimed(long[] position) {
    return hex(position) + (hasLoops() ? ":0" : "");
  }

  private long[] vertices(long[] key, int word) {
    return packed()
        .map(grid -> new long[] {PackedBoard.unpack(grid, key[word]), 0})
        .orElseGet(() -> Arrays.copyOf(key, 2));
  }

  @Override
  public String claimedKey(long[] key) {
    return hex(vertices(key, 0)) + (hasLoops() ? ":" + hex(vertices(key, 1)) : "");
  }

  @Override
  public String formatKey(long[] key) {
    return hasLoops() && key[1] != 0
        ? String.join(
                "/",
                new KaylesText(game)
                    .picture(
                        BitSet.valueOf(vertices(key, 0)),
                        BitSet.valueOf(vertices(new long[] {key[0] ^ key[1]}, 0))))
            + ", in which a move may take an o alone,"
        : format(vertices(key, 0));
  }

  @Override
  public List<int[]> symmetries() {
    return game.board().isPresent() ? List.of() : automorphisms;
  }
}
