package dev.heddle.run.sim.tensor;

import dev.heddle.run.TensorMap;
import dev.heddle.run.TensorMap.DataType;
import dev.heddle.run.TensorMap.Dimension;
import dev.heddle.run.TensorMap.Swizzle;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The 128 bytes of a tensor map. NVIDIA calls them opaque; each field is where the machine code of
 * {@code tensormap.replace} puts it, and the address comes first, where a replay can move it.
 */
public final class EncodedMap {
  /** A field that may be repeated for each dimension, at a distance of its own width. */
  private record Field(int offset, int width) {}

  private static final Field ADDRESS = new Field(0, 64);
  private static final Field LAST_DIMENSION = new Field(68, 3);
  private static final Field TYPE = new Field(71, 4);
  private static final Field INTERLEAVE = new Field(75, 2);
  private static final Field SWIZZLE = new Field(77, 2);
  private static final Field NAN_FILL = new Field(79, 1);
  private static final Field TF32 = new Field(80, 1);
  private static final Field ATOM = new Field(83, 2);
  private static final Field SWIZZLE_96 = new Field(86, 1);
  private static final Field STRIDE_LOW = new Field(96, 32);
  private static final Field STRIDE_HIGH = new Field(224, 4);
  private static final Field SIZE = new Field(256, 32);
  private static final Field STEP = new Field(416, 3);
  private static final Field BOX = new Field(440, 8);

  /** Strides are kept in units of 16 bytes. */
  private static final int STRIDE_SHIFT = 4;

  private static final int WIDEST_SWIZZLE = 3;
  private static final List<Swizzle> SWIZZLES = List.of(Swizzle.values());

  /** The types by their value in {@code tensormap.replace.elemtype}. */
  private static final List<DataType> TYPES =
      Stream.of(
              "U8 U16 U32 S32 U64 S64 F16 F32 F32_FTZ F64 BF16 TF32 TF32_FTZ U4 U4_PADDED U6_PADDED"
                  .split(" "))
          .map(DataType::valueOf)
          .toList();

  /** The two TF32 types are a flag on single precision, so the types after them move down. */
  private static final List<DataType> STORED_TYPES =
      TYPES.stream().filter(type -> type != DataType.TF32 && type != DataType.TF32_FTZ).toList();

  private final long[] words;

  /** Works on the sixteen words of a map, in place. */
  public EncodedMap(long[] words) {
    this.words = words;
  }

  public static byte[] encode(TensorMap map) {
    EncodedMap encoded = new EncodedMap(new long[TensorMap.BYTES / Long.BYTES]);
    encoded.replace("global_address", 0, map.address());
    encoded.replace("rank", 0, map.dimensions().size() - 1);
    encoded.replace("elemtype", 0, TYPES.indexOf(map.type()));
    int swizzle = SWIZZLES.indexOf(map.swizzle());
    encoded.replace("swizzle_mode", 0, Math.min(swizzle, WIDEST_SWIZZLE));
    encoded.replace("swizzle_atomicity", 0, Math.max(swizzle - WIDEST_SWIZZLE, 0));
    encoded.replace("fill_mode", 0, map.fillsWithNan() ? 1 : 0);
    for (int i = 0; i < map.dimensions().size(); i++) {
      Dimension dimension = map.dimensions().get(i);
      encoded.replace("global_dim", i, dimension.size());
      encoded.replace("box_dim", i, dimension.box());
      encoded.replace("element_stride", i, dimension.step());
      if (i > 0) {
        encoded.replace("global_stride", i - 1, dimension.stride());
      }
    }
    return MemorySegment.ofArray(encoded.words).toArray(ValueLayout.JAVA_BYTE);
  }

  /** Sets a field, named and valued as in {@code tensormap.replace}. */
  public void replace(String field, int ordinal, long value) {
    switch (field) {
      case "global_address" -> set(ADDRESS, 0, value);
      case "rank" -> set(LAST_DIMENSION, 0, value);
      case "box_dim" -> set(BOX, ordinal, value - 1);
      case "global_dim" -> set(SIZE, ordinal, value - 1);
      case "element_stride" -> set(STEP, ordinal, value - 1);
      case "global_stride" -> {
        set(STRIDE_LOW, ordinal, value >>> STRIDE_SHIFT);
        set(STRIDE_HIGH, ordinal, value >>> (STRIDE_SHIFT + STRIDE_LOW.width));
      }
      case "elemtype" -> setType(TYPES.get((int) value & 0xf));
      case "interleave_layout" -> set(INTERLEAVE, 0, value);
      case "swizzle_mode" -> {
        set(SWIZZLE, 0, value);
        set(SWIZZLE_96, 0, value >>> SWIZZLE.width);
      }
      case "swizzle_atomicity" -> set(ATOM, 0, value);
      case "fill_mode" -> set(NAN_FILL, 0, value);
      default -> throw new IllegalArgumentException("a tensor map has no field " + field);
    }
  }

  /** Returns whether the map is neither interleaved nor swizzled in 96 bytes. */
  public boolean isSupported() {
    return get(INTERLEAVE, 0) == 0 && get(SWIZZLE_96, 0) == 0;
  }

  /** Returns the map, or throws an {@link IllegalArgumentException} that says what is wrong. */
  public TensorMap decode() {
    List<Dimension> dimensions = new ArrayList<>();
    for (int i = 0; i <= get(LAST_DIMENSION, 0); i++) {
      long stride =
          i == 0 ? 0 : get(STRIDE_LOW, i - 1) | (get(STRIDE_HIGH, i - 1) << STRIDE_LOW.width);
      dimensions.add(
          new Dimension(
              get(SIZE, i) + 1,
              stride << STRIDE_SHIFT,
              (int) get(BOX, i) + 1,
              (int) get(STEP, i) + 1));
    }
    long swizzle = get(SWIZZLE, 0);
    swizzle += swizzle == WIDEST_SWIZZLE ? get(ATOM, 0) : 0;
    return new TensorMap(
        type(), get(ADDRESS, 0), dimensions, SWIZZLES.get((int) swizzle), get(NAN_FILL, 0) != 0);
  }

  private void setType(DataType type) {
    DataType stored =
        switch (type) {
          case TF32 -> DataType.F32;
          case TF32_FTZ -> DataType.F32_FTZ;
          default -> type;
        };
    set(TYPE, 0, STORED_TYPES.indexOf(stored));
    set(TF32, 0, stored == type ? 0 : 1);
  }

  private DataType type() {
    int code = (int) get(TYPE, 0);
    if (code >= STORED_TYPES.size()) {
      throw new IllegalArgumentException("in a tensor map, there is no element type " + code);
    }
    DataType stored = STORED_TYPES.get(code);
    if (get(TF32, 0) == 0) {
      return stored;
    }
    return stored == DataType.F32_FTZ ? DataType.TF32_FTZ : DataType.TF32;
  }

  private long get(Field field, int ordinal) {
    return Bits.get(words, field.offset + ordinal * field.width, field.width);
  }

  private void set(Field field, int ordinal, long value) {
    Bits.set(words, field.offset + ordinal * field.width, field.width, value);
  }
}
