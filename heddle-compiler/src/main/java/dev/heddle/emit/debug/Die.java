package dev.heddle.emit.debug;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A debugging information entry: a tag, attributes that are already encoded, and children. */
final class Die {
  // DWARF's DW_FORM numbers.
  static final int ADDRESS = 0x01;
  static final int DATA4 = 0x06;
  private static final int REFERENCE = 0x13;
  private static final int BLOCK4 = 0x04;
  private static final int DATA2 = 0x05;
  private static final int STRING = 0x08;
  private static final int BLOCK1 = 0x0a;
  private static final int DATA1 = 0x0b;
  private static final int FLAG = 0x0c;
  private static final int SIGNED = 0x0d;
  private static final int UNSIGNED = 0x0f;

  /** An attribute that names another entry. */
  record Reference(int attribute, Die target) {}

  final int tag;

  private final Abbreviations shapes;

  /** Its tag, and its attributes but for references. */
  private int shape;

  final Data values = new Data();
  final List<Reference> references = new ArrayList<>(1);
  final List<Die> children = new ArrayList<>();

  /** Children are written by ascending rank, which keeps parameters first and in order. */
  long rank = Long.MAX_VALUE;

  @Nullable Die parent;

  /** Known once the entry is encoded. */
  int offset;

  Die(int tag, Abbreviations shapes) {
    this.tag = tag;
    this.shapes = shapes;
    shape = shapes.start(tag);
  }

  /** The code of its abbreviation, once it is complete. References follow the other attributes. */
  int abbreviation() {
    int whole = shape;
    for (int i = 0; i < references.size(); i++) {
      whole = shapes.extend(whole, references.get(i).attribute, REFERENCE);
    }
    return shapes.code(whole, !children.isEmpty());
  }

  /** Adds a child, unless it has a parent or that might make it its own ancestor. */
  void adopt(Die child) {
    Die ancestor = this;
    for (int i = 0; i < 2 * Nodes.DEEPEST && ancestor != null && ancestor != child; i++) {
      ancestor = ancestor.parent;
    }
    if (child.parent == null && ancestor == null) {
      add(child);
    }
  }

  Die add(Die child) {
    child.parent = this;
    children.add(child);
    return child;
  }

  /** Adds an attribute, whose value the caller appends to the result. */
  Data attribute(int attribute, int form) {
    shape = shapes.extend(shape, attribute, form);
    return values;
  }

  void number(int attribute, long number) {
    if (number >>> 8 == 0) {
      attribute(attribute, DATA1).fixed(number, 1);
    } else if (number >>> 16 == 0) {
      attribute(attribute, DATA2).fixed(number, 2);
    } else {
      constant(attribute, number, number < 0);
    }
  }

  void numberUnlessZero(int attribute, long number) {
    if (number != 0) {
      number(attribute, number);
    }
  }

  void constant(int attribute, long number, boolean signed) {
    if (signed) {
      attribute(attribute, SIGNED).signed(number);
    } else {
      attribute(attribute, UNSIGNED).unsigned(number);
    }
  }

  void flag(int attribute, boolean holds) {
    if (holds) {
      attribute(attribute, FLAG).u8(1);
    }
  }

  void string(int attribute, String text) {
    if (!text.isEmpty()) {
      attribute(attribute, STRING).string(text);
    }
  }

  void block(int attribute, Data block) {
    boolean small = block.size() < 256;
    attribute(attribute, small ? BLOCK1 : BLOCK4).fixed(block.size(), small ? 1 : 4).append(block);
  }

  void refer(int attribute, @Nullable Die target) {
    if (target != null) {
      references.add(new Reference(attribute, target));
    }
  }
}
