package dev.heddle.emit.debug;

import dev.heddle.ir.Metadata;
import dev.heddle.ir.Metadata.Field;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Numbers the source files of a module from 1, in the order in which they are first named. */
final class SourceFiles {
  private static final String UNKNOWN = "<unknown>";

  /** ptxas crashes on a name of 16,000 characters, and a byte may take four. */
  private static final int LONGEST_PATH = 2000;

  private final Map<String, Integer> byPath = new LinkedHashMap<>();
  private final Map<@Nullable Metadata, Integer> byNode = new HashMap<>();
  private @Nullable Metadata lastFile;
  private int lastNumber;

  /** The number of the file in which a scope, type or variable is declared. */
  int of(Metadata node) {
    Metadata file = node.node(Field.FILE);
    if (file != lastFile || lastNumber == 0) {
      Integer number = byNode.get(file);
      lastFile = file;
      lastNumber = number != null ? number : add(file);
    }
    return lastNumber;
  }

  void write(Directives out) {
    for (Map.Entry<String, Integer> file : byPath.entrySet()) {
      out.file(file.getValue(), file.getKey());
    }
  }

  private int add(@Nullable Metadata file) {
    Integer known = byPath.putIfAbsent(acceptable(path(file)), byPath.size() + 1);
    int number = known != null ? known : byPath.size();
    byNode.put(file, number);
    return number;
  }

  /** An empty last part would end the list of files in the table that ptxas makes. */
  private static String acceptable(String path) {
    String named = path.endsWith("/") || path.endsWith("\\") ? path.concat(UNKNOWN) : path;
    return named.substring(Math.max(0, named.length() - LONGEST_PATH));
  }

  private static String path(@Nullable Metadata file) {
    if (file == null || !file.has(Field.FILENAME)) {
      return UNKNOWN;
    }
    String name = file.text(Field.FILENAME);
    String directory = file.text(Field.DIRECTORY);
    if (directory.isEmpty() || isAbsolute(name)) {
      return name;
    }
    return (directory.endsWith("/") ? directory : directory.concat("/")).concat(name);
  }

  /** By the rules of any system, since the module may have been made on another. */
  private static boolean isAbsolute(String name) {
    return name.startsWith("/")
        || name.startsWith("\\")
        || name.startsWith(":\\", 1)
        || name.startsWith(":/", 1);
  }
}
