package dev.nimbus.engine.read;

import dev.nimbus.core.space.OptionList;
import dev.nimbus.core.space.Space;
import dev.nimbus.core.storage.Folder;
import dev.nimbus.engine.Problem;
import dev.nimbus.engine.exchange.BlockExchange;
import dev.nimbus.engine.exchange.Waves;
import dev.nimbus.engine.plan.Plan;
import dev.nimbus.engine.verify.Comparison;
import dev.nimbus.engine.verify.SampleCheck;
import dev.nimbus.engine.verify.VerifyJob;
import dev.nimbus.table.format.Manifest;
import dev.nimbus.table.read.Cells;
import dev.nimbus.table.read.Table;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The table of a {@link Problem}, in the blocks of its plan. */
public class BlockTable implements TableReader {
  private final Table table;
  private final Plan plan;
  private transient @Nullable StoredValues values;

  public BlockTable(Problem problem, Folder folder, Manifest manifest) {
    table = new Table(folder, manifest, problem.schema());
    plan = problem.plan(manifest.job().layout());
  }

  @Override
  public Table table() {
    return table;
  }

  public Plan plan() {
    return plan;
  }

  public Problem problem() {
    return plan.problem();
  }

  public StoredValues values() {
    if (values == null) {
      values = new StoredValues(table, plan);
    }
    return values;
  }

  @Override
  public boolean passesOver(String line) {
    Space space = problem().space();
    return (TableReader.isBlank(line) && !space.looksLikePosition(line.strip()))
        || line.replaceAll("[\\s,;\"]", "").equalsIgnoreCase(String.join("", space.columns()));
  }

  @Override
  public void require(String position) {
    problem().space().parse(position);
  }

  @Override
  public Answer probe(String text) {
    Space space = problem().space();
    long[] position = space.parse(text);
    ValueSource.Value own = values().of(List.of(position)).get(0);
    boolean loses = own.value() == 0;
    boolean lists = loses || obstacleToMoves().isEmpty();
    List<long[]> moves = lists && !loses ? values().winningMoves(position) : List.of();
    return new Answer(
        space.format(position),
        loses ? "P" : "N",
        hasValues() ? own.value() : null,
        problem().remoteness() ? own.remoteness() : null,
        null,
        lists ? moves.stream().map(move -> OptionList.format(move, space)).toList() : null,
        Stream.concat(Stream.of(position), moves.stream())
            .filter(option -> option.length == position.length)
            .map(option -> space.draw(position, option))
            .filter(picture -> !picture.isEmpty())
            .toList(),
        null);
  }

  @Override
  public SolvedPosition position(String text) {
    requireMoves();
    return RulePosition.of(problem(), values(), problem().space().parse(text));
  }

  @Override
  public Optional<String> obstacleToMoves() {
    return problem().provenance().obstacle();
  }

  @Override
  public boolean hasValues() {
    return !problem().hasOutcomesOnly();
  }

  @Override
  public long[] blocks() {
    return plan.tiling().all();
  }

  @Override
  public void scan(long block, Visitor visitor) {
    new BlockScan(this, block).run(visitor);
  }

  @Override
  public String format(Cells cells) {
    Space space = problem().space();
    return space.format(
        IntStream.range(0, space.columns().size()).mapToLong(cells::number).toArray());
  }

  @Override
  public void checkRows(VerifyJob job) {
    problem().provenance().audit(plan, job.cluster());
    new Waves(plan, plan.method().partitionToCheck(plan), job.store())
        .<VerifyJob.Passed>run(
            job.cluster(), LongSet.of(), this::checkBlock, wave -> wave.forEach(job::add));
    job.remark(
        "checked",
        "all %,d positions, against %s"
            .formatted(job.checked(), plan.method().checkedAgainst(problem())));
  }

  /** The earlier waves must have passed, so that the first difference is no echo of a wrong row. */
  public VerifyJob.Passed checkBlock(long block, BlockExchange exchange) {
    Comparison stored = new Comparison(this, block);
    problem().toRows(expected -> plan.method().check(this, block, exchange, expected), stored);
    return new VerifyJob.Passed(
        problem().space().positionsIn(plan.tiling(), block), stored.finish());
  }

  @Override
  public void checkSample(VerifyJob job) {
    job.sample((seed, count) -> SampleCheck.run(this, seed, count));
  }

  @Override
  public BlockTable asBlockTable() {
    return this;
  }
}
