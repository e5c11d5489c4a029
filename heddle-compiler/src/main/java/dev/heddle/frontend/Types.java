package dev.heddle.frontend;

import dev.heddle.diag.CompileError;
import dev.heddle.ir.Type;
import dev.heddle.target.AddressSpace;

/** The types of LLVM that the IR has no direct match for. */
public final class Types {
  /** The type of metadata operands, told from other types by identity. */
  public static final Type METADATA = Type.struct();

  /** Tokens and opaque structs, which hold nothing that could be seen. */
  public static final Type EMPTY = Type.struct();

  private Types() {}

  public static Type pointer(long addressSpace, boolean shortPointers) {
    return Type.pointer(AddressSpace.numbered(addressSpace), shortPointers);
  }

  public static CompileError mismatch(String what, Type actual, Type expected) {
    return new CompileError(what + " has type " + actual + ", but " + expected + " is expected");
  }
}
