package dev.nimbus.table.format;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nimbus.core.Failure;
import dev.nimbus.core.storage.Folder;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** The description of a finished table. It is written last, so it exists only if the table does. */
public record Manifest(Job job, Totals totals, List<TableFile> files) implements Serializable {
  public static final String FILE = "manifest.json";

  /** The digest of the values or, if there are none, of the P-positions. */
  public String digest() {
    return job.spec().pOnly() ? totals.pPositionsDigest() : totals.valuesDigest();
  }

  public long rows() {
    return job.spec().pOnly() ? totals.pPositions() : totals.values();
  }

  public long bytes() {
    return files.stream().mapToLong(TableFile::bytes).sum();
  }

  public ObjectNode toJson() {
    ObjectNode json = job.toJson().put("digest", digest());
    json.set("totals", Json.tree(totals));
    return json.set("files", Json.node(files));
  }

  /** Reads the manifest, or says why the folder holds no finished table. */
  public static Manifest read(Folder folder) {
    if (!folder.exists(FILE)) {
      throw absence(folder);
    }
    ObjectNode json = Json.read(folder, FILE);
    return new Manifest(
        Job.fromJson(json),
        Json.convert(json.path("totals"), Totals.class),
        List.of(Json.convert(json.path("files"), TableFile[].class)));
  }

  private static Failure absence(Folder folder) {
    Job job = Job.read(folder).orElse(null);
    if (job == null) {
      return Failure.refused("there is no table in " + folder.path(""));
    }
    return folder.exists(job.marker())
        ? Failure.refused(
            "the table in %s is unfinished; to finish it, solve %s there again"
                .formatted(folder.path(""), job.spec().describe()))
        : Failure.damaged(folder.path(FILE) + " is missing");
  }

  public TableSpec spec() {
    return job.spec();
  }

  /** Checks, without reading them, that the files are the ones that the manifest lists. */
  public void checkListing(Folder folder) {
    Map<String, Long> found = new TreeMap<>();
    for (String part : Part.folders()) {
      folder.list(part).entrySet().stream()
          .filter(entry -> !Folder.isHidden(entry.getKey()))
          .forEach(entry -> found.put(part + "/" + entry.getKey(), entry.getValue()));
    }
    for (TableFile file : files) {
      file.checkSize(folder, Objects.requireNonNullElse(found.remove(file.path()), Folder.NO_FILE));
    }
    if (!found.isEmpty()) {
      throw Failure.damaged(
          folder.path(found.keySet().iterator().next())
              + " is not in the manifest, yet readers of its folder would take it for rows");
    }
  }
}
