package dev.heddle.intrinsic;

import java.util.ArrayList;
import java.util.List;

/** Splits the table's text without regular expressions, which are slow to start. */
final class TableText {
  private TableText() {}

  /** The parts between separators, empty ones included. */
  static List<String> split(String text, String separator) {
    List<String> parts = new ArrayList<>();
    int start = 0;
    for (int end; (end = text.indexOf(separator, start)) >= 0; start = end + separator.length()) {
      parts.add(text.substring(start, end));
    }
    parts.add(text.substring(start));
    return parts;
  }

  /** The parts between separators, without their outer blanks and without the empty ones. */
  static List<String> words(String text, String separator) {
    List<String> words = new ArrayList<>();
    int start = 0;
    while (start < text.length()) {
      int end = text.indexOf(separator, start);
      end = end < 0 ? text.length() : end;
      if (end > start) {
        String word = text.substring(start, end).trim();
        if (!word.isEmpty()) {
          words.add(word);
        }
      }
      start = end + separator.length();
    }
    return words;
  }
}
