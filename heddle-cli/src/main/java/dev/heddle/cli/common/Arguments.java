package dev.heddle.cli.common;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over a command line in llc's style: an option has one dash or two, and its value follows
 * {@code =} or a space. Every word after {@code --} is an operand.
 */
public final class Arguments {
  private final List<String> words;
  private int next;
  private boolean optionsEnded;
  private String word = "";
  private String name = "";
  private @Nullable String attachedValue;

  public Arguments(List<String> words) {
    checkDecoded(words);
    this.words = words;
  }

  /** Refuses a word that has lost bytes, and so would name another file or hold another text. */
  public static void checkDecoded(List<String> words) {
    for (String word : words) {
      if (hasLostBytes(word)) {
        throw new UsageException("the argument '" + word + "' is not UTF-8");
      }
    }
  }

  /** Java puts this character in the place of bytes that it cannot decode. */
  static boolean hasLostBytes(String text) {
    return text.indexOf('\uFFFD') >= 0;
  }

  /** Moves to the next option or operand, and returns whether there is one. */
  public boolean advance() {
    if (!optionsEnded && next < words.size() && words.get(next).equals("--")) {
      optionsEnded = true;
      next++;
    }
    if (next == words.size()) {
      return false;
    }
    word = words.get(next++);
    if (isOption()) {
      int equals = word.indexOf('=');
      name = word.substring(word.charAt(1) == '-' ? 2 : 1, equals < 0 ? word.length() : equals);
      attachedValue = equals < 0 ? null : word.substring(equals + 1);
    }
    return true;
  }

  /** Whether the current word is an option. A lone dash and a negative number are operands. */
  public boolean isOption() {
    return !optionsEnded && word.length() > 1 && word.charAt(0) == '-' && !isNegativeNumber();
  }

  private boolean isNegativeNumber() {
    return Character.isDigit(word.charAt(1)) || word.charAt(1) == '.' || word.equals("-inf");
  }

  /** Whether the current word is {@code @FILE}. */
  public boolean isArgumentFile() {
    return !optionsEnded && word.startsWith("@");
  }

  /** The current word as it was written. */
  public String word() {
    return word;
  }

  /** The word that was taken last, and every word after it. */
  public List<String> rest() {
    return words.subList(next - 1, words.size());
  }

  /** The current option without its dashes and its value. */
  public String name() {
    return name;
  }

  /** Takes the current option's value. */
  public String value() {
    if (attachedValue == null) {
      if (next == words.size()) {
        throw new UsageException("option '" + word + "' needs a value");
      }
      attachedValue = words.get(next++);
    }
    return attachedValue;
  }

  /** The truth of an option that needs no value, but may have {@code =true} or {@code =false}. */
  public boolean flag() {
    return switch (attachedValue == null ? "" : attachedValue) {
      case "", "true", "True", "TRUE", "1" -> true;
      case "false", "False", "FALSE", "0" -> false;
      default -> throw badValue("true or false");
    };
  }

  /** Takes the current option's value as a number from {@code min} to {@code max}. */
  public int intValue(int min, int max) {
    try {
      int number = Integer.parseInt(value());
      if (number >= min && number <= max) {
        return number;
      }
    } catch (NumberFormatException _) {
      // Reported like a number out of range.
    }
    throw badValue("a number from " + min + " to " + max);
  }

  /** Takes the current option's value, which must be one of the choices, and returns its index. */
  public int choice(String... choices) {
    int index = List.of(choices).indexOf(value());
    if (index < 0) {
      throw badValue(String.join(" or ", choices));
    }
    return index;
  }

  /** The error for a value that the current option does not take. */
  public UsageException badValue(String expected) {
    int equals = word.indexOf('=');
    String option = equals < 0 ? word : word.substring(0, equals);
    return new UsageException(
        "option '" + option + "' takes " + expected + ", not '" + value() + "'");
  }

  /** A file's text without the mark that some editors put before it. */
  public static String withoutByteOrderMark(String text) {
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  /** The file that a word of the command line names. */
  public static Path path(String word) {
    if (word.isEmpty()) {
      throw new UsageException("a file name is empty");
    }
    try {
      return Path.of(word);
    } catch (InvalidPathException e) {
      throw new UsageException("'" + word + "' is no file name: " + e.getReason());
    }
  }
}
