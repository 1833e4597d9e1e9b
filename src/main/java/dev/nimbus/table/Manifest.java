package dev.nimbus.table;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nimbus.storage.Folder;
import java.io.IOException;
import java.util.List;

/** The description of a finished table. It is written last, so it exists only if the table does. */
public record Manifest(Job job, Totals totals, List<TableFile> files) {
  public static final String FILE = "manifest.json";

  /** The digest of the values or, if there are none, of the P-positions. */
  public String digest() {
    return job.recipe().pOnly() ? totals.pPositionsDigest() : totals.valuesDigest();
  }

  public long rows() {
    return job.recipe().pOnly() ? totals.pPositions() : totals.values();
  }

  public long bytes() {
    return files.stream().mapToLong(TableFile::bytes).sum();
  }

  ObjectNode toJson() {
    ObjectNode json = job.toJson().put("digest", digest());
    json.set("totals", Json.tree(totals));
    ArrayNode list = json.putArray("files");
    files.forEach(file -> list.add(Json.tree(file)));
    return json;
  }

  static Manifest read(Folder folder) throws IOException {
    ObjectNode json = Json.read(folder, FILE);
    return new Manifest(
        Job.fromJson(json),
        Json.convert(json.path("totals"), Totals.class),
        List.of(Json.convert(json.path("files"), TableFile[].class)));
  }
}
