package dev.heddle.read.bitcode;

import static dev.heddle.ir.Metadata.Field.ALIGN;
import static dev.heddle.ir.Metadata.Field.ALLOCATED;
import static dev.heddle.ir.Metadata.Field.ARGUMENT;
import static dev.heddle.ir.Metadata.Field.ASSOCIATED;
import static dev.heddle.ir.Metadata.Field.BASE_TYPE;
import static dev.heddle.ir.Metadata.Field.CALLING_CONVENTION;
import static dev.heddle.ir.Metadata.Field.COLUMN;
import static dev.heddle.ir.Metadata.Field.CONTAINING_TYPE;
import static dev.heddle.ir.Metadata.Field.COUNT;
import static dev.heddle.ir.Metadata.Field.DATA_LOCATION;
import static dev.heddle.ir.Metadata.Field.DECLARATION;
import static dev.heddle.ir.Metadata.Field.DIRECTORY;
import static dev.heddle.ir.Metadata.Field.DISCRIMINATOR;
import static dev.heddle.ir.Metadata.Field.ELEMENTS;
import static dev.heddle.ir.Metadata.Field.EMISSION_KIND;
import static dev.heddle.ir.Metadata.Field.ENCODING;
import static dev.heddle.ir.Metadata.Field.ENTITY;
import static dev.heddle.ir.Metadata.Field.ENUMS;
import static dev.heddle.ir.Metadata.Field.EXPRESSION;
import static dev.heddle.ir.Metadata.Field.EXTRA_DATA;
import static dev.heddle.ir.Metadata.Field.FILE;
import static dev.heddle.ir.Metadata.Field.FILENAME;
import static dev.heddle.ir.Metadata.Field.FLAGS;
import static dev.heddle.ir.Metadata.Field.GLOBALS;
import static dev.heddle.ir.Metadata.Field.IMPORTS;
import static dev.heddle.ir.Metadata.Field.INLINED_AT;
import static dev.heddle.ir.Metadata.Field.IS_DEFINITION;
import static dev.heddle.ir.Metadata.Field.IS_LOCAL;
import static dev.heddle.ir.Metadata.Field.IS_OPTIMIZED;
import static dev.heddle.ir.Metadata.Field.LANGUAGE;
import static dev.heddle.ir.Metadata.Field.LENGTH_LOCATION;
import static dev.heddle.ir.Metadata.Field.LENGTH_VARIABLE;
import static dev.heddle.ir.Metadata.Field.LINE;
import static dev.heddle.ir.Metadata.Field.LINKAGE_NAME;
import static dev.heddle.ir.Metadata.Field.LOWER_BOUND;
import static dev.heddle.ir.Metadata.Field.NAME;
import static dev.heddle.ir.Metadata.Field.OFFSET;
import static dev.heddle.ir.Metadata.Field.PRODUCER;
import static dev.heddle.ir.Metadata.Field.RANK;
import static dev.heddle.ir.Metadata.Field.RETAINED_NODES;
import static dev.heddle.ir.Metadata.Field.RETAINED_TYPES;
import static dev.heddle.ir.Metadata.Field.SCOPE;
import static dev.heddle.ir.Metadata.Field.SCOPE_LINE;
import static dev.heddle.ir.Metadata.Field.SIZE;
import static dev.heddle.ir.Metadata.Field.STRIDE;
import static dev.heddle.ir.Metadata.Field.STRING_LOCATION;
import static dev.heddle.ir.Metadata.Field.TAG;
import static dev.heddle.ir.Metadata.Field.TEMPLATE_PARAMETERS;
import static dev.heddle.ir.Metadata.Field.TYPE;
import static dev.heddle.ir.Metadata.Field.TYPES;
import static dev.heddle.ir.Metadata.Field.UNIT;
import static dev.heddle.ir.Metadata.Field.UPPER_BOUND;
import static dev.heddle.ir.Metadata.Field.VALUE;
import static dev.heddle.ir.Metadata.Field.VARIABLE;
import static dev.heddle.ir.Metadata.Field.VIRTUALITY;
import static dev.heddle.ir.Metadata.Field.VIRTUAL_INDEX;
import static dev.heddle.ir.Metadata.Field.VTABLE_HOLDER;

import dev.heddle.ir.Metadata.Field;
import dev.heddle.ir.Metadata.Kind;
import org.jspecify.annotations.Nullable;

/** Which field each operand of a debug node's record holds, from the second operand on. */
final class DebugLayouts {
  /** A kind of node and its fields, with null for each operand that is not kept. */
  static final class Layout {
    final Kind kind;
    final @Nullable Field[] fields;

    private Layout(Kind kind, @Nullable Field... fields) {
      this.kind = kind;
      this.fields = fields;
    }
  }

  /** A bit of the first operand of most types: sizes and offsets are nodes, not numbers. */
  private static final int SIZE_IS_NODE = 2;

  private static final int COMPOSITE_SIZE_IS_NODE = 4;

  /** A bit of the first operand of a subprogram, and of an enumerator. */
  static final int NEWER_FORM = 4;

  private DebugLayouts() {}

  /** The layout of a record. Its few operands with their own encodings are left out. */
  static Layout of(BitcodeRecord record) {
    boolean newer = (record.optional(0) & NEWER_FORM) != 0;
    return switch (record.code) {
      case 7 -> new Layout(Kind.LOCATION, LINE, COLUMN, null, INLINED_AT);
      case 13 ->
          switch ((int) record.get(0) >> 1) {
            case 0, 1 -> new Layout(Kind.SUBRANGE, COUNT);
            default -> new Layout(Kind.SUBRANGE, COUNT, LOWER_BOUND, UPPER_BOUND, STRIDE);
          };
      case 14 -> new Layout(Kind.ENUMERATOR, null, NAME);
      case 15 -> new Layout(Kind.BASIC_TYPE, TAG, NAME, SIZE, ALIGN, ENCODING, FLAGS);
      case 16 -> new Layout(Kind.FILE, FILENAME, DIRECTORY);
      case 17 ->
          new Layout(
              Kind.DERIVED_TYPE,
              TAG,
              NAME,
              FILE,
              LINE,
              SCOPE,
              BASE_TYPE,
              SIZE,
              ALIGN,
              OFFSET,
              FLAGS,
              EXTRA_DATA);
      case 18 ->
          new Layout(
              Kind.COMPOSITE_TYPE,
              TAG,
              NAME,
              FILE,
              LINE,
              SCOPE,
              BASE_TYPE,
              SIZE,
              ALIGN,
              OFFSET,
              FLAGS,
              ELEMENTS,
              null,
              VTABLE_HOLDER,
              TEMPLATE_PARAMETERS,
              null,
              DISCRIMINATOR,
              DATA_LOCATION,
              ASSOCIATED,
              ALLOCATED,
              RANK);
      case 19 -> new Layout(Kind.SUBROUTINE_TYPE, FLAGS, TYPES, CALLING_CONVENTION);
      case 20 ->
          new Layout(
              Kind.COMPILE_UNIT,
              LANGUAGE,
              FILE,
              PRODUCER,
              IS_OPTIMIZED,
              null,
              null,
              null,
              EMISSION_KIND,
              ENUMS,
              RETAINED_TYPES,
              null,
              GLOBALS,
              IMPORTS);
      case 21 ->
          newer
              ? new Layout(
                  Kind.SUBPROGRAM,
                  SCOPE,
                  NAME,
                  LINKAGE_NAME,
                  FILE,
                  LINE,
                  TYPE,
                  SCOPE_LINE,
                  CONTAINING_TYPE,
                  null,
                  VIRTUAL_INDEX,
                  FLAGS,
                  UNIT,
                  TEMPLATE_PARAMETERS,
                  DECLARATION,
                  RETAINED_NODES)
              : new Layout(
                  Kind.SUBPROGRAM,
                  SCOPE,
                  NAME,
                  LINKAGE_NAME,
                  FILE,
                  LINE,
                  TYPE,
                  IS_LOCAL,
                  IS_DEFINITION,
                  SCOPE_LINE,
                  CONTAINING_TYPE,
                  VIRTUALITY,
                  VIRTUAL_INDEX,
                  FLAGS,
                  IS_OPTIMIZED,
                  UNIT,
                  TEMPLATE_PARAMETERS,
                  DECLARATION,
                  RETAINED_NODES);
      case 22 -> new Layout(Kind.LEXICAL_BLOCK, SCOPE, FILE, LINE, COLUMN);
      case 23 -> new Layout(Kind.LEXICAL_BLOCK_FILE, SCOPE, FILE, DISCRIMINATOR);
      case 24 -> new Layout(Kind.NAMESPACE, SCOPE, NAME);
      case 25 -> new Layout(Kind.TEMPLATE_TYPE_PARAMETER, NAME, TYPE);
      case 26 ->
          record.size() > 5
              ? new Layout(Kind.TEMPLATE_VALUE_PARAMETER, TAG, NAME, TYPE, null, VALUE)
              : new Layout(Kind.TEMPLATE_VALUE_PARAMETER, TAG, NAME, TYPE, VALUE);
      case 27 ->
          newer
              ? new Layout(
                  Kind.GLOBAL_VARIABLE,
                  SCOPE,
                  NAME,
                  LINKAGE_NAME,
                  FILE,
                  LINE,
                  TYPE,
                  IS_LOCAL,
                  IS_DEFINITION,
                  DECLARATION,
                  TEMPLATE_PARAMETERS,
                  ALIGN)
              : new Layout(
                  Kind.GLOBAL_VARIABLE,
                  SCOPE,
                  NAME,
                  LINKAGE_NAME,
                  FILE,
                  LINE,
                  TYPE,
                  IS_LOCAL,
                  IS_DEFINITION,
                  DECLARATION,
                  ALIGN);
      case 28 ->
          new Layout(Kind.LOCAL_VARIABLE, SCOPE, NAME, FILE, LINE, TYPE, ARGUMENT, FLAGS, ALIGN);
      case 31 -> new Layout(Kind.IMPORTED_ENTITY, TAG, SCOPE, ENTITY, LINE, NAME, FILE, ELEMENTS);
      case 32 ->
          record.size() >= 8
              ? new Layout(Kind.MODULE, FILE, SCOPE, NAME, null, null, null, LINE)
              : new Layout(Kind.MODULE, SCOPE, NAME);
      case 37 -> new Layout(Kind.GLOBAL_VARIABLE_EXPRESSION, VARIABLE, EXPRESSION);
      case 40 -> new Layout(Kind.LABEL, SCOPE, NAME, FILE, LINE, COLUMN);
      case 41 ->
          record.size() > 8
              ? new Layout(
                  Kind.STRING_TYPE,
                  TAG,
                  NAME,
                  LENGTH_VARIABLE,
                  LENGTH_LOCATION,
                  STRING_LOCATION,
                  SIZE,
                  ALIGN,
                  ENCODING)
              : new Layout(
                  Kind.STRING_TYPE,
                  TAG,
                  NAME,
                  LENGTH_VARIABLE,
                  LENGTH_LOCATION,
                  SIZE,
                  ALIGN,
                  ENCODING);
      case 44 -> new Layout(Kind.COMMON_BLOCK, SCOPE, DECLARATION, NAME, FILE, LINE);
      case 45 -> new Layout(Kind.GENERIC_SUBRANGE, COUNT, LOWER_BOUND, UPPER_BOUND, STRIDE);
      default -> new Layout(Kind.OTHER);
    };
  }

  /** Whether a record holds a field's own number, and not one more than the id of its metadata. */
  static boolean holdsNumber(Kind kind, Field field, BitcodeRecord record) {
    return switch (field) {
      case LINE,
          COLUMN,
          TAG,
          ALIGN,
          ENCODING,
          FLAGS,
          ARGUMENT,
          SCOPE_LINE,
          IS_LOCAL,
          IS_DEFINITION,
          IS_OPTIMIZED,
          LANGUAGE,
          EMISSION_KIND,
          VIRTUALITY,
          VIRTUAL_INDEX,
          CALLING_CONVENTION ->
          true;
      case SIZE, OFFSET ->
          (record.get(0) & (kind == Kind.COMPOSITE_TYPE ? COMPOSITE_SIZE_IS_NODE : SIZE_IS_NODE))
              == 0;
      case DISCRIMINATOR -> kind == Kind.LEXICAL_BLOCK_FILE;
      case COUNT -> kind == Kind.SUBRANGE && record.get(0) >> 1 == 0;
      default -> false;
    };
  }
}
