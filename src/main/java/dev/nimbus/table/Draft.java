package dev.nimbus.table;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nimbus.error.Words;
import dev.nimbus.graph.Ids;
import dev.nimbus.plan.Plan;
import dev.nimbus.plan.Problem;
import dev.nimbus.storage.Folder;
import dev.nimbus.storage.Tokens;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A table that is being written. Its blocks gather under {@code _work/}, each under a name of its
 * own attempt, and count as finished once their receipt is there. Any step may be cut short or run
 * twice.
 */
public record Draft(Folder folder, Job job) implements Serializable {
  public static final String WORK = "_work";

  private static final Pattern SCRAP = Pattern.compile("cycle\\.txt|(run|tmp)-" + Tokens.PATTERN);

  /** Begins a job. An earlier table in the folder stays whole until {@link #publish}. */
  public static Draft start(Folder folder, Job job) throws IOException {
    Draft draft = new Draft(folder, job);
    folder.write(draft.marker(), new byte[0]);
    draft.writeAtomically(Job.FILE, job.toJson());
    draft.removeFromWork(name -> !name.equals(draft.runName()));
    return draft;
  }

  /** The same run with another plan. Its letters stay, and its blocks are forgotten. */
  public Draft revise(Plan plan) throws IOException {
    Draft revised = new Draft(folder, Job.of(plan, job.run()));
    if (!revised.equals(this)) {
      folder.delete(path("receipts"));
      writeAtomically(Job.FILE, revised.job.toJson());
    }
    return revised;
  }

  /** The same run, with what has been learnt of its graph. */
  public Draft restate(Job known) throws IOException {
    writeAtomically(Job.FILE, known.toJson());
    return new Draft(folder, known);
  }

  /** Leaves a cycle that is too long to print until the next run, and returns where. */
  public String keepCycle(Ids cycle) throws IOException {
    String name = WORK + "/cycle.txt";
    try (PrintWriter out = new PrintWriter(folder.create(name), false, StandardCharsets.UTF_8)) {
      IntStream.range(0, cycle.size())
          .forEach(step -> out.println(Words.printable(cycle.name(step))));
    }
    return folder.path(name);
  }

  /** Leaves the folder to the finished table that it still holds, if any. */
  public void abandon() throws IOException {
    Optional<Job> finished = Json.readIfIntact(folder, Manifest.FILE).map(Job::fromJson);
    if (finished.isPresent()) {
      writeAtomically(Job.FILE, finished.get().toJson());
    } else {
      folder.delete(Job.FILE);
    }
    removeWork();
  }

  /** A name within this run's work. */
  public String path(String name) {
    return WORK + "/" + runName() + "/" + name;
  }

  private String runName() {
    return "run-" + job.run();
  }

  /** A file that exists from the start of this run until it is published. */
  public String marker() {
    return path("started");
  }

  public boolean isStarted() throws IOException {
    return folder.exists(marker());
  }

  /** A writer for one attempt at a block. */
  public BlockWriter writer(Problem problem, long block) {
    return new BlockWriter(folder, part -> attempt(part, block), problem, block);
  }

  /** A name of its own for a file of a block. */
  String attempt(Part part, long block) {
    return path("blocks/" + block + "-" + Tokens.next() + "." + part.folder());
  }

  /** Makes a block count as finished, unless another attempt was first. */
  public void commit(Receipt receipt) throws IOException {
    if (!folder.exists(receiptPath(receipt.block()))) {
      writeAtomically(receiptPath(receipt.block()), Json.tree(receipt));
    }
  }

  public void forget(long block) throws IOException {
    folder.delete(receiptPath(block));
  }

  private String receiptPath(long block) {
    return path("receipts/" + block);
  }

  public long[] finishedBlocks() throws IOException {
    return folder.list(path("receipts")).keySet().stream()
        .filter(name -> name.matches("[0-9]+"))
        .mapToLong(Long::parseLong)
        .toArray();
  }

  /** A finished block's receipt, if it and every byte of its table files are intact. */
  public Optional<Receipt> intactReceipt(long block) throws IOException {
    Optional<Receipt> receipt =
        Json.readIfIntact(folder, receiptPath(block))
            .map(json -> Json.convert(json, Receipt.class));
    for (Map.Entry<Part, TableFile> entry :
        receipt.map(Receipt::files).orElse(Map.of()).entrySet()) {
      TableFile file = entry.getValue();
      // An interrupted publication may have moved it already.
      if (!(folder.exists(file.path()) ? file : file.at(entry.getKey().path(block)))
          .isIntact(folder)) {
        return Optional.empty();
      }
    }
    return receipt;
  }

  /** Removes the manifest, puts every block's files in place, and writes the manifest. */
  public Manifest publish(Collection<Receipt> receipts) throws IOException {
    Map<String, TableFile> files = new TreeMap<>();
    Totals totals = Totals.NONE;
    for (Receipt receipt : receipts) {
      receipt.files().forEach((part, file) -> files.put(part.path(receipt.block()), file));
      totals = totals.plus(receipt.totals());
    }
    folder.delete(Manifest.FILE);
    removeFilesOtherThan(files.keySet());
    Set<String> waiting = folder.list(path("blocks")).keySet();
    for (Map.Entry<String, TableFile> entry : files.entrySet()) {
      String from = entry.getValue().path();
      if (waiting.contains(from.substring(from.lastIndexOf('/') + 1))) {
        folder.move(from, entry.getKey());
      }
      entry.setValue(entry.getValue().at(entry.getKey()));
    }
    Manifest manifest = new Manifest(job, totals, List.copyOf(files.values()));
    Table.checkListing(folder, manifest);
    writeAtomically(Manifest.FILE, manifest.toJson());
    removeWork();
    return manifest;
  }

  private void removeFilesOtherThan(Set<String> kept) throws IOException {
    for (Part part : Part.values()) {
      for (String name : folder.list(part.folder()).keySet()) {
        String path = part.folder() + "/" + name;
        if (Part.isFileName(name) && !kept.contains(path)) {
          folder.delete(path);
        }
      }
      folder.deleteIfEmpty(part.folder());
    }
  }

  /** Removes this run's work, once it is published. */
  public void removeWork() throws IOException {
    removeFromWork(name -> name.equals(runName()) || name.startsWith("tmp-"));
  }

  /** Never touches a name that Nimbus would not have chosen. */
  private void removeFromWork(Predicate<String> which) throws IOException {
    for (String name : folder.list(WORK).keySet()) {
      if (SCRAP.matcher(name).matches() && which.test(name)) {
        folder.delete(WORK + "/" + name);
      }
    }
  }

  private void writeAtomically(String name, ObjectNode json) throws IOException {
    String temporary = WORK + "/tmp-" + Tokens.next();
    folder.write(temporary, Json.seal(json));
    folder.move(temporary, name);
  }
}
