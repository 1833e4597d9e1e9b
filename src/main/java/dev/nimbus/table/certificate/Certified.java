package dev.nimbus.table.certificate;

import java.util.Map;

/**
 * What a certificate was found to prove.
 *
 * @param statement a sentence that can be cited, without its full stop
 * @param checked how many things were checked
 * @param method what those were, and how they were checked
 * @param facts the statement's own keys, for JSON
 */
public record Certified(
    String game, String statement, long checked, String method, Map<String, ?> facts) {

  /** With more words at the end of its statement. */
  public Certified with(String words) {
    return new Certified(game, statement + words, checked, method, facts);
  }
}
