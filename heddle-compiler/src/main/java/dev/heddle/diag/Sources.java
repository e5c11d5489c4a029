package dev.heddle.diag;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The inputs of one compilation, laid end to end so that one int names a byte in any of them. Lines
 * and columns are counted only when an error needs them.
 */
public final class Sources {
  /** The position of something that stands in no input. */
  public static final int NOWHERE = 0;

  private static final int LONGEST_QUOTE = 200;

  /** A place for people to read. Line and column count from 1, and are 0 where there are none. */
  public record Place(String file, int line, int column) {}

  private static final class Entry {
    final String name;
    final byte[] text;
    final int base;

    Entry(String name, byte[] text, int base) {
      this.name = name;
      this.text = text;
      this.base = base;
    }
  }

  private final List<Entry> entries = new ArrayList<>();
  private int end = NOWHERE + 1;

  /** Adds a text, and returns the position of its first byte. */
  public int addText(String name, byte[] text) {
    int base = end;
    if (text.length >= Integer.MAX_VALUE - base) {
      throw new CompileError("the inputs are larger than the limit of 2 GB in all");
    }
    entries.add(new Entry(name, text, base));
    end += text.length + 1;
    return base;
  }

  /** Adds an input that has no lines, and returns the one position of all that is in it. */
  public int addBinary(String name) {
    return addText(name, new byte[0]);
  }

  /** The place of a position; for {@link #NOWHERE}, the first input as a whole. */
  public Place place(int position) {
    Entry entry = entryAt(position);
    if (entry == null) {
      return new Place(entries.isEmpty() ? "" : entries.getFirst().name, 0, 0);
    }
    return place(entry, position - entry.base);
  }

  /**
   * The name that the instruction at a position defines, such as {@code %sum}, or else "a value".
   */
  public String definedName(int position) {
    Entry entry = entryAt(position);
    if (entry == null || entry.text.length == 0) {
      return "a value";
    }
    int start = position - entry.base;
    int length = Math.min(entry.text.length - start, LONGEST_QUOTE);
    String line = new String(entry.text, start, length, StandardCharsets.UTF_8).strip();
    int equals = line.indexOf('=');
    return line.startsWith("%") && equals > 0 ? line.substring(0, equals).strip() : "a value";
  }

  private @Nullable Entry entryAt(int position) {
    for (Entry entry : entries.reversed()) {
      if (entry.base <= position) {
        return entry;
      }
    }
    return null;
  }

  private static Place place(Entry entry, int offset) {
    byte[] text = entry.text;
    if (text.length == 0) {
      return new Place(entry.name, 0, 0);
    }
    int line = 1;
    int lineStart = 0;
    for (int i = 0; i < Math.min(offset, text.length); i++) {
      if (text[i] == '\n') {
        line++;
        lineStart = i + 1;
      }
    }
    return new Place(entry.name, line, offset - lineStart + 1);
  }
}
