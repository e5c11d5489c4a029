package dev.heddle.emit.debug;

import dev.heddle.emit.debug.Directives.Section;
import dev.heddle.util.IntList;
import dev.heddle.util.LongIntMap;

/**
 * Numbers the shapes of entries, and writes them as {@code .debug_abbrev}. A shape is a tag and a
 * list of attributes with their forms. Shapes form a tree, in which each extends its parent by one
 * attribute, so that an entry carries its own as a single number.
 */
final class Abbreviations {
  private static final int NO_PARENT = 0;

  private final LongIntMap extensions = new LongIntMap();

  /** By shape, from 1. An item is a tag at a root, and elsewhere an attribute above its form. */
  private final IntList parents = new IntList();

  private final IntList items = new IntList();

  private final LongIntMap codes = new LongIntMap();
  private final Data section = new Data();
  private int codeCount;

  /** The shape with no attributes. */
  int start(int tag) {
    return child(NO_PARENT, tag);
  }

  int extend(int shape, int attribute, int form) {
    return child(shape, attribute << 8 | form);
  }

  /** The number that stands before an entry in {@code .debug_info}. */
  int code(int shape, boolean hasChildren) {
    int children = hasChildren ? 1 : 0;
    int code = codes.get(LongIntMap.key(shape, children));
    if (code == 0) {
      code = ++codeCount;
      codes.put(LongIntMap.key(shape, children), code);
      define(code, shape, children);
    }
    return code;
  }

  void write(Directives out) {
    section.u8(0).write(Section.ABBREVIATIONS, out);
  }

  private int child(int parent, int item) {
    int shape = extensions.get(LongIntMap.key(parent, item));
    if (shape == 0) {
      parents.add(parent);
      items.add(item);
      shape = items.size();
      extensions.put(LongIntMap.key(parent, item), shape);
    }
    return shape;
  }

  private void define(int code, int shape, int children) {
    IntList path = new IntList();
    for (int step = shape; step != NO_PARENT; step = parents.get(step - 1)) {
      path.add(items.get(step - 1));
    }
    section.unsigned(code).unsigned(path.pop()).u8(children);
    while (!path.isEmpty()) {
      int item = path.pop();
      section.unsigned(item >>> 8).u8(item & 0xFF);
    }
    section.u8(0).u8(0);
  }
}
