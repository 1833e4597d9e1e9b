package dev.nimbus.family.graph.check;

import dev.nimbus.engine.verify.TableCheck;
import dev.nimbus.engine.verify.VerifyJob;
import dev.nimbus.family.graph.read.GraphTable;
import java.util.Objects;

/** Checks the table of a graph against the edges that it stores. */
public record GraphTableCheck(GraphTable table) implements TableCheck {
  @Override
  public void checkRows(VerifyJob job) {
    GraphCheck.run(table, job.scratchFile(""), job.cluster()).forEach(job::add);
    if (table.schema().goal().loopyValues()) {
      LoopyValueCheck.run(table);
    }
    job.remark(
        "checked",
        "all %,d vertices, against the %,d stored edges"
            .formatted(job.checked(), job.totals().edges()));
    job.remark(
        "graph",
        "the one of those edges, whose digest is %s; its files were not read"
            .formatted(Objects.requireNonNull(job.totals().graph()).edgesDigest()));
  }
}
