package dev.nimbus.spark;

import dev.nimbus.graph.Ids;
import dev.nimbus.storage.Folder;
import dev.nimbus.storage.Packer;
import dev.nimbus.storage.Parcels;
import dev.nimbus.table.GraphTable;
import dev.nimbus.verify.GraphCheck;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.function.BiConsumer;

/** The three jobs of {@link GraphCheck}, and the letters between them. */
record GraphProof(GraphTable table, Folder scratch, String directory) implements Serializable {
  List<GraphCheck.Passed> run(Cluster cluster, Progress progress) {
    int blocks = table.ranges().blocks();
    progress.start("steps", 3L * blocks, 0, 0);
    cluster.run(blocks, block -> ask((int) block), progress::advance);
    cluster.run(blocks, block -> answer((int) block), progress::advance);
    return cluster.run(blocks, block -> check((int) block), progress::advance);
  }

  private Parcels letter(String kind, int block) {
    return new Parcels(scratch, directory + "/" + kind + "/" + block);
  }

  private boolean ask(int block) throws IOException {
    List<Ids> questions = new GraphCheck(table, block).questions();
    letter("questions", block)
        .write(questions.size(), (owner, out) -> questions.get(owner).write(out));
    return true;
  }

  private boolean answer(int block) throws IOException {
    BiConsumer<Ids, Packer> answerer = new GraphCheck(table, block).answerer();
    letter("answers", block)
        .write(
            table.ranges().blocks(),
            (asker, out) -> answerer.accept(Ids.read(letter("questions", asker).read(block)), out));
    return true;
  }

  private GraphCheck.Passed check(int block) throws IOException {
    return new GraphCheck(table, block).run(owner -> letter("answers", owner).read(block));
  }
}
