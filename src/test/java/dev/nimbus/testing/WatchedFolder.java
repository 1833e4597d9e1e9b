package dev.nimbus.testing;

import dev.nimbus.core.storage.Folder;
import dev.nimbus.core.storage.Tokens;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** A folder that records what changes it. */
public record WatchedFolder(Folder folder, String id) implements Folder {
  /** Static, since tasks get copies of the folder. */
  private static final Map<String, List<String>> LOGS = new ConcurrentHashMap<>();

  public static WatchedFolder at(Path path) {
    return new WatchedFolder(Folder.at(path), Tokens.next());
  }

  /** Lines such as {@code move FROM TO}. */
  public List<String> log() {
    return LOGS.computeIfAbsent(id, unused -> new CopyOnWriteArrayList<>());
  }

  @Override
  public void force(String name) {
    log().add("force " + name);
  }

  @Override
  public void move(String from, String to) {
    log().add("move " + from + " " + to);
    folder.move(from, to);
  }

  @Override
  public OutputStream create(String name) {
    log().add("create " + name);
    return folder.create(name);
  }

  @Override
  public String path(String name) {
    return folder.path(name);
  }

  @Override
  public Folder resolved() {
    return folder.resolved();
  }

  @Override
  public Optional<Folder> parent() {
    return folder.parent();
  }

  @Override
  public boolean createIfAbsent(String name, byte[] content) {
    return folder.createIfAbsent(name, content);
  }

  @Override
  public InputStream open(String name, long offset) {
    return folder.open(name, offset);
  }

  @Override
  public long size(String name) {
    return folder.size(name);
  }

  @Override
  public Map<String, Long> list(String directory) {
    return folder.list(directory);
  }

  @Override
  public boolean isDirectory(String name) {
    return folder.isDirectory(name);
  }

  @Override
  public void delete(String name) {
    folder.delete(name);
  }

  @Override
  public void deleteIfEmpty(String directory) {
    folder.deleteIfEmpty(directory);
  }

  @Override
  public long freeBytes() {
    return folder.freeBytes();
  }

  @Override
  public Folder below(String name) {
    return folder.below(name);
  }
}
