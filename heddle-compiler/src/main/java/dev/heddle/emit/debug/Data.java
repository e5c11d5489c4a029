package dev.heddle.emit.debug;

import dev.heddle.emit.debug.Directives.Section;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Bytes in DWARF's encodings, with gaps for the addresses that only ptxas knows. */
final class Data {
  static final int ADDRESS_SIZE = 8;
  static final int OFFSET_SIZE = 4;

  private record Gap(int start, int size, Consumer<Directives> filler) {}

  private List<Gap> gaps = List.of();
  private byte[] bytes = new byte[16];
  private int size;

  int size() {
    return size;
  }

  Data u8(int number) {
    reserve(1);
    bytes[size++] = (byte) number;
    return this;
  }

  /** A number in so many bytes, the lowest first. */
  Data fixed(long number, int width) {
    reserve(width);
    size += width;
    patch(size - width, number, width);
    return this;
  }

  void patch(int start, long number, int width) {
    for (int i = 0; i < width; i++) {
      bytes[start + i] = (byte) (number >> (i * 8));
    }
  }

  /** An unsigned LEB128. */
  Data unsigned(long number) {
    long rest = number;
    for (; rest >>> 7 != 0; rest >>>= 7) {
      u8((int) rest | 0x80);
    }
    return u8((int) rest);
  }

  /** A signed LEB128. */
  Data signed(long number) {
    long rest = number;
    for (; rest < -64 || rest > 63; rest >>= 7) {
      u8((int) rest | 0x80);
    }
    return u8((int) rest & 0x7F);
  }

  /** A string and the zero that ends it. A zero within it ends it early. */
  Data string(String text) {
    int zero = text.indexOf(0);
    int length = zero < 0 ? text.length() : zero;
    reserve(length + 1);
    for (int i = 0; i < length; i++) {
      bytes[size + i] = (byte) text.charAt(i);
    }
    size += length;
    return u8(0);
  }

  Data append(Data other) {
    for (int i = 0; i < other.gaps.size(); i++) {
      Gap gap = other.gaps.get(i);
      addGap(new Gap(size + gap.start, gap.size, gap.filler));
    }
    reserve(other.size);
    System.arraycopy(other.bytes, 0, bytes, size, other.size);
    size += other.size;
    return this;
  }

  /** The address of a place in a function, which gets a label. */
  Data address(Trace trace, int place) {
    trace.labels().set(place);
    return gap(ADDRESS_SIZE, out -> out.codeAddress(trace.function(), place));
  }

  Data address(String symbol) {
    return gap(ADDRESS_SIZE, out -> out.symbolAddress(symbol));
  }

  Data offset(Section section, int offset) {
    return gap(OFFSET_SIZE, out -> out.sectionOffset(section, offset));
  }

  /** Leaves room for what a directive will put there. */
  private Data gap(int width, Consumer<Directives> filler) {
    addGap(new Gap(size, width, filler));
    return fixed(0, width);
  }

  private void addGap(Gap gap) {
    if (gaps.isEmpty()) {
      gaps = new ArrayList<>(2);
    }
    gaps.add(gap);
  }

  /** A string that data without gaps shares only with its like. */
  String key() {
    return new String(bytes, 0, size, StandardCharsets.ISO_8859_1);
  }

  void write(Directives out) {
    int done = 0;
    for (Gap gap : gaps) {
      out.bytes(bytes, done, gap.start);
      gap.filler.accept(out);
      done = gap.start + gap.size;
    }
    out.bytes(bytes, done, size);
  }

  /** Writes this as a section, unless it is empty. */
  void write(Section section, Directives out) {
    if (size > 0) {
      out.beginSection(section);
      write(out);
      out.endSection();
    }
  }

  private void reserve(int more) {
    if (more > bytes.length - size) {
      DebugInfo.checkSize((long) size + more);
      bytes = Arrays.copyOf(bytes, Math.max(size + more, size * 2));
    }
  }
}
