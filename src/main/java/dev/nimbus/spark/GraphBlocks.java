package dev.nimbus.spark;

import dev.nimbus.graph.Adjacency;
import dev.nimbus.graph.IdIndex;
import dev.nimbus.graph.Ids;
import dev.nimbus.graph.Ranges;
import dev.nimbus.storage.Folder;
import dev.nimbus.storage.Parcel;
import dev.nimbus.storage.Parcels;
import dev.nimbus.traversal.Piece;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/**
 * The letters by which a graph's blocks turn ids into numbers. A block asks the owner of each
 * edge's target, and the owner numbers the sinks that it thereby hears of. No task ever holds all
 * the ids.
 *
 * @param directory for the letters of this attempt
 * @param asked for each block, the letter that its stored edges came with
 */
record GraphBlocks(Folder folder, String directory, List<String> asked) implements Serializable {
  /** The parcels that come before those for each block. */
  private static final int SOURCES = 0;

  private static final int SHAPE = 1;
  private static final int QUESTIONS = 2;

  static void ask(Parcels letter, Adjacency edges, Ranges ranges) throws IOException {
    int[] owners = ranges.owners(edges.targets());
    List<Ids> questions = ranges.questions(edges.targets(), owners);
    letter.write(
        QUESTIONS + ranges.blocks(),
        (parcel, out) -> {
          if (parcel == SHAPE) {
            out.ints(edges.bounds());
            out.ints(owners);
          } else {
            Ids ids = parcel == SOURCES ? edges.sources() : questions.get(parcel - QUESTIONS);
            ids.write(out);
          }
        });
  }

  static boolean isIntact(Parcels letter, Ranges ranges) {
    return letter.isIntact(QUESTIONS + ranges.blocks());
  }

  int count() {
    return asked.size();
  }

  Parcels letter(String kind, long index) {
    return new Parcels(folder, directory + "/" + kind + "/" + index);
  }

  private Parcel asked(int block, int parcel) {
    return new Parcels(folder, asked.get(block)).read(parcel);
  }

  /** Answers every block, and returns how many vertices this one has. */
  int answer(int block) throws IOException {
    Ids vertices = Ids.read(asked(block, SOURCES));
    IdIndex index = new IdIndex(vertices);
    letter("answers", block)
        .write(
            count() + 1,
            (parcel, out) -> {
              if (parcel == count()) {
                vertices.write(out);
              } else {
                out.ints(index.findOrAdd(Ids.read(asked(parcel, QUESTIONS + block))));
              }
            });
    return vertices.size();
  }

  /** By their numbers within the block. */
  Ids vertices(int block) {
    return Ids.read(letter("answers", block).read(count()));
  }

  /**
   * {@code firsts} has the number of each block's first vertex, and then the number of them all.
   */
  Piece piece(int block, int[] firsts) {
    Parcel shape = asked(block, SHAPE);
    int[] sources = shape.ints();
    int[] bounds = Arrays.copyOf(sources, firsts[block + 1] - firsts[block] + 1);
    Arrays.fill(bounds, sources.length, bounds.length, sources[sources.length - 1]);
    int[] targets = shape.ints();
    int[][] answers = new int[count()][];
    Arrays.setAll(answers, owner -> letter("answers", owner).read(block).ints());
    int[] next = new int[count()];
    for (int edge = 0; edge < targets.length; edge++) {
      int owner = targets[edge];
      targets[edge] = firsts[owner] + answers[owner][next[owner]++];
    }
    return new Piece(firsts[block], bounds, targets);
  }
}
