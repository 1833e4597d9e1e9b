package dev.nimbus.api;

import dev.nimbus.storage.Folder;
import dev.nimbus.table.Inquiry;
import dev.nimbus.table.Manifest;
import java.io.IOException;

/** A finished table. It holds no open file, and threads may share it. */
public final class GameTable {
  private final Manifest manifest;
  private final Inquiry inquiry;

  GameTable(Folder folder, Manifest manifest, boolean trust) throws IOException {
    this.manifest = manifest;
    inquiry = Inquiry.of(folder, manifest, trust);
  }

  /** The canonical spec. */
  public String game() {
    return manifest.job().recipe().game();
  }

  public long positions() {
    return manifest.job().positions();
  }

  public long pPositions() {
    return manifest.totals().pPositions();
  }

  /** 16 hex digits that depend on the rows alone. */
  public String digest() {
    return manifest.digest();
  }

  /** Looks up a position as {@code nimbus probe} reads it, such as {@code 3,5} or {@code start}. */
  public synchronized Probe probe(String position) {
    return NimbusException.wrap(() -> new Probe(inquiry.answer(position)));
  }
}
