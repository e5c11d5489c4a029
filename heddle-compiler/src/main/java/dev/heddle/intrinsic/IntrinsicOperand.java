package dev.heddle.intrinsic;

import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.target.AddressSpace;
import dev.heddle.util.IntList;
import org.jspecify.annotations.Nullable;

/** One parameter or result of an intrinsic: its type, and the constants that it may be. */
final class IntrinsicOperand {
  private static final String ANY = "any";
  private static final String ANY_POINTER = "ptr";

  /** The type, with pointers at their full width. */
  final Type type;

  /** The values that a constant here may have; null for any. */
  final @Nullable Range range;

  /** Whether only a constant will do. */
  final boolean immediate;

  /** Whether a call may leave it out. */
  final boolean optional;

  private final boolean unused;
  private final String typeName;

  /** Reads {@code f32}, {@code i32=0..3}, {@code i32?0..15}, {@code i32=0?} or {@code _i64}. */
  IntrinsicOperand(String text) {
    unused = text.startsWith("_");
    optional = text.endsWith("?");
    String core = text.substring(unused ? 1 : 0, text.length() - (optional ? 1 : 0));
    immediate = core.indexOf('=') >= 0;
    int mark = core.indexOf(immediate ? '=' : '?');
    range = mark < 0 ? null : new Range(core.substring(mark + 1));
    typeName = mark < 0 ? core : core.substring(0, mark);
    type = typeNamed(typeName);
  }

  /** Older IR has integers for bfloat values, and shared pointers into a cluster's memory. */
  boolean takes(Type actual) {
    if (typeName.equals(ANY) || typeName.equals(ANY_POINTER)) {
      return actual.isPointer() || (typeName.equals(ANY) && actual.bits() > 0);
    }
    if (type.isPointer()) {
      return actual.isPointer()
          && (actual.space() == type.space()
              || (type.space() == AddressSpace.SHARED_CLUSTER && actual.space().isShared()));
    }
    return actual == type
        || (type.lane() == Type.BFLOAT && actual.isInteger() && actual.bits() == type.bits());
  }

  boolean takes(Body body, int argument) {
    return takes(body.type(argument))
        && (!immediate || (body.isConstant(argument) && isInRange(body, argument)));
  }

  /** False only for a constant that this slot does not allow. */
  boolean isInRange(Body body, int value) {
    return range == null || !body.isConstant(value) || range.contains(body.immediate(value));
  }

  /** How many operands or result fields stand for it, each of which fits a register. */
  int pieces() {
    if (unused) {
      return 0;
    }
    return type == Type.I128 ? 2 : isSplit() ? type.lanes() : 1;
  }

  /** The type of each piece. */
  Type pieceType() {
    if (type == Type.I128) {
      return Type.I64;
    }
    return isSplit() ? type.lane() : type.isVector() && type.lane() == Type.I8 ? Type.I32 : type;
  }

  /** The type of each piece of the given type, which this slot {@link #takes}. */
  Type pieceType(Type actual) {
    if (!type.isPointer()) {
      return pieceType();
    }
    boolean exact = typeName.equals(ANY_POINTER) || actual.space() == type.space();
    return exact ? actual : Type.pointer(type.space(), actual.bits() < type.bits());
  }

  /** Adds the pieces of an argument to a call's operands. */
  void split(Builder builder, int argument, IntList operands) {
    Type piece = pieceType(builder.body().type(argument));
    if (pieces() == 1) {
      operands.add(convert(builder, argument, piece));
      return;
    }
    for (int i = 0; i < pieces(); i++) {
      operands.add(
          isSplit()
              ? builder.extract(argument, i)
              : builder.cast(Op.TRUNC, builder.binaryWith(Op.LSHR, argument, 64L * i), piece));
    }
  }

  /** Changes a value between a slot's own type and another that the slot takes. */
  static int convert(Builder builder, int value, Type to) {
    return to.isPointer() && builder.body().type(value) != to
        ? builder.cast(Op.SPACE_CAST, value, to)
        : builder.reinterpret(value, to);
  }

  private boolean isSplit() {
    return type.isVector() && type.bits() > Type.I32.bits();
  }

  private static Type typeNamed(String name) {
    return switch (name) {
      case ANY, ANY_POINTER -> Type.PTR;
      case "f16" -> Type.HALF;
      case "bf16" -> Type.BFLOAT;
      case "f32" -> Type.FLOAT;
      case "f64" -> Type.DOUBLE;
      default -> numberedType(name);
    };
  }

  /** Reads {@code i32}, {@code p3} or {@code v2f16}. */
  private static Type numberedType(String name) {
    int end = 1;
    while (end < name.length() && Character.isDigit(name.charAt(end))) {
      end++;
    }
    int number = Integer.parseInt(name, 1, end, 10);
    return switch (name.charAt(0)) {
      case 'i' -> Type.integer(number);
      case 'p' -> Type.pointer(AddressSpace.numbered(number), false);
      case 'v' -> Type.vector(typeNamed(name.substring(end)), number);
      default -> throw new IllegalArgumentException("no such type in the table: " + name);
    };
  }

  /** What the slot takes, for an error message. */
  @Override
  public String toString() {
    if (immediate) {
      return "the constant " + type + " " + range;
    }
    return typeName.equals(ANY)
        ? "a scalar or vector"
        : typeName.equals(ANY_POINTER) ? "a pointer" : type.toString();
  }
}
