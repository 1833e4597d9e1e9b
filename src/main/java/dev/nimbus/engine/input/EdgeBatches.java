package dev.nimbus.engine.input;

import dev.nimbus.core.Setting;
import dev.nimbus.table.format.Ids;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.Optional;
import java.util.function.Consumer;

/** Gathers what a reader finds, and hands it on whenever there is enough. */
final class EdgeBatches {
  /** The first byte of U+0300 in UTF-8. A text of lesser characters is in normal form C. */
  private static final int COMBINING = 0xcc;

  final Findings findings = new Findings();

  private final ReadOptions.Ids spelling;
  private final boolean reverse;
  private final long words;
  private final Consumer<Adjacency> out;
  private final Adjacency batch;

  /** The ids of the line that is being read. */
  private final Ids ids;

  EdgeBatches(boolean text, ReadOptions reading, long words, Consumer<Adjacency> out) {
    spelling = reading.ids();
    reverse = reading.reverse();
    this.words = words;
    this.out = out;
    batch = new Adjacency(text, 0, 0);
    ids = new Ids(text, 2);
  }

  /** Makes room at once, as a batch that grows would leave three times its size in garbage. */
  void expect(long edges) {
    batch.reserve((int) Math.min(edges, words) / 4, (int) Math.min(edges, words));
  }

  boolean isText() {
    return ids.isText();
  }

  /** An id as it is stored. */
  static String normal(String id, ReadOptions.Ids spelling) {
    return spelling == ReadOptions.Ids.NUMBERS && Numerals.plain(id).isPresent()
        ? Numerals.plain(id).orElseThrow()
        : Normalizer.normalize(id, Normalizer.Form.NFC);
  }

  void id(byte[] utf8, int from, int to) {
    if (!isText() && Decimal.isCanonical(utf8, from, to)) {
      ids.add(Decimal.parse(utf8, from, to));
    } else if (isText() && !mayCombine(utf8, from, to) && !mayBeUnusual(utf8, from, to)) {
      ids.addText(utf8, from, to);
    } else {
      unusualId(new String(utf8, from, to - from, StandardCharsets.UTF_8));
    }
  }

  private static boolean mayCombine(byte[] utf8, int from, int to) {
    for (int at = from; at < to; at++) {
      if ((utf8[at] & 0xff) >= COMBINING) {
        return true;
      }
    }
    return false;
  }

  private boolean mayBeUnusual(byte[] utf8, int from, int to) {
    return spelling != ReadOptions.Ids.TEXT && Numerals.mayBeUnusual(utf8, from, to);
  }

  private void unusualId(String typed) {
    Optional<String> number = Numerals.plain(typed);
    if (spelling != ReadOptions.Ids.TEXT && number.isPresent() && Numerals.mayBeRounded(typed)) {
      throw ReadProblem.malformed(
          typed,
          "is so large that it may have been rounded; write ids as integers, or keep it as it is with %s text"
              .formatted(Setting.IDS));
    }
    findings.hasUnusualNumeral |=
        spelling == ReadOptions.Ids.AUTO && !number.orElse(typed).equals(typed);
    String id = normal(typed, spelling);
    if (isText()) {
      byte[] utf8 = id.getBytes(StandardCharsets.UTF_8);
      ids.addText(utf8, 0, utf8.length);
    } else if (Decimal.isCanonical(id)) {
      ids.add(Long.parseLong(id));
    } else {
      throw new ReadProblem(
          ReadProblem.Kind.TEXT_ID,
          ReadProblem.quote(id) + " is not a plain integer, so all ids are text");
    }
  }

  void id(long number) {
    if (isText()) {
      id(Long.toString(number));
    } else {
      ids.add(number);
    }
  }

  void id(String text) {
    if (text.isEmpty()) {
      throw ReadProblem.malformed("an id is empty");
    }
    byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
    id(utf8, 0, utf8.length);
  }

  /** Makes an edge from the line's first id to its second. The first stays, for further edges. */
  void edge(boolean bothWays) {
    arc(reverse ? 1 : 0);
    if (bothWays) {
      arc(reverse ? 0 : 1);
      findings.hasUndirected = true;
    }
    ids.truncate(1);
    findings.edges++;
    flushIfFull();
  }

  private void arc(int source) {
    batch.source(ids, source);
    batch.targets().add(ids, 1 - source);
  }

  void edge(String source, String target, boolean bothWays) {
    id(source);
    id(target);
    edge(bothWays);
    endLine();
  }

  /** An edge one way, where ids are numbers. */
  void edge(long source, long target) {
    batch.source(reverse ? target : source);
    batch.targets().add(reverse ? source : target);
    findings.edges++;
    flushIfFull();
  }

  /** Makes the line's id a vertex, whether or not it has edges. */
  void vertex() {
    batch.source(ids, 0);
    flushIfFull();
  }

  void vertex(String id) {
    id(id);
    vertex();
    endLine();
  }

  void endLine() {
    ids.truncate(0);
  }

  private void flushIfFull() {
    if ((isText() ? batch.words() : batch.sources().size() + batch.targets().size()) >= words) {
      flush();
    }
  }

  void flush() {
    if (batch.words() > 0) {
      out.accept(batch);
      batch.clear();
    }
  }
}
