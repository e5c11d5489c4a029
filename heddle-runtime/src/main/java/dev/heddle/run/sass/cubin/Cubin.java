package dev.heddle.run.sass.cubin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The 64-bit ELF file that ptxas writes: its sections, symbols, relocations and attributes. */
public final class Cubin {
  /**
   * A section.
   *
   * @param contents its bytes, of which a section of zeros has none
   */
  public record Section(String name, long size, ByteBuffer contents) {}

  /** A variable or function, at an offset in its section. An undefined one is in no section. */
  public record Symbol(
      String name, boolean isVariable, @Nullable Section section, long offset, long size) {}

  /** A place in a section that gets a symbol's address, in the form that its type says. */
  public record Relocation(long offset, int type, Symbol symbol, long addend) {}

  private static final int SECTION_HEADER_BYTES = 64;
  private static final int SYMBOL_BYTES = 24;
  private static final int NO_BITS = 8;
  private static final int OBJECT = 1;

  // An attribute is a format, a name and 16 bits, which in this format count the bytes that follow.
  private static final int SIZED_FORMAT = 4;
  private static final int PARAMETER = 0x17;
  private static final int LARGE_PARAMETER = 0x45;
  private static final int PARAMETER_BANK = 0x0a;
  private static final int MIN_STACK_SIZE = 0x12;

  private final Map<String, Section> sections = new LinkedHashMap<>();
  private final List<Symbol> symbols = new ArrayList<>();

  private Cubin(ByteBuffer file) {
    List<Section> numbered = readSections(file);
    numbered.forEach(section -> sections.put(section.name(), section));
    ByteBuffer table = contents(".symtab");
    for (int at = 0; at < table.limit(); at += SYMBOL_BYTES) {
      int section = table.getChar(at + 6);
      symbols.add(
          new Symbol(
              text(contents(".strtab"), table.getInt(at)),
              (table.get(at + 4) & 0xf) == OBJECT,
              section == 0 || section >= numbered.size() ? null : numbered.get(section),
              table.getLong(at + 8),
              table.getLong(at + 16)));
    }
  }

  static Cubin read(byte[] file) {
    return new Cubin(ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN));
  }

  public List<Section> sections() {
    return List.copyOf(sections.values());
  }

  /** Returns a section, or an empty one if there is none of that name. */
  public Section section(String name) {
    Section found = sections.get(name);
    return found != null ? found : new Section(name, 0, ByteBuffer.allocate(0));
  }

  public List<Symbol> symbols() {
    return symbols;
  }

  /** Returns a section's relocations. Those without an addend add to the bytes in place. */
  public List<Relocation> relocations(Section section) {
    List<Relocation> found = new ArrayList<>();
    for (boolean addends : new boolean[] {false, true}) {
      ByteBuffer table = contents((addends ? ".rela" : ".rel") + section.name());
      for (int at = 0; at < table.limit(); at += addends ? 24 : 16) {
        Symbol symbol = symbols.get(table.getInt(at + 12));
        long addend = addends ? table.getLong(at + 16) : 0;
        found.add(new Relocation(table.getLong(at), table.getInt(at + 8), symbol, addend));
      }
    }
    return found;
  }

  /** Returns where one of a kernel's parameters is in constant bank 0. */
  public int parameterOffset(String kernel, int parameter) {
    String info = ".nv.info." + kernel;
    int first = attributes(info, PARAMETER_BANK).getFirst().getChar(4);
    List<ByteBuffer> all = attributes(info, PARAMETER);
    all.addAll(attributes(info, LARGE_PARAMETER));
    return all.stream()
        .filter(attribute -> attribute.getChar(4) == parameter)
        .mapToInt(attribute -> first + attribute.getChar(6))
        .findFirst()
        .orElseThrow();
  }

  /** Returns the bytes of stack that ptxas foresees for a kernel and what it calls. */
  public long stackBytes(String kernel) {
    return attributes(".nv.info", MIN_STACK_SIZE).stream()
        .filter(attribute -> symbols.get(attribute.getInt(0)).name().equals(kernel))
        .mapToInt(attribute -> attribute.getInt(4))
        .reduce(0, Math::max); // -1 stands for a size that is not known
  }

  private List<ByteBuffer> attributes(String section, int name) {
    ByteBuffer info = contents(section);
    List<ByteBuffer> found = new ArrayList<>();
    for (int at = 0; at < info.limit(); ) {
      int bytes = info.get(at) == SIZED_FORMAT ? info.getChar(at + 2) : 0;
      if (info.get(at + 1) == name) {
        found.add(slice(info, at + 4, bytes));
      }
      at += 4 + bytes;
    }
    return found;
  }

  private ByteBuffer contents(String section) {
    return section(section).contents();
  }

  private static List<Section> readSections(ByteBuffer file) {
    List<ByteBuffer> headers = new ArrayList<>();
    for (int i = 0; i < file.getChar(0x3c); i++) {
      long at = file.getLong(0x28) + (long) i * SECTION_HEADER_BYTES;
      headers.add(slice(file, at, SECTION_HEADER_BYTES));
    }
    ByteBuffer names = contents(file, headers.get(file.getChar(0x3e)));
    return headers.stream()
        .map(h -> new Section(text(names, h.getInt(0)), h.getLong(0x20), contents(file, h)))
        .toList();
  }

  private static ByteBuffer contents(ByteBuffer file, ByteBuffer header) {
    return header.getInt(4) == NO_BITS
        ? ByteBuffer.allocate(0)
        : slice(file, header.getLong(0x18), header.getLong(0x20));
  }

  private static ByteBuffer slice(ByteBuffer bytes, long from, long length) {
    return bytes.slice((int) from, (int) length).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static String text(ByteBuffer table, int from) {
    int end = from;
    while (table.get(end) != 0) {
      end++;
    }
    return UTF_8.decode(table.slice(from, end - from)).toString();
  }
}
