package dev.nimbus.family.oneheap.quotient;

import dev.nimbus.core.storage.Durability;
import dev.nimbus.core.storage.Folder;
import dev.nimbus.table.commit.FolderKind;
import dev.nimbus.table.format.Job;
import dev.nimbus.table.format.Json;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** Keeps how far the search for a game's quotient has come. One folder can serve many games. */
public record QuotientFolder(Folder folder, String name) {
  /** Refuses a folder that is for something else. */
  public static QuotientFolder open(Folder folder, String spec, @Nullable String fingerprint) {
    FolderKind.QUOTIENT.claim(folder);
    return new QuotientFolder(
        folder,
        "known/"
            + DigestUtils.sha256Hex(spec + Objects.toString(fingerprint, "")).substring(0, 32)
            + ".json");
  }

  /** A damaged file is passed over, and its work is done again. */
  public Optional<QuotientSearch.State> read() {
    return Json.readIfIntact(folder, name)
        .map(json -> Json.convert(json, QuotientSearch.State.class));
  }

  /** Unless the folder has got further. */
  public void save(QuotientSearch.State state) {
    if (read().filter(kept -> kept.verified().lastHeap() > state.verified().lastHeap()).isEmpty()) {
      Json.write(folder, name, Job.WORK, Durability.NOW, Json.tree(state));
    }
  }
}
