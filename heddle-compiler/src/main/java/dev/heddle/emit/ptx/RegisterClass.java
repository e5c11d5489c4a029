package dev.heddle.emit.ptx;

import dev.heddle.ir.Type;

/** The kinds of PTX register. They are untyped, so one holds any value of its width. */
public enum RegisterClass {
  PREDICATE("%p", ".pred", ""),
  B16("%rs", ".b16", ".u16"),
  B32("%r", ".b32", ".u32"),
  B64("%rd", ".b64", ".u64"),
  B128("%rq", ".b128", "");

  public final String prefix;
  public final int packedPrefix;
  public final String bits;
  public final String unsigned;

  RegisterClass(String prefix, String bits, String unsigned) {
    this.prefix = prefix;
    packedPrefix = Text.pack(prefix);
    this.bits = bits;
    this.unsigned = unsigned;
  }

  /** A byte lives in 32 bits, where {@code prmt} can take it and truncation is free. */
  public static RegisterClass of(Type type) {
    return switch (type.bits()) {
      case 1 -> PREDICATE;
      case 16 -> B16;
      case 8, 32 -> B32;
      case 64 -> B64;
      case 128 -> B128;
      default -> throw new IllegalStateException("lowering left a value of type " + type);
    };
  }
}
