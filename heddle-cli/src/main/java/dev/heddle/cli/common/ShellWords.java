package dev.heddle.cli.common;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Splits a line as a POSIX shell does, with quotes, backslashes and comments but no expansion. */
public final class ShellWords {
  private final String line;
  private final StringBuilder word = new StringBuilder();
  private int at;

  private ShellWords(String line) {
    this.line = line;
  }

  public static List<String> split(String line) {
    return new ShellWords(line).words();
  }

  /** A line that a shell, and {@link #split}, take apart into these words. */
  public static String join(List<String> words) {
    return words.stream().map(ShellWords::quote).collect(Collectors.joining(" "));
  }

  private static String quote(String word) {
    return word.matches("[\\w@%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  private List<String> words() {
    var words = new ArrayList<String>();
    while (at < line.length() && line.charAt(at) != '#') {
      if (isBlank(line.charAt(at))) {
        at++;
      } else {
        words.add(word());
      }
    }
    return words;
  }

  private String word() {
    word.setLength(0);
    while (at < line.length() && !isBlank(line.charAt(at))) {
      char c = line.charAt(at++);
      switch (c) {
        case '\'', '"' -> quoted(c);
        case '\\' -> word.append(take("the line ends in a backslash"));
        default -> word.append(c);
      }
    }
    return word.toString();
  }

  private void quoted(char quote) {
    String unclosed = "a quotation is not closed";
    for (char c = take(unclosed); c != quote; c = take(unclosed)) {
      boolean escapes =
          c == '\\' && quote == '"' && at < line.length() && "\"\\$`".indexOf(line.charAt(at)) >= 0;
      word.append(escapes ? take(unclosed) : c);
    }
  }

  private char take(String errorAtEnd) {
    if (at == line.length()) {
      throw new UsageException(errorAtEnd);
    }
    return line.charAt(at++);
  }

  private static boolean isBlank(char c) {
    return c == ' ' || c == '\t' || c == '\r' || c == '\n';
  }
}
