package dev.heddle.tests.debug;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads where variables are from the DWARF sections of PTX with one compile unit. The address of a
 * label is the index of its line.
 */
final class PtxDwarf {
  // Tags.
  private static final int PARAMETER = 0x05;
  private static final int POINTER = 0x0f;
  private static final int VARIABLE = 0x34;

  // Attributes.
  private static final int LOCATION = 0x02;
  private static final int NAME = 0x03;
  private static final int BYTE_SIZE = 0x0b;
  private static final int LOW_PC = 0x11;
  private static final int HIGH_PC = 0x12;
  private static final int CONSTANT = 0x1c;
  private static final int ORIGIN = 0x31;
  private static final int ADDRESS_CLASS = 0x33;
  private static final int COUNT = 0x37;
  private static final int LINE = 0x3b;
  private static final int TYPE = 0x49;
  private static final int RANGES = 0x55;

  private static final int HEADER_SIZE = 11;

  /** A variable at one line. Its location is a DWARF expression, or the number that it equals. */
  record Variable(String name, long size, long addressClass, Object location) {}

  private record Entry(long tag, Map<Integer, Object> attributes, List<Entry> children) {
    long number(int attribute) {
      return (Long) attributes.getOrDefault(attribute, 0L);
    }
  }

  private record Shape(long tag, boolean hasChildren, List<Integer> attributesAndForms) {}

  private final Map<String, ByteBuffer> sections = new HashMap<>();
  private final Map<String, Integer> addresses = new HashMap<>();
  private final List<String> symbols = new ArrayList<>();
  private final Map<Long, Entry> entries = new HashMap<>();

  PtxDwarf(List<String> lines) {
    ByteBuffer section = null;
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      if (line.endsWith(":")) {
        addresses.put(line.substring(0, line.length() - 1), i);
      } else if (line.startsWith(".section ")) {
        section = ByteBuffer.allocate(lines.size() * 64).order(LITTLE_ENDIAN);
        sections.put(line.substring(".section .debug_".length()), section);
      } else if (section != null && line.startsWith(".b")) {
        assemble(line.split("[ ,]", -1), section);
      }
    }
    readEntries(readShapes());
  }

  /** The symbol that an operand of {@code DW_OP_addr} stands for. */
  String symbol(long address) {
    return symbols.get((int) address);
  }

  /** The local variables that are in scope at a line and have a location there. */
  List<Variable> variablesAt(int line) {
    List<Variable> found = new ArrayList<>();
    for (Entry scope : entries.values()) {
      for (Entry child : covers(scope, line) ? scope.children : List.<Entry>of()) {
        Object location =
            child.tag == VARIABLE || child.tag == PARAMETER ? locate(child, line) : null;
        if (location != null) {
          Entry declared = entries.getOrDefault(child.number(ORIGIN), child);
          String name = declared.attributes.get(NAME) + ":" + declared.number(LINE);
          found.add(new Variable(name, sizeOf(declared), child.number(ADDRESS_CLASS), location));
        }
      }
    }
    return found;
  }

  static long leb128(ByteBuffer in, boolean signed) {
    long number = 0;
    for (int shift = 7; ; shift += 7) {
      byte next = in.get();
      number |= (next & 0x7fL) << (shift - 7);
      if (next >= 0) {
        return signed && shift < 64 ? number << -shift >> -shift : number;
      }
    }
  }

  private void assemble(String[] words, ByteBuffer section) {
    for (int i = 1; i < words.length; i++) {
      String word = words[i];
      if (words[0].equals(".b8")) {
        section.put((byte) Integer.parseInt(word));
      } else if (words[0].equals(".b32")) {
        section.putInt(word.contains("+") ? Integer.parseInt(word.split("\\+", -1)[1]) : 0);
      } else if (addresses.containsKey(word)) {
        section.putLong(addresses.get(word));
      } else {
        section.putLong(symbols.size());
        symbols.add(word);
      }
    }
  }

  private ByteBuffer open(String section, long offset) {
    ByteBuffer whole = requireNonNull(sections.get(section)).duplicate().flip();
    return whole.order(LITTLE_ENDIAN).position((int) offset);
  }

  private Map<Long, Shape> readShapes() {
    Map<Long, Shape> shapes = new HashMap<>();
    ByteBuffer in = open("abbrev", 0);
    for (long code = leb128(in, false); code != 0; code = leb128(in, false)) {
      Shape shape = new Shape(leb128(in, false), in.get() != 0, new ArrayList<>());
      for (long item = leb128(in, false); item != 0; item = leb128(in, false)) {
        shape.attributesAndForms.add((int) item);
      }
      in.get();
      shapes.put(code, shape);
    }
    return shapes;
  }

  private void readEntries(Map<Long, Shape> shapes) {
    Deque<Entry> parents = new ArrayDeque<>(List.of(new Entry(0, Map.of(), new ArrayList<>())));
    for (ByteBuffer in = open("info", HEADER_SIZE); in.hasRemaining(); ) {
      long offset = in.position();
      Shape shape = shapes.get(leb128(in, false));
      if (shape == null) {
        parents.pop();
        continue;
      }
      Entry entry = new Entry(shape.tag, new HashMap<>(), new ArrayList<>());
      List<Integer> items = shape.attributesAndForms;
      for (int i = 0; i < items.size(); i += 2) {
        entry.attributes.put(items.get(i), readForm(in, items.get(i + 1)));
      }
      entries.put(offset, entry);
      parents.element().children.add(entry);
      if (shape.hasChildren) {
        parents.push(entry);
      }
    }
  }

  private static Object readForm(ByteBuffer in, int form) {
    return switch (form) {
      case 0x01 -> in.getLong();
      case 0x04 -> block(in, in.getInt());
      case 0x05 -> (long) in.getChar();
      case 0x06, 0x13 -> (long) in.getInt();
      case 0x08 -> string(in);
      case 0x0a -> block(in, in.get() & 0xff);
      case 0x0b, 0x0c -> in.get() & 0xffL;
      case 0x0d, 0x0f -> leb128(in, form == 0x0d);
      default -> throw new IllegalArgumentException("unknown form " + form);
    };
  }

  private static ByteBuffer block(ByteBuffer in, int size) {
    in.position(in.position() + size);
    return in.slice(in.position() - size, size);
  }

  private static String string(ByteBuffer in) {
    StringBuilder text = new StringBuilder();
    for (byte next = in.get(); next != 0; next = in.get()) {
      text.append((char) next);
    }
    return text.toString();
  }

  private boolean covers(Entry scope, int line) {
    if (scope.attributes.containsKey(RANGES)) {
      return search(open("ranges", scope.number(RANGES)), line, false) != null;
    }
    return scope.number(LOW_PC) < line && line < scope.number(HIGH_PC);
  }

  private @Nullable Object locate(Entry variable, int line) {
    Object location = variable.attributes.get(LOCATION);
    if (location instanceof Long offset) {
      return search(open("loc", offset), line, true);
    }
    return location != null ? location : variable.attributes.get(CONSTANT);
  }

  /** The expression of the item in a list that covers a line. A range has an empty one. */
  private static @Nullable ByteBuffer search(ByteBuffer list, int line, boolean hasExpressions) {
    for (long start = list.getLong(); start != 0; start = list.getLong()) {
      long end = list.getLong();
      ByteBuffer expression = block(list, hasExpressions ? list.getChar() : 0);
      if (start < line && line < end) {
        return expression;
      }
    }
    return null;
  }

  /** A pointer counts as empty, since addresses differ from one compilation to another. */
  private long sizeOf(Entry entry) {
    Entry type = entries.get(entry.number(TYPE));
    if (entry.tag == POINTER) {
      return 0;
    }
    if (type == null || entry.attributes.containsKey(BYTE_SIZE)) {
      return entry.number(BYTE_SIZE);
    }
    return entry.children.stream()
        .mapToLong(dimension -> dimension.number(COUNT))
        .reduce(sizeOf(type), Math::multiplyExact);
  }
}
