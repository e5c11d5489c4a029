package dev.heddle.emit.debug;

import dev.heddle.ir.Metadata;
import dev.heddle.ir.Metadata.Field;
import dev.heddle.ir.Metadata.Kind;
import org.jspecify.annotations.Nullable;

/**
 * Describes the extent of arrays and strings. In Fortran each property may be a number, a variable,
 * or an expression that reads it from the object's descriptor.
 */
final class Dimensions {
  private static final int UNSIGNED_ENCODING = 7;

  private final Entries entries;
  private @Nullable Die indexType;

  Dimensions(Entries entries) {
    this.entries = entries;
  }

  /** Adds a dimension to an array. */
  void add(Die array, Metadata range) {
    Die die =
        entries.child(array, range.kind() == Kind.SUBRANGE ? Tag.SUBRANGE : Tag.GENERIC_SUBRANGE);
    die.refer(At.TYPE, indexType());
    property(die, At.LOWER_BOUND, range.get(Field.LOWER_BOUND));
    property(die, At.UPPER_BOUND, range.get(Field.UPPER_BOUND));
    if (range.number(Field.COUNT) >= 0) {
      property(die, At.COUNT, range.get(Field.COUNT));
    }
    property(die, At.STRIDE, range.get(Field.STRIDE));
  }

  /** Says where the elements of an array are, and whether there are any. */
  void descriptor(Die die, Metadata array) {
    property(die, At.DATA_LOCATION, array.get(Field.DATA_LOCATION));
    property(die, At.ASSOCIATED, array.get(Field.ASSOCIATED));
    property(die, At.ALLOCATED, array.get(Field.ALLOCATED));
    property(die, At.RANK, array.get(Field.RANK));
  }

  void string(Die die, Metadata type) {
    Field length = type.has(Field.LENGTH_VARIABLE) ? Field.LENGTH_VARIABLE : Field.LENGTH_LOCATION;
    if (type.has(length)) {
      property(die, At.STRING_LENGTH, type.get(length));
    } else {
      die.number(At.BYTE_SIZE, type.number(Field.SIZE) / 8);
    }
    property(die, At.DATA_LOCATION, type.get(Field.STRING_LOCATION));
  }

  private void property(Die die, int attribute, @Nullable Object value) {
    if (value instanceof Long number && attribute == At.COUNT) {
      die.number(attribute, number);
    } else if (value instanceof Long number) {
      die.constant(attribute, number, true);
    } else if (value instanceof Metadata node && node.kind() == Kind.EXPRESSION) {
      computed(die, attribute, new Expression(node));
    } else if (value instanceof Metadata variable && variable.has(Field.TYPE)) {
      die.refer(attribute, entries.of(variable));
    }
  }

  private static void computed(Die die, int attribute, Expression expression) {
    if (expression.isUnderstood() && expression.computes()) {
      Data code = new Data();
      expression.appendTo(code, true, Location.GENERIC);
      die.block(attribute, code);
    }
  }

  private Die indexType() {
    if (indexType == null) {
      indexType = entries.child(entries.unit(), Tag.BASE_TYPE);
      indexType.string(At.NAME, "__ARRAY_SIZE_TYPE__");
      indexType.number(At.BYTE_SIZE, Data.ADDRESS_SIZE);
      indexType.number(At.ENCODING, UNSIGNED_ENCODING);
    }
    return indexType;
  }
}
