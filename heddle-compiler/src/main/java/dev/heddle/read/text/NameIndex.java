package dev.heddle.read.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.heddle.util.IntTable;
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

  /** It differs between processes, so that no file can be written to make its names collide. */
  private static final long SEED = System.nanoTime() * 0x9E3779B97F4A7C15L;

  private static final int[] NO_SLOTS = new int[1];

  /** Numbers mostly count up from 0. Those below this limit need no hashing. */
  private final int plainNumbers;

  // These two hold one more than an index, or 0.
  private final IntTable byNumber;
  private int[] slots = NO_SLOTS;

  private int hashed;
  private int[] entries;

  /** The bytes that hold each name; null for a number. */
  private byte[] @Nullable [] spellings;

  private int size;

  /** An index with room for so many names, from a text of so many bytes. */
  NameIndex(int expected, int textBytes) {
    plainNumbers = textBytes / Integer.BYTES;
    byNumber = new IntTable(expected);
    int room = Math.max(expected, 4);
    entries = new int[room << ENTRY_SHIFT];
    spellings = new byte[room][];
  }

  int size() {
    return size;
  }

  /** The index of the token's name or number, or -1. */
  int find(Lexer in) {
    if (in.number == Scanner.NAMED) {
      return slots[slotOfName(in, hash(in))] - 1;
    }
    int number = (int) in.number;
    return (number < plainNumbers ? byNumber.get(number) : slots[slotOfNumber(number)]) - 1;
  }

  /** The index of the token's name or number, which is added if it is new. */
  int intern(Lexer in) {
    return in.number == Scanner.NAMED ? internName(in) : intern((int) in.number, in.start);
  }

  int intern(int number, int offset) {
    if (number < 0 || number >= plainNumbers) {
      int slot = slotOfNumber(number);
      return slots[slot] != 0 ? slots[slot] - 1 : withSlot(add(number, offset));
    }
    int index = byNumber.get(number) - 1;
    if (index < 0) {
      index = add(number, offset);
      byNumber.set(number, index + 1);
    }
    return index;
  }

  private int internName(Lexer in) {
    int hash = hash(in);
    int slot = slotOfName(in, hash);
    if (slots[slot] != 0) {
      return slots[slot] - 1;
    }
    int index = add(hash, in.start);
    spellings[index] = in.name;
    entries[(index << ENTRY_SHIFT) + START] = in.nameStart;
    entries[(index << ENTRY_SHIFT) + END] = in.nameEnd;
    return withSlot(index);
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

  private int slotOfName(Lexer in, int hash) {
    for (int slot = firstSlot(hash); ; slot = (slot + 1) & (slots.length - 1)) {
      int index = slots[slot] - 1;
      if (index < 0 || (field(index, KEY) == hash && isSpelled(index, in))) {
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

  /** The FNV-1a hash, which takes the whole tail in its last step. */
  private static int hash(Lexer in) {
    long hash = SEED;
    for (int at = in.nameStart; at < in.nameEnd - Scanner.TAIL; at++) {
      hash = (hash ^ in.name[at]) * 0x100000001B3L;
    }
    return (int) (((hash ^ in.tail) * (SEED | 1)) >>> Integer.SIZE);
  }

  private int add(int key, int offset) {
    if (size == spellings.length) {
      spellings = Arrays.copyOf(spellings, size * 2);
      entries = Arrays.copyOf(entries, spellings.length << ENTRY_SHIFT);
    }
    entries[(size << ENTRY_SHIFT) + KEY] = key;
    entries[(size << ENTRY_SHIFT) + MENTION] = offset;
    return size++;
  }

  /** Gives an entry its slot, and returns its index. */
  private int withSlot(int index) {
    if (++hashed * 2 > slots.length) {
      int[] old = slots;
      slots = new int[Math.max(old.length * 4, 32)];
      for (int entry : old) {
        if (entry != 0) {
          place(entry - 1);
        }
      }
    }
    place(index);
    return index;
  }

  private void place(int index) {
    int slot = firstSlot(field(index, KEY));
    while (slots[slot] != 0) {
      slot = (slot + 1) & (slots.length - 1);
    }
    slots[slot] = index + 1;
  }

  private int firstSlot(int key) {
    return (int) ((key * (SEED | 1)) >>> Integer.SIZE) & (slots.length - 1);
  }

  private int field(int index, int field) {
    return entries[(index << ENTRY_SHIFT) + field];
  }
}
