package dev.nimbus.family.graph.check;

import dev.nimbus.core.storage.ScratchFile;
import dev.nimbus.core.storage.SectionWriter;
import dev.nimbus.engine.Tasks;
import dev.nimbus.engine.verify.VerifyJob;
import dev.nimbus.family.graph.GraphTable;
import dev.nimbus.table.format.Ids;
import java.io.Serializable;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * The three jobs of {@link GraphCheck}, and the messages between them.
 *
 * @param scratch how the names of those begin
 */
public record GraphVerification(GraphTable table, ScratchFile scratch) implements Serializable {
  public List<VerifyJob.Passed> run(Tasks tasks) {
    tasks.stage("questions", table.blocks(), Tasks.of(block -> ask((int) block)));
    tasks.stage("answers", table.blocks(), Tasks.of(block -> answer((int) block)));
    return tasks.stage(
        "blocks",
        table.blocks(),
        block ->
            new GraphCheck(table, (int) block)
                .run(owner -> message("answers", owner).read((int) block)));
  }

  private ScratchFile message(String kind, int block) {
    return new ScratchFile(scratch.folder(), scratch.name() + kind + "/" + block);
  }

  private void ask(int block) {
    List<Ids> questions = new GraphCheck(table, block).questions();
    message("questions", block)
        .write(questions.size(), (owner, out) -> questions.get(owner).write(out));
  }

  private void answer(int block) {
    BiConsumer<Ids, SectionWriter> answerer = new GraphCheck(table, block).answerer();
    message("answers", block)
        .write(
            table.ranges().blocks(),
            (asker, out) ->
                answerer.accept(Ids.read(message("questions", asker).read(block)), out));
  }
}
