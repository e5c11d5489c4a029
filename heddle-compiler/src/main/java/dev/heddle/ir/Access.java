package dev.heddle.ir;

import dev.heddle.target.Ordering;
import dev.heddle.target.Scope;

/** How an instruction accesses memory, packed into its immediate. */
public final class Access {
  /** The bytes of the widest access that every space of every target has. */
  public static final int WIDEST = 16;

  public static final long VOLATILE = 1 << 6;

  /** A cmpxchg that may fail although the values are equal. */
  public static final long WEAK = 1 << 7;

  /** An atomic float addition that may flush subnormals, as CUDA's {@code atomicAdd} does. */
  public static final long MAY_FLUSH = 1 << 28;

  /** {@code !nontemporal}: the data is not needed again soon. */
  public static final long STREAMING = 1 << 29;

  private static final int ALIGNMENT_MASK = 63;
  private static final int ORDERING = 8;
  private static final int FAILURE = 11;
  private static final int SCOPE = 14;
  private static final int OPERATION = 17;
  private static final int SOURCE_ALIGNMENT = 22;
  private static final int USED_BYTES = 32;
  private static final int SLOT_SIZE = 8;
  private static final int LARGEST_ALIGNMENT = 30;

  private static final Ordering[] ORDERINGS = Ordering.values();
  private static final Scope[] SCOPES = Scope.values();
  private static final AtomicOp[] OPERATIONS = AtomicOp.values();

  private Access() {}

  /** A plain access at a power-of-two alignment. */
  public static long aligned(long alignment) {
    return Math.min(Long.numberOfTrailingZeros(alignment), LARGEST_ALIGNMENT);
  }

  /** A copy, whose {@link #alignment} is the destination's. */
  public static long copy(long destinationAlignment, long sourceAlignment) {
    return aligned(destinationAlignment) | aligned(sourceAlignment) << SOURCE_ALIGNMENT;
  }

  /** The immediate of an {@link Op#ALLOCA}, of which only size and alignment may be asked. */
  public static long slot(long size, long alignment) {
    return size << SLOT_SIZE | aligned(alignment);
  }

  /** The alignment that is left at an offset from an aligned address. */
  public static int alignmentAt(int alignment, long offset) {
    return (int) Long.lowestOneBit(alignment | offset);
  }

  public static long withAlignment(long access, long alignment) {
    return (access & ~ALIGNMENT_MASK) | aligned(alignment);
  }

  public static long withOrdering(long access, Ordering ordering, Scope scope) {
    return with(with(access, ORDERING, 7, ordering), SCOPE, 7, scope);
  }

  public static long withFailureOrdering(long access, Ordering ordering) {
    return with(access, FAILURE, 7, ordering);
  }

  public static long withOperation(long access, AtomicOp operation) {
    return with(access, OPERATION, 31, operation);
  }

  /** A load that spans gaps, with a bit for each byte that the program reads. */
  public static long withUsedBytes(long access, int bytes) {
    return access | (long) bytes << USED_BYTES;
  }

  /** What {@link #withUsedBytes} said, or 0. */
  public static int usedBytes(long access) {
    return (int) (access >>> USED_BYTES);
  }

  public static int alignment(long access) {
    return 1 << (int) (access & ALIGNMENT_MASK);
  }

  public static int sourceAlignment(long access) {
    return alignment(access >> SOURCE_ALIGNMENT);
  }

  public static long slotSize(long slot) {
    return slot >>> SLOT_SIZE;
  }

  public static Ordering ordering(long access) {
    return ORDERINGS[(int) (access >> ORDERING) & 7];
  }

  public static Ordering failureOrdering(long access) {
    return ORDERINGS[(int) (access >> FAILURE) & 7];
  }

  public static Scope scope(long access) {
    return SCOPES[(int) (access >> SCOPE) & 7];
  }

  public static AtomicOp operation(long access) {
    return OPERATIONS[(int) (access >> OPERATION) & 31];
  }

  public static boolean isVolatile(long access) {
    return (access & VOLATILE) != 0;
  }

  /** Neither volatile nor atomic. */
  public static boolean isPlain(long access) {
    return (access & (VOLATILE | 7 << ORDERING)) == 0;
  }

  @SuppressWarnings("EnumOrdinal") // Never stored outside the process.
  private static long with(long access, int shift, long mask, Enum<?> field) {
    return (access & ~(mask << shift)) | (long) field.ordinal() << shift;
  }
}
