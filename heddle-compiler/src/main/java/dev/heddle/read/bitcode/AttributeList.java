package dev.heddle.read.bitcode;

import dev.heddle.frontend.Attributes;
import dev.heddle.ir.Parameter;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The attributes of a function or call, of its result and of each of its parameters. */
final class AttributeList {
  // What each attribute in a group starts with.
  private static final int PLAIN = 0;
  private static final int WITH_NUMBER = 1;
  private static final int STRING = 3;
  private static final int STRING_WITH_VALUE = 4;
  private static final int WITHOUT_TYPE = 5;
  private static final int WITH_TYPE = 6;
  private static final int WITH_RANGE = 7;
  private static final int WITH_RANGES = 8;

  private static final int FUNCTION = 0;
  private static final int RESULT = 1;
  private static final int FIRST_PARAMETER = 2;
  private static final int MOST_SLOTS = 1 << 16;

  private final ModuleIndex index;
  private @Nullable Attributes[] slots = {new Attributes()};

  /** Decodes a list, counted from 1. List 0 is empty. */
  AttributeList(ModuleIndex index, int number) {
    this.index = index;
    BitcodeRecord list = number == 0 ? new BitcodeRecord(0) : index.attributeLists.get(number - 1);
    for (int i = 0; i < list.size(); i++) {
      BitcodeRecord group = index.attributeGroups.get(list.get(i));
      if (group == null) {
        throw Damage.of("there is no attribute group " + list.get(i));
      }
      Attributes attributes = slot(Damage.index((int) group.get(1) + 1, MOST_SLOTS, "parameter"));
      for (int at = 2; at < group.size(); ) {
        at = add(attributes, group, at);
      }
    }
  }

  Attributes function() {
    return slot(FUNCTION);
  }

  Parameter result(Parameter plain) {
    Attributes attributes = RESULT < slots.length ? slots[RESULT] : null;
    return attributes == null ? plain : attributes.parameter(plain.type(), null);
  }

  /** A parameter or argument of a function type, with its attributes. */
  Parameter parameter(int position, Parameter plain, long functionType) {
    int slot = FIRST_PARAMETER + position;
    Attributes attributes = slot < slots.length ? slots[slot] : null;
    if (attributes == null) {
      return plain;
    }
    TypeTable types = index.types;
    boolean needsPointee =
        attributes.lacksByValueType() && position < types.signature(functionType).fixedCount();
    return attributes.parameter(
        plain.type(),
        needsPointee ? types.pointee(types.parameterId(functionType, position)) : null);
  }

  private Attributes slot(int slot) {
    if (slot >= slots.length) {
      slots = Arrays.copyOf(slots, Math.max(slot + 1, slots.length * 2));
    }
    Attributes attributes = slots[slot];
    if (attributes == null) {
      attributes = new Attributes();
      slots[slot] = attributes;
    }
    return attributes;
  }

  /** Adds the attribute that starts at an operand, and returns where the next one starts. */
  private int add(Attributes attributes, BitcodeRecord group, int at) {
    long form = group.get(at);
    if (form == STRING || form == STRING_WITH_VALUE) {
      int keyEnd = endOfString(group, at + 1);
      int end = form == STRING ? keyEnd : endOfString(group, keyEnd + 1);
      attributes.add(group.text(at + 1, keyEnd), form == STRING ? "" : group.text(keyEnd + 1, end));
      return end + 1;
    }
    long number = group.get(at + 1);
    if (number < 1 || number > Attributes.LAST) {
      throw Damage.unknown("attribute", number, index.producer);
    }
    attributes.add((int) number, form == WITH_NUMBER ? group.get(at + 2) : 0);
    if (form == WITH_TYPE && number == Attributes.BY_VALUE) {
      attributes.setByValueType(index.types.get(group.get(at + 2)));
    }
    if (form == WITH_RANGE && number == Attributes.RANGE && group.get(at + 2) <= Long.SIZE) {
      attributes.setRange(group.signed(at + 3), group.signed(at + 4), (int) group.get(at + 2));
    }
    return switch (Math.clamp(form, -1, WITH_RANGES + 1)) {
      case PLAIN, WITHOUT_TYPE -> at + 2;
      case WITH_NUMBER, WITH_TYPE -> at + 3;
      case WITH_RANGE -> endOfRanges(group, at + 2, 1);
      case WITH_RANGES -> endOfRanges(group, at + 3, group.get(at + 2));
      default -> throw Damage.unknown("form of attribute", form, index.producer);
    };
  }

  private static int endOfString(BitcodeRecord group, int from) {
    int at = from;
    while (group.get(at) != 0) {
      at++;
    }
    return at;
  }

  /** Steps over a width, and so many ranges of that width. */
  static int endOfRanges(BitcodeRecord record, int from, long count) {
    boolean wide = record.get(from) > 64;
    int at = from + 1;
    for (long i = 0; i < count; i++) {
      long words = record.get(at);
      long length = wide ? 1 + (words >>> 32) + (words & 0xFFFF_FFFFL) : 2;
      at = Damage.index(at + length, record.size() + 1L, "range that ends at");
    }
    return at;
  }
}
