package dev.heddle.run;

import java.util.ArrayList;
import java.util.List;

/**
 * How {@code cp.async.bulk.tensor} cuts a tensor in device memory into boxes: what {@code
 * cuTensorMapEncodeTiled} takes. A kernel takes one as an argument, and {@link Device#encode} gives
 * its bytes. What CUDA refuses is an {@link IllegalArgumentException}.
 *
 * @param address the device address of the first element
 * @param dimensions one to five, innermost first
 * @param fillsWithNan whether an element outside the tensor is read as NaN, and not as zero
 */
public record TensorMap(
    DataType type,
    long address,
    List<Dimension> dimensions,
    Swizzle swizzle,
    boolean fillsWithNan) {
  /** The size of an encoded map. */
  public static final int BYTES = 128;

  private static final int MAX_RANK = 5;
  private static final int ALIGNMENT = 16;
  private static final int PADDED_ROW = 128;

  /** The types of elements, in the order of {@code CUtensorMapDataType}. */
  public enum DataType {
    U8(8),
    U16(16),
    U32(32),
    S32(32),
    U64(64),
    S64(64),
    F16(16),
    F32(32),
    F64(64),
    BF16(16),
    F32_FTZ(32),
    /** Single precision, which a load rounds to TensorFloat-32. */
    TF32(32),
    TF32_FTZ(32),
    /** Two to a byte, in both memories. */
    U4(4),
    /** In shared memory, each 16 are padded to 16 bytes. */
    U4_PADDED(4),
    /** A load pads each 16 to 16 bytes, and a store takes each from a byte of its own. */
    U6_PADDED(6);

    private final int bits;

    DataType(int bits) {
      this.bits = bits;
    }

    /** Returns an element's width in global memory. */
    public int bits() {
      return bits;
    }

    /** Returns the room that an element takes in shared memory. */
    public int sharedBits() {
      return isPadded() ? Byte.SIZE : bits;
    }

    boolean isPadded() {
      return this == U4_PADDED || this == U6_PADDED;
    }

    boolean isFloat() {
      return compareTo(F16) >= 0 && compareTo(TF32_FTZ) <= 0;
    }
  }

  /** How a box's rows are permuted in shared memory, in the order of {@code CUtensorMapSwizzle}. */
  public enum Swizzle {
    NONE(16),
    BYTES_32(32),
    BYTES_64(64),
    BYTES_128(128),
    BYTES_128_ATOM_32(128),
    BYTES_128_ATOM_32_FLIP_8(128),
    BYTES_128_ATOM_64(128);

    private final int span;

    Swizzle(int span) {
      this.span = span;
    }

    /** Returns the size of the rows within which bytes change places. */
    public int span() {
      return span;
    }
  }

  /**
   * One dimension of the tensor and of its box.
   *
   * @param size how many elements the tensor has
   * @param stride the bytes from one to the next; unused in the innermost dimension
   * @param box how many elements a copy covers
   * @param step the distance between those of them that it takes; unused in the innermost dimension
   */
  public record Dimension(long size, long stride, int box, int step) {
    /** Checks the ranges. */
    public Dimension {
      require(size >= 1 && size <= 1L << 32, "a size is from 1 to 2^32, not ", size);
      require(stride >= 0 && stride < 1L << 40, "a stride is from 0 to below 2^40, not ", stride);
      require(box >= 1 && box <= 256, "a box has from 1 to 256 elements each way, not ", box);
      require(step >= 1 && step <= 8, "a step is from 1 to 8, not ", step);
    }
  }

  /** Checks that the parts fit each other. */
  public TensorMap {
    dimensions = List.copyOf(dimensions);
    int rank = dimensions.size();
    require(rank >= 1 && rank <= MAX_RANK, "a tensor has from 1 to 5 dimensions, not ", rank);
    int alignment = type.isPadded() ? 2 * ALIGNMENT : ALIGNMENT;
    require(address % alignment == 0, "the address must be a multiple of ", alignment);
    for (Dimension outer : dimensions.subList(1, rank)) {
      require(outer.stride % alignment == 0, "each stride must be a multiple of ", alignment);
    }
    checkRows(type, dimensions.getFirst(), swizzle);
    require(!fillsWithNan || type.isFloat(), "there is no NaN of type ", type);
  }

  /** Returns the map of a whole buffer, with its shape and its box given outermost first. */
  public static TensorMap of(Buffer buffer, long[] shape, int[] box) {
    require(shape.length == box.length, "the box needs as many sizes as the shape: ", shape.length);
    List<Dimension> dimensions = new ArrayList<>();
    long stride = buffer.type().bytes();
    for (int i = shape.length - 1; i >= 0; i--) {
      dimensions.add(new Dimension(shape[i], stride, box[i], 1));
      require(shape[i] <= buffer.byteSize() / stride, "the shape is too large for ", buffer.name());
      stride *= shape[i];
    }
    return new TensorMap(typeOf(buffer.type()), buffer.address(), dimensions, Swizzle.NONE, false);
  }

  /** Returns this map with another order in shared memory. */
  public TensorMap withSwizzle(Swizzle order) {
    return new TensorMap(type, address, dimensions, order, fillsWithNan);
  }

  /** Returns this map with NaN for the elements outside the tensor. */
  public TensorMap withNanFill() {
    return new TensorMap(type, address, dimensions, swizzle, true);
  }

  private static void checkRows(DataType type, Dimension row, Swizzle swizzle) {
    int bits = row.box * type.sharedBits();
    require(
        bits % (8 * ALIGNMENT) == 0, "a box's rows must be multiples of 16 bytes, not ", bits / 8);
    require(
        swizzle == Swizzle.NONE || bits <= 8 * swizzle.span,
        "a box's rows must fit in the swizzle's span of ",
        swizzle.span);
    require(
        !type.isPadded() || swizzle != Swizzle.BYTES_128_ATOM_32_FLIP_8,
        "halves of chunks cannot be flipped for ",
        type);
    require(type != DataType.U4 || row.size % 2 == 0, "a row must be whole bytes of ", type);
    require(
        !type.isPadded() || (row.box == PADDED_ROW && row.size % PADDED_ROW == 0),
        "rows must be whole boxes of 128 elements of ",
        type);
  }

  private static DataType typeOf(ElementType type) {
    return switch (type) {
      case I8, U8 -> DataType.U8;
      case I16, U16 -> DataType.U16;
      case I32 -> DataType.S32;
      case U32 -> DataType.U32;
      case I64 -> DataType.S64;
      case U64 -> DataType.U64;
      case F16 -> DataType.F16;
      case BF16 -> DataType.BF16;
      case F32 -> DataType.F32;
      case F64 -> DataType.F64;
    };
  }

  private static void require(boolean holds, String rule, Object detail) {
    if (!holds) {
      throw new IllegalArgumentException("in a tensor map, " + rule + detail);
    }
  }
}
