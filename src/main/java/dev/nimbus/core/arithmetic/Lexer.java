package dev.nimbus.core.arithmetic;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The tokens of a text, read in turn. The signs of a printed paper become those of a keyboard. */
public final class Lexer {
  /** A superscript is no part of a name or a number, so that k² is never read as k2. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "#.*|[0-9]+(\\.[0-9]+)?|[\\p{L}_&&\\P{Lm}][\\p{L}\\p{Mn}\\p{Nd}_₀-₉&&\\P{Lm}]*"
              + "|[<>!=]=|<>|&&|\\*\\*|=\u0338|[^\\s\\p{Z}\\p{Cf}]");

  private static final Map<String, String> SIGNS =
      Map.of(
          "≤ ⩽ ≦", "<=",
          "≥ ⩾ ≧", ">=",
          "≠ <>", "!=",
          "==", "=",
          "− – — ‐", "-",
          "× · ⋅ ∗", "*",
          "÷ ∕ ⁄", "/",
          "∧ &&", "and",
          "∨", "or",
          "¬", "not");

  private static final Set<String> KEYWORDS =
      Set.of(
          "parameters",
          "heaps",
          "symmetric",
          "positions",
          "terminal",
          "move",
          "rank",
          "for",
          "where",
          "plus",
          "and",
          "or",
          "not",
          "mod");

  /** The last has no text, and stands for the end. */
  private final List<Token> tokens = new ArrayList<>();

  private final boolean hasKeywords;
  private int next;

  /** A number, a name, a keyword or a sign. */
  public record Token(String text, Place place, boolean isName) {
    public boolean isNumber() {
      return !text.isEmpty() && text.charAt(0) >= '0' && text.charAt(0) <= '9';
    }

    @Override
    public String toString() {
      return text.isEmpty() ? "the end" : "'" + text + "'";
    }
  }

  Lexer(String text, boolean hasKeywords) {
    this.hasKeywords = hasKeywords;
    int number = 0;
    Place end = new Place(1, 1);
    for (String line : text.split("\\R", -1)) {
      number++;
      Matcher token = TOKEN.matcher(line);
      int column = 1;
      for (int read = 0; token.find() && line.charAt(token.start()) != '#'; read = token.end()) {
        column += line.codePointCount(read, token.start());
        add(token.group(), new Place(number, column));
        column += line.codePointCount(token.start(), token.end());
        end = new Place(number, column);
      }
    }
    tokens.add(new Token("", end, false));
  }

  public static Lexer ofRules(String text) {
    return new Lexer(text, true);
  }

  private void add(String typed, Place place) {
    int first = typed.codePointAt(0);
    if (Character.getType(first) == Character.OTHER_NUMBER
        || Character.getType(first) == Character.MODIFIER_LETTER) {
      throw place.mistake("'%s' cannot be read; write a power as pow(k, 2)".formatted(typed));
    }
    String text = Normalizer.normalize(typed, Normalizer.Form.NFKC);
    for (Map.Entry<String, String> sign : SIGNS.entrySet()) {
      text = List.of(sign.getKey().split(" ")).contains(text) ? sign.getValue() : text;
    }
    String lower = text.toLowerCase(Locale.ROOT);
    boolean isKeyword = hasKeywords && KEYWORDS.contains(lower);
    boolean isWord = Character.isLetter(text.codePointAt(0)) || text.charAt(0) == '_';
    tokens.add(new Token(isKeyword ? lower : text, place, isWord && !isKeyword));
  }

  public Token peek() {
    return peek(0);
  }

  public Token peek(int ahead) {
    return tokens.get(Math.min(next + ahead, tokens.size() - 1));
  }

  public Token take() {
    Token token = peek();
    next++;
    return token;
  }

  public boolean sees(String... texts) {
    return List.of(texts).contains(peek().text());
  }

  public boolean takes(String text) {
    boolean seen = sees(text);
    next += seen ? 1 : 0;
    return seen;
  }

  public void expect(String text) {
    if (!takes(text)) {
      throw missing("a " + text);
    }
  }

  public boolean isAtEnd() {
    return sees("");
  }

  /** Whether the next token is the first of its line. */
  public boolean beginsLine() {
    return next == 0 || tokens.get(next - 1).place().line() < peek().place().line();
  }

  /** What is missing at the end of a line is reported there, and not at the start of the next. */
  public Mistake missing(String wanted) {
    if (next == 0 || !beginsLine()) {
      return peek().place().mistake(wanted + " is missing before " + peek());
    }
    Token last = tokens.get(next - 1);
    return last.place().mistake(wanted + " is missing after " + last);
  }
}
