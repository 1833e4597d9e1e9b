package dev.nimbus.engine.input;

import dev.nimbus.core.Setting;
import dev.nimbus.engine.input.Dialect.Syntax;
import java.util.Set;
import java.util.regex.Pattern;

/** Refuses a field that could be something other than one id. Quotes always make it one. */
final class IdChecks {
  /** As R, pandas, Python, databases and spreadsheets write them. */
  private static final Set<String> MISSING =
      Set.of("NA", "N/A", "n/a", "<NA>", "NaN", "nan", "None", "null", "NULL", "\\N");

  private static final Pattern SEVERAL_NUMBERS =
      Pattern.compile("[-0-9]++[\\t ,;:][-0-9\\t ,;:]*+");
  private static final Pattern ARROW = Pattern.compile("<[-=]+|<?[-=]+>|\u2192");

  private final Fields fields;
  private final Syntax syntax;
  private final ReadOptions reading;

  IdChecks(Fields fields, Syntax syntax, ReadOptions reading) {
    this.fields = fields;
    this.syntax = syntax;
    this.reading = reading;
  }

  void requireId(int field) {
    byte[] text = fields.text;
    int from = fields.from(field);
    int to = fields.to(field);
    for (int at = from; at < to; at++) {
      if (text[at] == '\n' || text[at] == '\r') {
        throw ReadProblem.malformed("an id runs over the end of the line; is a quote missing?");
      }
      if ((text[at] == '#' || text[at] == '%') && opensComment(field, at)) {
        throw refused(
            field,
            "could be an id or hold a comment; quote such an id wherever it stands, and give a comment its own line");
      }
    }
    if (!fields.isQuoted(field) && !Decimal.isCanonical(text, from, to)) {
      requirePresent(field);
      requireClosedBrackets(field);
      requireOneId(field);
    }
  }

  private boolean opensComment(int field, int at) {
    byte[] text = fields.text;
    return !fields.isQuoted(field)
        && (at == fields.from(field)
            || (text[at] == '#'
                && TextReader.isBlank(text[at - 1])
                && (at + 1 == fields.to(field) || TextReader.isBlank(text[at + 1]))));
  }

  private void requirePresent(int field) {
    if (reading.ids() != ReadOptions.Ids.TEXT
        && fields.to(field) - fields.from(field) <= "NULL".length()
        && "Nn<\\".indexOf(fields.text[fields.from(field)]) >= 0
        && MISSING.contains(fields.get(field))) {
      throw refused(
          field,
          "could be a missing value; remove it, or give %s text if it is a vertex"
              .formatted(Setting.IDS));
    }
  }

  /** Lines such as "1: 2" and "1: 2,3" are an adjacency list, and would pass for edges. */
  void requireNoColon(int field) {
    int to = fields.to(field);
    for (int at = fields.from(field); at < to; at++) {
      if (fields.text[at] == ':'
          && (at + 1 == to || fields.text[at + 1] == ' ')
          && !fields.isQuoted(field)
          && reading.format() == ReadOptions.Format.AUTO) {
        throw refused(
            field,
            "could be an id, or begin a list of successors; say which with %s edges or %s adjacency"
                .formatted(Setting.FORMAT, Setting.FORMAT));
      }
    }
  }

  /** A tuple or a list falls apart at its commas and blanks. */
  void requireClosedBrackets(int field) {
    int kind = fields.isEmpty(field) ? -1 : "([{".indexOf(fields.text[fields.from(field)]);
    if (kind >= 0
        && reading.delimiter().isEmpty()
        && !fields.isQuoted(field)
        && fields.get(field).indexOf(")]}".charAt(kind)) < 0) {
      throw refused(
          field,
          "opens a bracket that the id does not close; quote each id, or remove brackets around an edge");
    }
  }

  /** Where a line may have any number of ids, a second kind of delimiter would go unnoticed. */
  private void requireOneId(int field) {
    if (syntax.isAdjacency() && ARROW.matcher(fields.get(field)).find()) {
      throw refused(
          field,
          "has an arrow; write lists as 'a -> b, c' and give no %s, or quote it if it is an id"
              .formatted(Setting.DELIMITER));
    }
    if (!reading.delimiter().isEmpty()) {
      return;
    }
    if (syntax.isAdjacency() && SEVERAL_NUMBERS.matcher(fields.get(field)).matches()) {
      throw refused(
          field,
          "could be one id or not; part all ids alike, or if it is one, quote it or name the "
              + Setting.DELIMITER);
    }
    for (int at = fields.from(field); syntax == Syntax.ARROWS && at < fields.to(field); at++) {
      if (" \t,;<>".indexOf(fields.text[at]) >= 0) {
        throw refused(
            field,
            "could be one id or not; give %s '->' if it is one, or %s adjacency if it is a list of successors, or the %s that parts ids which hold arrows; remove anything else"
                .formatted(Setting.DELIMITER, Setting.FORMAT, Setting.DELIMITER));
      }
    }
  }

  private ReadProblem refused(int field, String cause) {
    return ReadProblem.malformed(fields.get(field), cause);
  }
}
