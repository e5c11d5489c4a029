package dev.heddle.emit.debug;

import dev.heddle.ir.Metadata;
import dev.heddle.ir.Metadata.Field;
import dev.heddle.ir.Metadata.Kind;
import org.jspecify.annotations.Nullable;

/** Questions about debug metadata. No walk goes on for ever, though the nodes may form a cycle. */
final class Nodes {
  /** How many scopes, inlined calls or type names a walk passes before it gives up. */
  static final int DEEPEST = 256;

  // LLVM's DIFlag bits.
  static final int ACCESS = 3;
  static final int DECLARATION = 1 << 2;
  static final int VIRTUAL = 1 << 5;
  static final int ARTIFICIAL = 1 << 6;
  static final int EXPLICIT = 1 << 7;
  static final int PROTOTYPED = 1 << 8;
  static final int OBJECT_POINTER = 1 << 10;
  static final int VECTOR = 1 << 11;
  static final int STATIC_MEMBER = 1 << 12;
  static final int EXPORTS_SYMBOLS = 1 << 15;
  static final int BIT_FIELD = 1 << 19;
  static final int NO_RETURN = 1 << 20;
  static final int PASSED_BY_VALUE = 1 << 22;
  static final int PASSED_BY_REFERENCE = 1 << 23;
  static final int ENUM_CLASS = 1 << 24;

  private static final int SIGNED = 5;
  private static final int SIGNED_CHAR = 6;

  private Nodes() {}

  static boolean hasAny(Metadata node, int flag) {
    return (node.number(Field.FLAGS) & flag) != 0;
  }

  static boolean isBlock(Metadata node) {
    return node.kind() == Kind.LEXICAL_BLOCK || node.kind() == Kind.LEXICAL_BLOCK_FILE;
  }

  /** The scope that holds a block and is none itself. */
  static Metadata subprogramOf(Metadata scope) {
    Metadata outer = scope;
    for (int i = 0; i < DEEPEST && isBlock(outer); i++) {
      outer = outer.get(Field.SCOPE) instanceof Metadata next ? next : outer;
    }
    return outer;
  }

  /** The scope of a node, past the blocks that only name another file. */
  static @Nullable Metadata scopeOf(Metadata node) {
    Metadata scope = node.node(Field.SCOPE);
    for (int i = 0; i < DEEPEST && scope != null && scope.kind() == Kind.LEXICAL_BLOCK_FILE; i++) {
      scope = scope.node(Field.SCOPE);
    }
    return scope;
  }

  /** The size in bits of a type; 0 if it is unknown. */
  static long sizeOf(@Nullable Metadata type) {
    Metadata plain = underlying(type);
    return plain == null ? 0 : plain.number(Field.SIZE);
  }

  static boolean isSigned(@Nullable Metadata type) {
    Metadata plain = underlying(type);
    return plain != null && isSignedEncoding(plain.number(Field.ENCODING));
  }

  static boolean isSignedEncoding(long encoding) {
    return encoding == SIGNED || encoding == SIGNED_CHAR;
  }

  /** DWARF 2 has neither {@code restrict} nor {@code _Atomic}. */
  static Metadata withoutNewQualifiers(Metadata node) {
    Metadata type = node;
    for (int i = 0; i < DEEPEST && type.get(Field.BASE_TYPE) instanceof Metadata base; i++) {
      long tag = type.number(Field.TAG);
      if (tag != Tag.RESTRICT && tag != Tag.ATOMIC) {
        return type;
      }
      type = base;
    }
    return type.has(Field.BASE_TYPE) ? node : type;
  }

  /** What typedefs, qualifiers and enumerations stand for. */
  private static @Nullable Metadata underlying(@Nullable Metadata type) {
    Metadata plain = type;
    for (int i = 0; i < DEEPEST && plain != null && standsForBase(plain); i++) {
      plain = plain.node(Field.BASE_TYPE);
    }
    return plain;
  }

  private static boolean standsForBase(Metadata type) {
    boolean isAlias = type.kind() == Kind.DERIVED_TYPE && !type.has(Field.SIZE);
    return type.has(Field.BASE_TYPE) && (isAlias || type.number(Field.TAG) == Tag.ENUMERATION);
  }
}
