package dev.heddle.read.bitcode;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.heddle.frontend.MetadataTable;
import dev.heddle.ir.Metadata;
import dev.heddle.ir.Metadata.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes metadata from its records: the module's, and after them those of the current function. */
final class MetadataReader extends MetadataTable {
  private static final int VALUE = 2;
  private static final int TUPLE = 3;
  private static final int DISTINCT_TUPLE = 5;
  private static final int EXPRESSION = 29;

  // Operands with encodings of their own
  private static final int LOCATION_SCOPE = 3;
  private static final int SUBPROGRAM_FLAGS = 9;
  private static final int DERIVED_ADDRESS_SPACE = 12;

  private final ModuleIndex index;
  private final Symbols symbols;
  private final ConstantTable constants;
  private final int moduleCount;
  private List<BitcodeRecord> locals = List.of();

  MetadataReader(ModuleIndex index, Symbols symbols, ConstantTable constants) {
    super(index.metadata.records.size());
    this.index = index;
    this.symbols = symbols;
    this.constants = constants;
    moduleCount = index.metadata.records.size();
  }

  /** Replaces the records of a function. */
  void setLocals(List<BitcodeRecord> records) {
    locals = records;
    renew(moduleCount, moduleCount + records.size());
  }

  /** The node with an id, with all that it reaches. */
  Metadata node(long id) {
    if (!(complete(id) instanceof Metadata node)) {
      throw Damage.of("metadata " + id + " is no node");
    }
    return node;
  }

  /** The metadata with an id, with all that it reaches. The id -1 stands for null. */
  @Nullable Object complete(long id) {
    Object operand = operand(id);
    readAll();
    return operand;
  }

  boolean isString(long id) {
    return record(id).code == MetadataRecords.STRING;
  }

  /** The id of the value that some metadata wraps, or -1 if it wraps none. */
  long valueId(long id) {
    BitcodeRecord record = record(id);
    return record.code == VALUE ? record.get(1) : -1;
  }

  @Override
  protected void read(int id, Metadata node) {
    BitcodeRecord record = record(id);
    if (record.code == TUPLE || record.code == DISTINCT_TUPLE) {
      @Nullable Object[] items = new Object[record.size()];
      for (int i = 0; i < items.length; i++) {
        items[i] = operand(record.get(i) - 1);
      }
      node.setItems(Metadata.Kind.TUPLE, items);
    } else if (record.code == EXPRESSION) {
      @Nullable Object[] operations = new Object[Math.max(record.size() - 1, 0)];
      for (int i = 0; i < operations.length; i++) {
        operations[i] = record.get(i + 1);
      }
      node.setItems(Metadata.Kind.EXPRESSION, operations);
    } else {
      readFields(record, node);
    }
  }

  private void readFields(BitcodeRecord record, Metadata node) {
    DebugLayouts.Layout layout = DebugLayouts.of(record);
    node.setKind(layout.kind);
    for (int i = 0; i < layout.fields.length; i++) {
      Field field = layout.fields[i];
      if (field != null) {
        long operand = record.optional(i + 1);
        node.set(
            field,
            DebugLayouts.holdsNumber(layout.kind, field, record)
                ? (Object) operand
                : operand(operand - 1));
      }
    }
    readEncodedFields(record, node);
  }

  private void readEncodedFields(BitcodeRecord record, Metadata node) {
    long first = record.optional(0);
    boolean newer = (first & DebugLayouts.NEWER_FORM) != 0;
    switch (node.kind()) {
      case LOCATION -> node.set(Field.SCOPE, operand(record.get(LOCATION_SCOPE)));
      case NAMESPACE -> node.set(Field.EXPORT_SYMBOLS, first >> 1 & 1);
      case SUBPROGRAM -> setSubprogramFlags(node, newer ? record.get(SUBPROGRAM_FLAGS) : 0);
      case SUBRANGE ->
          node.set(
              Field.LOWER_BOUND, newer || record.get(2) == 0 ? null : olderSigned(record.get(2)));
      case ENUMERATOR -> {
        node.set(Field.IS_UNSIGNED, first >> 1 & 1);
        node.set(Field.VALUE, newer ? wideEnumerator(record) : olderSigned(record.get(1)));
      }
      case DERIVED_TYPE -> {
        long space = record.optional(DERIVED_ADDRESS_SPACE);
        node.set(Field.ADDRESS_SPACE, space == 0 ? null : space - 1);
      }
      default -> {}
    }
  }

  /** Unlike all others, these numbers are complemented when they are negative. */
  private static long olderSigned(long rotated) {
    return (rotated >>> 1) ^ -(rotated & 1);
  }

  /** The low word of a value of any width, extended as its sign says. */
  private static long wideEnumerator(BitcodeRecord record) {
    long unused =
        (record.get(0) & 2) != 0 ? 0 : Math.clamp(Long.SIZE - record.get(1), 0, Long.SIZE - 1);
    return record.signed(3) << unused >> unused;
  }

  private @Nullable Object operand(long id) {
    if (id == -1) {
      return null;
    }
    BitcodeRecord record = record(id);
    if (record.code == MetadataRecords.STRING) {
      int length = record.blobEnd - record.blobStart;
      return length == 0
          ? record.text()
          : new String(index.bytes, record.blobStart, length, ISO_8859_1);
    }
    if (record.code != VALUE) {
      return reference((int) id);
    }
    long value = record.get(1);
    return constants.has(value) && symbols.intrinsic(value) == null
        ? constants.get(value).asMetadata()
        : null;
  }

  private BitcodeRecord record(long id) {
    int checked = Damage.index(id, moduleCount + (long) locals.size(), "metadata");
    return checked < moduleCount
        ? index.metadata.records.get(checked)
        : locals.get(checked - moduleCount);
  }
}
