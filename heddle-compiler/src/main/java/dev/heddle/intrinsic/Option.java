package dev.heddle.intrinsic;

import java.util.ArrayList;
import java.util.List;

/** One of the spellings that a part of an intrinsic's name may have, and what follows from it. */
final class Option {
  /** The text in the name. */
  final String key;

  /** The text that a reference to the part stands for. */
  final String value;

  private final List<String> header;
  private final List<String> cells;

  /** A line of a choice, under a header that names its cells. The first cell is the key. */
  Option(List<String> header, List<String> cells) {
    this(cells.getFirst(), cells.getFirst(), header, cells);
  }

  private Option(String key, String value, List<String> header, List<String> cells) {
    this.key = key;
    this.value = value;
    this.header = header;
    this.cells = cells;
  }

  /** The options of a list such as {@code rn,rz} or {@code floor=rmi,ceil=rpi}. */
  static List<Option> listed(String list) {
    List<Option> options = new ArrayList<>();
    for (String item : TableText.split(list, ",")) {
      int equals = item.indexOf('=');
      String key = equals < 0 ? item : item.substring(0, equals);
      options.add(new Option(key, item.substring(equals + 1), List.of(), List.of()));
    }
    return options;
  }

  String cell(String column) {
    return column.equals("key") ? key : cells.get(header.indexOf(column));
  }
}
