package dev.heddle.intrinsic;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the entries that the rows of a family hold for a name. It walks each row's pattern, tries
 * every option of each group, and fills in the row's other cells for each way that fits.
 */
final class RowMatcher {
  /** In a pattern, ends the name. The groups after it are overloads, chosen by the operands. */
  private static final char OVERLOADS = '~';

  private static final int MATCHED = -1;
  private static final String[] TYPE_STARTS = {".i", ".f", ".bf", ".p", ".v"};

  private final Family family;
  private final @Nullable String name;
  private final List<String> groups = new ArrayList<>();
  private final List<Option> chosen = new ArrayList<>();
  private final StringBuilder spelling = new StringBuilder();
  private final List<Entry> entries = new ArrayList<>();
  private List<String> row = List.of();
  private int stem;

  private RowMatcher(Family family, @Nullable String name) {
    this.family = family;
    this.name = name;
  }

  /** The overloads of a name, which may end in any mangling. With no name, all entries. */
  static List<Entry> entries(Family family, @Nullable String name) {
    RowMatcher matcher = new RowMatcher(family, name);
    for (List<String> row : family.rows()) {
      matcher.row = row;
      matcher.walk(0, name == null ? MATCHED : 0);
    }
    return matcher.entries;
  }

  /** Goes on from an index of the pattern and one of the name, which may be all matched. */
  private void walk(int inPattern, int inName) {
    String pattern = row.getFirst();
    int end = inPattern;
    while (end < pattern.length()
        && pattern.charAt(end) != '<'
        && pattern.charAt(end) != OVERLOADS) {
      end++;
    }
    if (end > inPattern) {
      spell(pattern.substring(inPattern, end), end, inName);
    } else if (end == pattern.length()) {
      finish(inName);
    } else if (pattern.charAt(end) == OVERLOADS) {
      skipMangling(end + 1, inName);
    } else {
      int close = pattern.indexOf('>', end);
      choose(pattern.substring(end + 1, close), close + 1, inName);
    }
  }

  private void spell(String text, int inPattern, int inName) {
    boolean matching = name != null && inName != MATCHED;
    if (matching && name != null && !name.startsWith(text, inName)) {
      return;
    }
    int length = spelling.length();
    spelling.append(text);
    walk(inPattern, matching ? inName + text.length() : MATCHED);
    spelling.setLength(length);
  }

  private void choose(String group, int inPattern, int inName) {
    for (Option option : options(group)) {
      groups.add(group);
      chosen.add(option);
      spell(option.key, inPattern, inName);
      groups.removeLast();
      chosen.removeLast();
    }
  }

  /** A group may be an earlier one's number, to repeat it, or a cell that lists the options. */
  private List<Option> options(String group) {
    boolean isReference = group.indexOf(',') < 0 && (group.length() == 1 || group.contains("."));
    String cell = isReference ? chosenText(group) : null;
    if (cell == null) {
      return family.options(group);
    }
    return family.options(cell.startsWith("<") ? cell.substring(1, cell.length() - 1) : cell);
  }

  private void skipMangling(int inPattern, int inName) {
    if (name == null || isMangling(name.substring(inName))) {
      stem = spelling.length();
      walk(inPattern, MATCHED);
    }
  }

  /** Whether the rest of a name is empty or starts with a type, such as {@code .p3i8}. */
  private static boolean isMangling(String rest) {
    for (String start : TYPE_STARTS) {
      if (rest.startsWith(start)
          && rest.length() > start.length()
          && Character.isDigit(rest.charAt(start.length()))) {
        return true;
      }
    }
    return rest.isEmpty() || rest.equals(".f") || rest.equals(".d");
  }

  private void finish(int inName) {
    if (name == null || inName == MATCHED || inName == name.length()) {
      String whole = spelling.toString();
      boolean overloaded = row.getFirst().indexOf(OVERLOADS) >= 0;
      String base = overloaded ? whole.substring(0, stem) : whole;
      entries.add(new Entry(base, whole, cell(1), cell(2), cell(3), cell(4)));
    }
  }

  private String cell(int column) {
    return column < row.size() ? fill(row.get(column)) : "";
  }

  /** Replaces each reference in angle brackets with what it stands for. */
  private String fill(String text) {
    StringBuilder filled = new StringBuilder();
    int start = 0;
    for (int open; (open = text.indexOf('<', start)) >= 0; ) {
      int close = text.indexOf('>', open);
      String reference = text.substring(open + 1, close);
      String cell = chosenText(reference);
      filled.append(text, start, open).append(fill(cell != null ? cell : family.text(reference)));
      start = close + 1;
    }
    return filled.append(text, start, text.length()).toString();
  }

  /** The text of {@code group} or {@code group.column}, if that group has been chosen. */
  private @Nullable String chosenText(String reference) {
    int dot = reference.indexOf('.');
    String group = dot < 0 ? reference : reference.substring(0, dot);
    boolean numbered = group.length() == 1 && Character.isDigit(group.charAt(0));
    int index = numbered ? group.charAt(0) - '1' : groups.indexOf(group);
    if (index < 0) {
      return null;
    }
    Option option = chosen.get(index);
    return dot < 0 ? option.value : option.cell(reference.substring(dot + 1));
  }
}
