package dev.heddle.intrinsic;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Looks names up in the families, each of which is read when a name is not in those before it. */
final class Table {
  static final String PREFIX = "llvm.nvvm.";

  /** The files of the table, those that most modules need first. */
  static final List<String> FAMILIES =
      List.of(
          "registers",
          "threads",
          "arithmetic",
          "conversions",
          "memory",
          "copies",
          "mbarriers",
          "mma",
          "wmma",
          "textures",
          "tcgen05");

  private static final Map<String, Family> LOADED = new ConcurrentHashMap<>();
  private static final Map<String, List<Entry>> FOUND = new ConcurrentHashMap<>();

  private Table() {}

  /** The overloads of a name that starts with {@link #PREFIX}; none if it is unknown. */
  static List<Entry> overloads(String name) {
    List<Entry> known = FOUND.get(name);
    if (known != null) {
      return known;
    }
    for (String family : FAMILIES) {
      List<Entry> entries = RowMatcher.entries(family(family), name.substring(PREFIX.length()));
      if (!entries.isEmpty()) {
        FOUND.put(name, entries);
        return entries;
      }
    }
    return List.of();
  }

  /** Two threads may both read a file; they get equal results. */
  static Family family(String name) {
    Family family = LOADED.get(name);
    if (family == null) {
      family = new Family(name);
      LOADED.put(name, family);
    }
    return family;
  }
}
