package dev.nimbus.engine.input;

import org.apache.commons.lang3.StringUtils;

/** Why the reading of a slice stopped. Its line number is counted only if it is reported. */
final class ReadProblem extends RuntimeException {
  enum Kind {
    MALFORMED,
    /** An id is no number, so every file must be read again, as text. */
    TEXT_ID,
    /** The file cannot be read in slices: it is a document, or has a line break within quotes. */
    INDIVISIBLE
  }

  private static final int LONGEST_QUOTATION = 60;

  final Kind kind;

  /** An offset in a text, or a row of a Parquet file; negative for the file as a whole. */
  long place = -1;

  ReadProblem(Kind kind, String message) {
    super(message, null, false, false);
    this.kind = kind;
  }

  static ReadProblem malformed(String cause) {
    return new ReadProblem(Kind.MALFORMED, cause);
  }

  /** Quotes the text that is at fault. */
  static ReadProblem malformed(String text, String cause) {
    return malformed(quote(text) + " " + cause);
  }

  /** Keeps a place that is known already. */
  ReadProblem at(long where) {
    place = place < 0 ? where : place;
    return this;
  }

  /** A user's text, short and harmless to a terminal. */
  static String quote(String text) {
    return "'" + StringUtils.abbreviate(text, LONGEST_QUOTATION).replaceAll("\\p{Cc}", " ") + "'";
  }
}
