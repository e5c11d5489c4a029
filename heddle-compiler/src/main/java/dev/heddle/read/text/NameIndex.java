package dev.heddle.read.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Gives each distinct name or number of one scope an index, counting from 0. */
final class NameIndex {
  /** An entry is four ints: hash or number, start, end, and the offset of the first mention. */
  private static final int ENTRY_SHIFT = 2;

  private static final int KEY = 0;
  private static final int START = 1;
  private static final int END = 2;
  private static final int MENTION = 3;

  private int[] slots;
  private int[] entries;

  /** The bytes that hold each name; null for a number. */
  private byte[] @Nullable [] spellings;

  private int size;

  NameIndex(int expected) {
    int room = Integer.highestOneBit(expected | 4) * 2;
    slots = new int[room * 2];
    entries = new int[room << ENTRY_SHIFT];
    spellings = new byte[room][];
  }

  int size() {
    return size;
  }

  /** The index of the token's name or number, or -1. */
  int find(Lexer in) {
    return slots[in.number == Scanner.NAMED ? slotOfName(in) : slotOfNumber((int) in.number)] - 1;
  }

  /** The index of the token's name or number, which is added if it is new. */
  int intern(Lexer in) {
    if (in.number != Scanner.NAMED) {
      return intern((int) in.number, in.start);
    }
    int slot = slotOfName(in);
    if (slots[slot] != 0) {
      return slots[slot] - 1;
    }
    spellings[size] = in.name;
    entries[(size << ENTRY_SHIFT) + START] = in.nameStart;
    entries[(size << ENTRY_SHIFT) + END] = in.nameEnd;
    return add(slot, in.hash, in.start);
  }

  int intern(int number, int offset) {
    int slot = slotOfNumber(number);
    return slots[slot] != 0 ? slots[slot] - 1 : add(slot, number, offset);
  }

  /** The offset of the token that first had this name. */
  int firstMention(int index) {
    return field(index, MENTION);
  }

  String spelling(int index) {
    byte[] bytes = spellings[index];
    return bytes == null
        ? Integer.toString(field(index, KEY))
        : new String(
            bytes, field(index, START), field(index, END) - field(index, START), ISO_8859_1);
  }

  private int slotOfNumber(int number) {
    for (int slot = firstSlot(number); ; slot = (slot + 1) & (slots.length - 1)) {
      int index = slots[slot] - 1;
      if (index < 0 || (field(index, KEY) == number && spellings[index] == null)) {
        return slot;
      }
    }
  }

  private int slotOfName(Lexer in) {
    for (int slot = firstSlot(in.hash); ; slot = (slot + 1) & (slots.length - 1)) {
      int index = slots[slot] - 1;
      if (index < 0 || (field(index, KEY) == in.hash && isSpelled(index, in))) {
        return slot;
      }
    }
  }

  private boolean isSpelled(int index, Lexer in) {
    byte[] bytes = spellings[index];
    return bytes != null
        && Arrays.equals(
            bytes, field(index, START), field(index, END), in.name, in.nameStart, in.nameEnd);
  }

  private int add(int slot, int key, int offset) {
    entries[(size << ENTRY_SHIFT) + KEY] = key;
    entries[(size << ENTRY_SHIFT) + MENTION] = offset;
    slots[slot] = ++size;
    if (size == spellings.length) {
      grow();
    }
    return size - 1;
  }

  private void grow() {
    spellings = Arrays.copyOf(spellings, size * 4);
    entries = Arrays.copyOf(entries, spellings.length << ENTRY_SHIFT);
    slots = new int[spellings.length * 2];
    for (int index = 0; index < size; index++) {
      int slot = firstSlot(field(index, KEY));
      while (slots[slot] != 0) {
        slot = (slot + 1) & (slots.length - 1);
      }
      slots[slot] = index + 1;
    }
  }

  private int firstSlot(int key) {
    return (key * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(slots.length - 1);
  }

  private int field(int index, int field) {
    return entries[(index << ENTRY_SHIFT) + field];
  }
}
