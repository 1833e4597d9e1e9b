package dev.nimbus.engine.input;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The ids, keywords and marks of a text in DOT, one at a time. */
final class DotTokens {
  /** Blanks and comments. */
  static final String GAP = "(?:[\\s\uFEFF]++|(?:#|//)[^\\r\\n]*+|/\\*(?s:.*?)\\*/)*+";

  static final String QUOTED = "\"(?:[^\"\\\\]++|\\\\(?s:.))*+\"";

  private static final Pattern TOKEN =
      Pattern.compile(
          GAP
              + "(?<token>(?<keyword>(?i:strict|(?:di|sub)?graph|node|edge)(?![\\w\\P{ASCII}]))"
              + "|(?<bare>-?[.\\w\\P{ASCII}]++)|"
              + QUOTED
              + "|->|--|(?s:.)|)");

  /** Graphviz would take anything else, such as 2a or a.5, for two ids. */
  private static final Pattern ONE_ID =
      Pattern.compile("(?!\\d)[\\w\\P{ASCII}]++|-?(\\d++(\\.\\d*+)?|\\.\\d++)");

  private static final Pattern ESCAPE = Pattern.compile("\\\\(?:\\r?\\n|(\")|(?s:.))");

  private final String text;
  private final Matcher matcher;

  /** A keyword is in lower case, and the end of the text is empty. */
  private String token = "";

  private int start;
  private boolean isBare;

  DotTokens(String text) {
    this.text = text;
    matcher = TOKEN.matcher(text);
    moveTo(0);
  }

  private void moveTo(int offset) {
    matcher.region(offset, text.length()).lookingAt();
    start = matcher.start("token");
    isBare = matcher.start("bare") >= 0;
    token = matcher.group("token");
    token = matcher.start("keyword") >= 0 ? token.toLowerCase(Locale.ROOT) : token;
  }

  boolean isAt(String mark) {
    return token.equals(mark);
  }

  /** Passes a mark or a keyword, if it comes next. */
  boolean take(String mark) {
    if (!isAt(mark)) {
      return false;
    }
    moveTo(matcher.end());
    return true;
  }

  void require(String mark) {
    if (!take(mark)) {
      throw unexpected("'" + mark + "'");
    }
  }

  boolean isAtId() {
    return isBare || isAt("<") || (token.startsWith("\"") && token.length() > 1);
  }

  String id() {
    String id = token;
    if (!isBare) {
      StringBuilder joined = new StringBuilder(quoted());
      while (take("+")) {
        joined.append(quoted());
      }
      return joined.toString();
    }
    if (!ONE_ID.matcher(id).matches()) {
      throw refused(ReadProblem.quote(id) + " is neither a name nor a number; quote it");
    }
    moveTo(matcher.end());
    return id;
  }

  private String quoted() {
    if (isBare || !isAtId()) {
      throw isAt("\"") ? refused("a quote is opened and not closed") : unexpected("an id");
    }
    if (isAt("<")) {
      return html();
    }
    String inside = token.substring(1, token.length() - 1);
    moveTo(matcher.end());
    return ESCAPE
        .matcher(inside)
        .replaceAll(found -> found.group().endsWith("\n") ? "" : found.start(1) < 0 ? "$0" : "$1");
  }

  private String html() {
    int from = start + 1;
    int depth = 1;
    for (int at = from; at < text.length(); at++) {
      depth += text.charAt(at) == '<' ? 1 : 0;
      if (text.charAt(at) == '>' && --depth == 0) {
        moveTo(at + 1);
        return text.substring(from, at);
      }
    }
    throw refused("a < is opened and not closed");
  }

  private ReadProblem unexpected(String wanted) {
    return refused(
        "%s stands where %s should"
            .formatted(token.isEmpty() ? "the end of the file" : ReadProblem.quote(token), wanted));
  }

  ReadProblem refused(String cause) {
    long line = (text.substring(0, start) + ".").lines().count();
    return ReadProblem.malformed("this DOT cannot be read at line " + line + ": " + cause);
  }
}
