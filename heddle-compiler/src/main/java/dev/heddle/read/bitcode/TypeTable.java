package dev.heddle.read.bitcode;

import dev.heddle.diag.CompileError;
import dev.heddle.frontend.Types;
import dev.heddle.frontend.Unsupported;
import dev.heddle.ir.Limits;
import dev.heddle.ir.Parameter;
import dev.heddle.ir.Signature;
import dev.heddle.ir.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The types of a module, each made from its record when it is first used. Threads may share the
 * table: types are immutable, and one that is made twice is the same both times.
 */
final class TypeTable {
  private static final int COUNT = 1;
  private static final int VOID = 2;
  private static final int FLOAT = 3;
  private static final int DOUBLE = 4;
  private static final int LABEL = 5;
  private static final int OPAQUE = 6;
  private static final int INTEGER = 7;
  private static final int TYPED_POINTER = 8;
  private static final int HALF = 10;
  private static final int ARRAY = 11;
  private static final int VECTOR = 12;
  private static final int X86_FP80 = 13;
  private static final int FP128 = 14;
  private static final int PPC_FP128 = 15;
  private static final int METADATA = 16;
  private static final int STRUCT = 18;
  private static final int STRUCT_NAME = 19;
  private static final int NAMED_STRUCT = 20;
  private static final int FUNCTION = 21;
  private static final int TOKEN = 22;
  private static final int BFLOAT = 23;
  private static final int POINTER = 25;
  private static final int TARGET = 26;

  private final List<BitcodeRecord> records;
  private final boolean shortPointers;
  private final String producer;
  private final @Nullable Type[] types;
  private final @Nullable Signature[] signatures;

  TypeTable(List<BitcodeRecord> records, boolean shortPointers, String producer) {
    this.records = records;
    this.shortPointers = shortPointers;
    this.producer = producer;
    types = new Type[records.size()];
    signatures = new Signature[records.size()];
  }

  static boolean definesType(BitcodeRecord record) {
    return record.code != COUNT && record.code != STRUCT_NAME;
  }

  Type get(long id) {
    return get(id, 0);
  }

  Type pointer(long addressSpace) {
    return Types.pointer(addressSpace, shortPointers);
  }

  /** A function type, whose parameters have no attributes. */
  Signature signature(long id) {
    Signature signature = signatures[checked(id)];
    if (signature == null) {
      BitcodeRecord record = function(id);
      Parameter result = Parameter.of(get(record.get(1)));
      Parameter[] parameters = new Parameter[record.size() - 2];
      for (int i = 0; i < parameters.length; i++) {
        parameters[i] = Parameter.of(get(record.get(2 + i)));
      }
      signature = new Signature(result, List.of(parameters), parameters.length, record.get(0) != 0);
      signatures[(int) id] = signature;
    }
    return signature;
  }

  /** The id of the type of a function type's parameter. */
  long parameterId(long id, int index) {
    return function(id).get(2 + index);
  }

  /** What a typed pointer points to, or null for any other type. */
  @Nullable Type pointee(long id) {
    BitcodeRecord record = records.get(checked(id));
    return record.code == TYPED_POINTER ? get(record.get(0)) : null;
  }

  /** The record of a function type, or of the one that a typed pointer points to. */
  private BitcodeRecord function(long id) {
    BitcodeRecord record = records.get(checked(id));
    BitcodeRecord function =
        record.code == TYPED_POINTER ? records.get(checked(record.get(0))) : record;
    if (function.code != FUNCTION) {
      throw Damage.of("type " + id + " is not a function's");
    }
    return function;
  }

  private Type get(long id, int depth) {
    Type type = types[checked(id)];
    if (type == null) {
      if (depth > Limits.NESTING) {
        throw new CompileError(
            "a type is recursive, or nests deeper than the limit of " + Limits.NESTING);
      }
      type = make(records.get((int) id), depth + 1);
      types[(int) id] = type;
    }
    return type;
  }

  private Type make(BitcodeRecord record, int depth) {
    return switch (record.code) {
      case VOID -> Type.VOID;
      case INTEGER -> Type.integer(record.get(0));
      case HALF -> Type.HALF;
      case BFLOAT -> Type.BFLOAT;
      case FLOAT -> Type.FLOAT;
      case DOUBLE -> Type.DOUBLE;
      case FP128 -> Type.FP128;
      case POINTER -> pointer(record.get(0));
      case TYPED_POINTER -> pointer(record.optional(1));
      case ARRAY -> Type.array(get(record.get(1), depth), record.get(0));
      case VECTOR -> vector(record, depth);
      case STRUCT, NAMED_STRUCT -> struct(record, depth);
      case OPAQUE, TOKEN -> Types.EMPTY;
      case METADATA -> Types.METADATA;
      case LABEL, FUNCTION -> throw Damage.of("a value has the type of a block or a function");
      case X86_FP80 -> throw Unsupported.onNvptx("the type x86_fp80");
      case PPC_FP128 -> throw Unsupported.onNvptx("the type ppc_fp128");
      case TARGET -> throw Unsupported.onNvptx("a target extension type");
      default -> throw Damage.unknown("kind of type", record.code, producer);
    };
  }

  private Type vector(BitcodeRecord record, int depth) {
    if (record.optional(2) != 0) {
      throw Unsupported.onNvptx("a scalable vector");
    }
    return Type.vector(get(record.get(1), depth), record.get(0));
  }

  private Type struct(BitcodeRecord record, int depth) {
    boolean packed = record.get(0) != 0;
    Type[] fields = new Type[record.size() - 1];
    for (int i = 0; i < fields.length; i++) {
      fields[i] = get(record.get(1 + i), depth);
    }
    return Type.struct(fields, packed);
  }

  private int checked(long id) {
    return Damage.index(id, types.length, "type");
  }
}
