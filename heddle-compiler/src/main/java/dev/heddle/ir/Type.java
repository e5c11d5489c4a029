package dev.heddle.ir;

import dev.heddle.diag.CompileError;
import dev.heddle.target.AddressSpace;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;

/**
 * An immutable type, with its layout by NVPTX's data layout. There is one instance of each scalar
 * and vector type, so {@code ==} compares those; arrays and structs need {@link #matches}.
 */
public final class Type {
  /** The families of types. */
  public enum Kind {
    VOID,
    INTEGER,
    FLOAT,
    POINTER,
    VECTOR,
    ARRAY,
    STRUCT
  }

  private static final Type[] NO_ELEMENTS = {};
  private static final long[] NO_OFFSETS = {};
  private static final ConcurrentMap<Long, Type> RARE = new ConcurrentHashMap<>();
  private static final int LARGEST_INTEGER_ALIGNMENT = 32;

  /** Structs that share their parts can take exponential room to spell out. */
  private static final int LONGEST_SPELLING = 1 << 14;

  public static final Type VOID = new Type(Kind.VOID, "void", 0, AddressSpace.GENERIC, 0);
  public static final Type I1 = newInteger(1);
  public static final Type I8 = newInteger(8);
  public static final Type I16 = newInteger(16);
  public static final Type I32 = newInteger(32);
  public static final Type I64 = newInteger(64);
  public static final Type I128 = newInteger(128);
  public static final Type HALF = newFloat("half", 16, 10);
  public static final Type BFLOAT = newFloat("bfloat", 16, 7);
  public static final Type FLOAT = newFloat("float", 32, 23);
  public static final Type DOUBLE = newFloat("double", 64, 52);
  public static final Type FP128 = newFloat("fp128", 128, 112);

  private static final Type[] POINTERS = newPointers();

  /** The generic pointer. */
  public static final Type PTR = pointer(AddressSpace.GENERIC, false);

  private final Kind kind;
  private final String keyword;
  private final int bits;
  private final int fractionBits;
  private final AddressSpace space;
  private final Type[] elements;
  private final long[] offsets;
  private final long count;
  private final long size;
  private final int alignment;
  private final boolean packed;
  private final int depth;
  private final long scalars;
  private final int hash;
  private final boolean usual;

  private Type(Kind kind, String keyword, int bits, AddressSpace space, int fractionBits) {
    this.kind = kind;
    this.keyword = keyword;
    this.bits = bits;
    this.space = space;
    this.fractionBits = fractionBits;
    elements = NO_ELEMENTS;
    offsets = NO_OFFSETS;
    count = 0;
    alignment = Math.min(powerOfTwoAtLeast((bits + 7) / 8), LARGEST_INTEGER_ALIGNMENT);
    size = alignUp((bits + 7) / 8, alignment);
    packed = false;
    depth = 0;
    scalars = 1;
    usual = bits <= 1 || bits == 32 || bits == 64;
    // Different for every scalar, so that it can key the table of vectors.
    hash = (bits << 12) + (fractionBits << 5) + (kind == Kind.POINTER ? 1 + spaceIndex(space) : 0);
  }

  private Type(Kind kind, Type[] elements, long count, boolean packed) {
    this.kind = kind;
    this.elements = elements;
    this.count = count;
    this.packed = packed;
    keyword = "";
    fractionBits = 0;
    space = kind == Kind.VECTOR ? elements[0].space : AddressSpace.GENERIC;
    bits = kind == Kind.VECTOR ? (int) count * elements[0].bits : 0;
    offsets = kind == Kind.STRUCT ? new long[elements.length] : NO_OFFSETS;
    long end = 0;
    long leaves = 0;
    int widest = 1;
    int deepest = 0;
    int mixed = Long.hashCode(count);
    for (int i = 0; i < elements.length; i++) {
      Type element = elements[i];
      widest = packed ? 1 : Math.max(widest, element.alignment);
      end = packed ? end : alignUp(end, element.alignment);
      if (kind == Kind.STRUCT) {
        offsets[i] = end;
      }
      end = checkedSize(end + element.size);
      leaves = Math.min(leaves + element.scalars, Integer.MAX_VALUE);
      deepest = Math.max(deepest, element.depth);
      mixed = mixed * 31 + element.hash;
    }
    alignment = kind == Kind.VECTOR ? powerOfTwoAtLeast((bits + 7) / 8) : widest;
    size =
        switch (kind) {
          case VECTOR -> alignment;
          case ARRAY ->
              checkedSize(end > 0 && count > Limits.OBJECT_BYTES / end ? -1 : end * count);
          default -> alignUp(end, widest);
        };
    long repeats = kind == Kind.STRUCT ? 1 : Math.min(count, Integer.MAX_VALUE);
    scalars = Math.clamp(leaves * repeats, 1, Integer.MAX_VALUE);
    depth = deepest + 1;
    hash = mixed;
    usual = false;
    if (depth > Limits.NESTING) {
      throw new CompileError("types nest deeper than the limit of " + Limits.NESTING);
    }
  }

  public static Type integer(long bits) {
    if (bits < 1 || bits > Limits.INTEGER_BITS) {
      throw new CompileError(
          "i" + bits + " is outside the limit on integer width, 1 to " + Limits.INTEGER_BITS);
    }
    return switch ((int) bits) {
      case 1 -> I1;
      case 8 -> I8;
      case 16 -> I16;
      case 32 -> I32;
      case 64 -> I64;
      case 128 -> I128;
      default -> RARE.computeIfAbsent(bits, _ -> newInteger((int) bits));
    };
  }

  public static Type pointer(AddressSpace space, boolean shortPointers) {
    return POINTERS[spaceIndex(space) * 2 + (space.pointerBits(shortPointers) == 32 ? 1 : 0)];
  }

  public static Type vector(Type lane, long lanes) {
    if (!lane.isScalar()) {
      throw new CompileError("a vector cannot hold " + lane);
    }
    if (lanes < 1 || lanes > Limits.VECTOR_LANES) {
      throw new CompileError(
          "a vector of "
              + lanes
              + " is outside the limit of 1 to "
              + Limits.VECTOR_LANES
              + " lanes");
    }
    Long key = (long) lane.hash << 32 | lanes;
    Type known = RARE.get(key);
    return known != null
        ? known
        : RARE.computeIfAbsent(key, _ -> new Type(Kind.VECTOR, new Type[] {lane}, lanes, false));
  }

  public static Type array(Type element, long length) {
    if (element.isVoid() || length < 0) {
      throw new CompileError(
          "there is no array of " + Long.toUnsignedString(length) + " " + element);
    }
    return new Type(Kind.ARRAY, new Type[] {element}, length, false);
  }

  public static Type struct(Type... fields) {
    return struct(fields, false);
  }

  /** A struct that keeps the given array, which must not change afterwards. */
  public static Type struct(Type[] fields, boolean packed) {
    for (Type field : fields) {
      if (field.isVoid()) {
        throw new CompileError("a struct cannot hold void");
      }
    }
    return new Type(Kind.STRUCT, fields, fields.length, packed);
  }

  /** Rounds up to a multiple of a power of two. */
  public static long alignUp(long offset, long alignment) {
    return (offset + alignment - 1) & -alignment;
  }

  public Kind kind() {
    return kind;
  }

  public boolean isVoid() {
    return kind == Kind.VOID;
  }

  public boolean isInteger() {
    return kind == Kind.INTEGER;
  }

  public boolean isFloat() {
    return kind == Kind.FLOAT;
  }

  public boolean isPointer() {
    return kind == Kind.POINTER;
  }

  public boolean isVector() {
    return kind == Kind.VECTOR;
  }

  public boolean isAggregate() {
    return kind == Kind.ARRAY || kind == Kind.STRUCT;
  }

  public boolean isScalar() {
    return depth == 0 && kind != Kind.VOID;
  }

  /** Whether it is void or a scalar that every GPU computes with directly. */
  public boolean isUsual() {
    return usual;
  }

  /** The width of a scalar or of a whole vector; 0 for arrays and structs. */
  public int bits() {
    return bits;
  }

  /** The stored fraction bits of a float type, without the implied one. */
  public int fractionBits() {
    return fractionBits;
  }

  /** The low {@link #bits} bits set; all 64 for anything wider. */
  public long mask() {
    return bits >= 64 ? -1L : (1L << bits) - 1;
  }

  /** The address space of a pointer or a vector of pointers. */
  public AddressSpace space() {
    return space;
  }

  /** How many lanes, elements or fields this has; 0 for a scalar. */
  public long count() {
    return count;
  }

  /** The lanes of a vector; 1 for any other type. */
  public int lanes() {
    return kind == Kind.VECTOR ? (int) count : 1;
  }

  /** The lane type of a vector; any other type itself. */
  public Type lane() {
    return kind == Kind.VECTOR ? elements[0] : this;
  }

  /** The given scalar, as a vector of this type's length if this is a vector. */
  public Type withLane(Type lane) {
    return kind == Kind.VECTOR ? vector(lane, count) : lane;
  }

  public Type element(long index) {
    return elements[kind == Kind.STRUCT ? (int) index : 0];
  }

  /** The byte offset of a field, element or whole-byte lane. */
  public long offset(long index) {
    return switch (kind) {
      case STRUCT -> offsets[(int) index];
      case VECTOR -> index * elements[0].bits / 8;
      default -> index * elements[0].size;
    };
  }

  public boolean isPacked() {
    return packed;
  }

  /** The distance between two of these in an array. */
  public long size() {
    return size;
  }

  /** The bytes that a load or store touches. */
  public long storeSize() {
    return isAggregate() ? size : (bits + 7) / 8;
  }

  public int alignment() {
    return alignment;
  }

  /** The alignment of a variable or slot that states none: as in LLVM, at least 8 for structs. */
  public int preferredAlignment() {
    Type element = this;
    while (element.kind() == Kind.ARRAY) {
      element = element.element(0);
    }
    return Math.max(alignment, element.kind() == Kind.STRUCT ? 8 : 1);
  }

  /** How many scalars a value of this type holds, an empty aggregate counting as one; saturates. */
  public long scalarCount() {
    return scalars;
  }

  /** Whether the two are the same type, comparing arrays and structs by their contents. */
  public boolean matches(Type other) {
    if (this == other) {
      return true;
    }
    if (!isAggregate() || hash != other.hash || kind != other.kind) {
      return false;
    }
    if (count != other.count || packed != other.packed || depth != other.depth) {
      return false;
    }
    for (int i = 0; i < elements.length; i++) {
      boolean repeated =
          i > 0 && elements[i] == elements[i - 1] && other.elements[i] == other.elements[i - 1];
      if (!repeated && !elements[i].matches(other.elements[i])) {
        return false;
      }
    }
    return true;
  }

  /** A hash that is the same for types that {@link #matches match}, and on every run. */
  public int stableHash() {
    return hash;
  }

  /** The type as LLVM IR spells it. */
  @Override
  public String toString() {
    return depth == 0 ? keyword : spell(new StringBuilder()).toString();
  }

  private StringBuilder spell(StringBuilder out) {
    if (depth == 0) {
      return out.append(keyword);
    }
    if (kind != Kind.STRUCT) {
      out.append(isVector() ? '<' : '[').append(count).append(" x ");
      return elements[0].spell(out).append(isVector() ? '>' : ']');
    }
    out.append(packed ? "<{" : "{");
    for (int i = 0; i < elements.length; i++) {
      out.append(i == 0 ? " " : ", ");
      if (out.length() > LONGEST_SPELLING) {
        out.append("...");
        break;
      }
      elements[i].spell(out);
    }
    return out.append(count == 0 ? "}" : " }").append(packed ? ">" : "");
  }

  private static Type newInteger(int bits) {
    return new Type(Kind.INTEGER, "i" + bits, bits, AddressSpace.GENERIC, 0);
  }

  private static Type newFloat(String keyword, int bits, int fractionBits) {
    return new Type(Kind.FLOAT, keyword, bits, AddressSpace.GENERIC, fractionBits);
  }

  private static Type[] newPointers() {
    AddressSpace[] spaces = AddressSpace.values();
    Type[] pointers = new Type[spaces.length * 2];
    for (int i = 0; i < pointers.length; i++) {
      AddressSpace space = spaces[i / 2];
      String keyword = space.number() == 0 ? "ptr" : "ptr addrspace(" + space.number() + ")";
      pointers[i] = new Type(Kind.POINTER, keyword, i % 2 == 0 ? 64 : 32, space, 0);
    }
    return pointers;
  }

  @SuppressWarnings("EnumOrdinal") // Indexes a table in memory.
  private static int spaceIndex(AddressSpace space) {
    return space.ordinal();
  }

  private static int powerOfTwoAtLeast(int bytes) {
    return bytes <= 1 ? 1 : Integer.highestOneBit(bytes - 1) << 1;
  }

  private static long checkedSize(long bytes) {
    if (bytes < 0 || bytes > Limits.OBJECT_BYTES) {
      throw new CompileError("a type is larger than the limit of 2^48 bytes");
    }
    return bytes;
  }
}
