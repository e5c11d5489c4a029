package dev.heddle.read.text;

import static java.util.HexFormat.fromHexDigit;
import static java.util.HexFormat.isHexDigit;

import dev.heddle.diag.CompileError;
import java.util.Arrays;

/** Splits LLVM assembly into tokens, of which it holds one. No token is copied or allocated. */
abstract class Scanner {
  /** The {@link #number} of a name that is not a number. */
  static final long NAMED = -1;

  /** How many bytes a {@link #tail} holds. */
  static final int TAIL = Long.BYTES;

  private static final int SAFE_DIGITS = 18;
  private static final boolean[] IN_NAME = characters("-$._0123456789", true);

  // Where the search for a closing quote or bracket has to look closer.
  private static final boolean[] IN_STRING = characters("\"\\\r", false);
  private static final boolean[] IN_PARENTHESES = characters("()\";/", false);
  private static final boolean[] IN_BRACKETS = characters("[]\";/", false);
  private static final boolean[] IN_BRACES = characters("{}\";/", false);

  final byte[] text;
  private final int base;

  /** One of the {@link Token} kinds. */
  int kind;

  /** Where the token starts. */
  int start;

  /** Where the token ends. */
  int end;

  /** An integer's value, or the number after a sigil, or {@link #NAMED}. */
  long number;

  /** Whether an integer has too many digits for {@link #number}. */
  boolean isLong;

  // The characters of a word, name or string, without sigil, quotes or escapes.
  byte[] name;
  int nameStart;
  int nameEnd;

  /** The name's last bytes, the last one lowest. With its length, they tell most names apart. */
  long tail;

  /** A scanner before the first token, whose positions start at {@code base}. */
  Scanner(byte[] text, int base) {
    this.text = text;
    this.base = base;
    name = text;
  }

  /** Moves to the first token at or after an offset. */
  void seek(int offset) {
    end = offset;
    next();
  }

  void next() {
    int at = end;
    if (at < text.length && text[at] == ' ') {
      at++;
    }
    int c = peek(at);
    if (c <= ' ' || c == ';' || c == '/') {
      at = skipBlanks(at);
      c = peek(at);
    }
    start = at;
    switch (c) {
      case '%' -> sigil(Token.LOCAL);
      case '@' -> sigil(Token.GLOBAL);
      case '!' -> sigil(Token.METADATA);
      case '#' -> sigil(Token.HASH);
      case '^' -> sigil(Token.SUMMARY);
      case '$' -> comdatOrLabel();
      case '"' -> string();
      case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9', '-', '+' -> numberOrLabel();
      default -> {
        if (c >= 0 && IN_NAME[c]) {
          wordOrLabel();
        } else {
          kind = c;
          end = c == Token.END ? at : at + 1;
        }
      }
    }
  }

  /** The first character after the token that is no blank. */
  int following() {
    return peek(skipBlanks(end));
  }

  /** The byte at an offset, or {@link Token#END}. */
  int peek(int at) {
    return at < text.length ? text[at] & 0xFF : Token.END;
  }

  /** Steps over a token, or over an opening bracket and all up to its partner. */
  void skip() {
    if (kind == '(' || kind == '[' || kind == '{') {
      seek(endOfGroup());
    } else {
      next();
    }
  }

  int position() {
    return base + start;
  }

  int position(int offset) {
    return base + offset;
  }

  CompileError error(String message) {
    return new CompileError(position(), message);
  }

  private int skipBlanks(int from) {
    int at = from;
    while (true) {
      int c = peek(at);
      if (c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == 0) {
        at++;
      } else if (c == ';' || (c == '/' && peek(at + 1) == '*')) {
        at = endOfComment(at);
      } else {
        return at;
      }
    }
  }

  private int endOfComment(int from) {
    byte[] bytes = text;
    int at = from + 1;
    if (bytes[from] == ';') {
      while (at < bytes.length && bytes[at] != '\n' && bytes[at] != '\r') {
        at++;
      }
      return at;
    }
    for (at++; at + 1 < bytes.length; at++) {
      if (bytes[at] == '*' && bytes[at + 1] == '/') {
        return at + 2;
      }
    }
    throw new CompileError(position(from), "this comment has no end");
  }

  private int endOfString(int quote) {
    byte[] bytes = text;
    for (int at = quote + 1; at < bytes.length; at++) {
      if (bytes[at] == '"') {
        return at + 1;
      }
    }
    throw new CompileError(position(quote), "this string has no end");
  }

  private int endOfGroup() {
    byte[] bytes = text;
    int opening = kind;
    int closing = opening == '(' ? ')' : opening + 2;
    boolean[] stops = opening == '(' ? IN_PARENTHESES : opening == '[' ? IN_BRACKETS : IN_BRACES;
    int depth = 1;
    for (int at = nextOf(stops, end); at < bytes.length; at = nextOf(stops, at)) {
      int c = bytes[at];
      if (c == '"') {
        at = endOfString(at);
      } else if (c == ';' || (c == '/' && peek(at + 1) == '*')) {
        at = endOfComment(at);
      } else {
        at++;
        depth += c == opening ? 1 : c == closing ? -1 : 0;
        if (depth == 0) {
          return at;
        }
      }
    }
    throw error("the file ends before this '" + (char) opening + "' is closed");
  }

  private int nextOf(boolean[] stops, int from) {
    byte[] bytes = text;
    int at = from;
    while (at < bytes.length && !stops[bytes[at] & 0xFF]) {
      at++;
    }
    return at;
  }

  private void sigil(int sigilKind) {
    int at = start + 1;
    int c = peek(at);
    kind = sigilKind;
    if (isDigit(c)) {
      digits(at);
      nameStart = nameEnd;
      if (isLong || number > Integer.MAX_VALUE) {
        throw error("this number is too large for a name");
      }
    } else if (c == '"' && sigilKind != Token.METADATA) {
      quoted(at);
    } else if (c >= 0 && IN_NAME[c]) {
      plainName(at);
    } else {
      kind = text[start];
      end = at;
    }
  }

  private void comdatOrLabel() {
    wordOrLabel();
    if (kind == Token.WORD) {
      sigil(Token.COMDAT);
    }
  }

  private void wordOrLabel() {
    plainName(start);
    kind = acceptColon() ? Token.LABEL : Token.WORD;
  }

  private void string() {
    quoted(start);
    kind = acceptColon() ? Token.LABEL : Token.STRING;
  }

  private boolean acceptColon() {
    if (peek(end) != ':') {
      return false;
    }
    end++;
    return true;
  }

  private void numberOrLabel() {
    boolean signed = text[start] < '0';
    digits(signed ? start + 1 : start);
    int c = peek(end);
    boolean hasDigits = isDigit(text[end - 1]);
    if (c == ':' && !signed && !isLong && number <= Integer.MAX_VALUE) {
      end++;
      kind = Token.LABEL;
    } else if (hasDigits && (c < 0 || !(IN_NAME[c] || c == ':'))) {
      number = text[start] == '-' ? -number : number;
      kind = Token.INTEGER;
    } else {
      unusualNumber(hasDigits);
    }
  }

  private void unusualNumber(boolean hasDigits) {
    int digitsEnd = end;
    long value = text[start] == '-' ? -number : number;
    plainName(text[start] == '+' ? start + 1 : start);
    if (acceptColon()) {
      kind = Token.LABEL;
    } else if (!hasDigits) {
      kind = Token.WORD;
    } else if (text[start] == '0' && peek(start + 1) == 'x') {
      kind = Token.HEXADECIMAL;
    } else if (peek(digitsEnd) == '.') {
      if (peek(end) == '+' && (text[end - 1] | ' ') == 'e') {
        digits(end + 1);
      }
      kind = Token.DECIMAL;
    } else {
      end = digitsEnd;
      number = value;
      kind = Token.INTEGER;
    }
  }

  private void digits(int from) {
    byte[] bytes = text;
    int at = from;
    long value = 0;
    while (at < bytes.length && isDigit(bytes[at])) {
      value = value * 10 + (bytes[at++] - '0');
    }
    number = value;
    isLong = at - from > SAFE_DIGITS;
    end = at;
  }

  private void plainName(int from) {
    byte[] bytes = text;
    int at = from;
    long last = 0;
    while (at < bytes.length && IN_NAME[bytes[at] & 0xFF]) {
      last = last << Byte.SIZE | bytes[at++];
    }
    end = at;
    setName(bytes, from, at, last);
  }

  private void quoted(int quote) {
    int from = quote + 1;
    int to = nextOf(IN_STRING, from);
    if (peek(to) == '"') {
      end = to + 1;
      setName(text, from, to, tailOf(text, from, to));
    } else {
      end = endOfString(quote);
      unescape(from, end - 1);
    }
  }

  private void unescape(int from, int to) {
    byte[] plain = new byte[to - from];
    int length = 0;
    for (int at = from; at < to; ) {
      int c = text[at++] & 0xFF;
      if ((c == '\\' && text[at] == '\\') || (c == '\r' && text[at] == '\n')) {
        c = text[at++];
      } else if (c == '\\' && isHexDigit(text[at]) && isHexDigit(text[at + 1])) {
        c = fromHexDigit(text[at]) << 4 | fromHexDigit(text[at + 1]);
        at += 2;
      }
      plain[length++] = (byte) c;
    }
    setName(plain, 0, length, tailOf(plain, 0, length));
  }

  @SuppressWarnings("ReferenceEquality") // Only the identity of the array matters.
  private void setName(byte[] bytes, int from, int to, long last) {
    // Storing a reference costs a write barrier, and it seldom changes.
    if (name != bytes) {
      name = bytes;
    }
    nameStart = from;
    nameEnd = to;
    tail = last;
    number = NAMED;
  }

  static long tailOf(byte[] bytes, int from, int to) {
    long last = 0;
    for (int at = Math.max(from, to - TAIL); at < to; at++) {
      last = last << Byte.SIZE | (bytes[at] & 0xFF);
    }
    return last;
  }

  static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  private static boolean[] characters(String listed, boolean letters) {
    boolean[] set = new boolean[256];
    for (int i = 0; i < listed.length(); i++) {
      set[listed.charAt(i)] = true;
    }
    Arrays.fill(set, 'a', 'z' + 1, letters);
    Arrays.fill(set, 'A', 'Z' + 1, letters);
    return set;
  }
}
