package dev.heddle.intrinsic;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One file of the table, cut into cells: its rows, and the definitions that they refer to. */
final class Family {
  private static final String COLUMN_GAP = "  ";
  private static final String LET = "let ";
  private static final String CHOICE = "choice ";

  private final List<List<String>> rows = new ArrayList<>();
  private final Map<String, String> texts = new HashMap<>();
  private final Map<String, List<Option>> choices = new HashMap<>();

  Family(String name) {
    List<String> opening = List.of();
    for (String line : TableText.split(read(name), "\n")) {
      if (line.isBlank() || line.charAt(0) == '#') {
        continue;
      }
      if (line.charAt(0) == ' ') {
        extend(opening, cells(line));
      } else {
        opening = cells(line);
        define(opening);
      }
    }
  }

  /** The rows, each of which starts with its name pattern. */
  List<List<String>> rows() {
    return rows;
  }

  /** The text that a {@code let} gives to a name. */
  String text(String name) {
    return requireNonNull(texts.get(name), name);
  }

  /** The options of a group: a choice's name, a {@code let}'s name, or a list. */
  List<Option> options(String group) {
    List<Option> choice = choices.get(group);
    return choice != null ? choice : Option.listed(texts.getOrDefault(group, group));
  }

  private void define(List<String> cells) {
    String first = cells.getFirst();
    if (first.startsWith(LET)) {
      texts.put(first.substring(LET.length()), cells.get(1));
    } else if (first.startsWith(CHOICE)) {
      choices.put(first.substring(CHOICE.length()), new ArrayList<>());
    } else {
      rows.add(cells);
    }
  }

  /** An indented line is an option of the choice above it, or more cells of the row above it. */
  private void extend(List<String> opening, List<String> cells) {
    String first = opening.getFirst();
    if (first.startsWith(CHOICE)) {
      options(first.substring(CHOICE.length())).add(new Option(opening, cells));
    } else {
      opening.addAll(cells);
    }
  }

  private static List<String> cells(String line) {
    List<String> cells = TableText.words(line, COLUMN_GAP);
    for (int i = 0; i < cells.size(); i++) {
      if (cells.get(i).equals("-")) {
        cells.set(i, "");
      }
    }
    return cells;
  }

  private static String read(String name) {
    try (InputStream file = Family.class.getResourceAsStream(name + ".txt")) {
      return new String(requireNonNull(file, name).readAllBytes(), ISO_8859_1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
