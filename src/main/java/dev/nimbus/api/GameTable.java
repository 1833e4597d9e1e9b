package dev.nimbus.api;

import dev.nimbus.api.command.Session;
import dev.nimbus.core.storage.Folder;
import dev.nimbus.engine.read.TableReader;
import dev.nimbus.table.format.Manifest;

/** A finished table. It holds no open file, and threads may share it. */
public final class GameTable {
  private final Manifest manifest;
  private final TableReader reader;

  GameTable(Session session, Folder folder, Manifest manifest, boolean trust) {
    this.manifest = manifest;
    reader = session.catalogue().open(folder, manifest, trust);
  }

  /** The canonical spec. */
  public String game() {
    return manifest.spec().game();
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
    return NimbusException.wrap(() -> new Probe(reader.probe(position)));
  }
}
