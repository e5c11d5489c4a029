package dev.heddle.run.sim.tensor;

import java.util.List;
import java.util.Map;

/**
 * The types and the shape of a {@code tcgen05.mma}.
 *
 * @param m the rows of the result, in both blocks of a pair together
 * @param selector which column of its address the sparse metadata is in
 * @param aScaleByte which byte of their cells the scales of A start at
 */
public record InstructionDescriptor(
    Element sum,
    Element a,
    Element b,
    Element scale,
    int m,
    int n,
    boolean sparse,
    int selector,
    boolean saturates,
    boolean negates,
    boolean aTransposed,
    boolean bTransposed,
    int aScaleByte,
    int bScaleByte) {

  /** Reads a descriptor, or throws an {@link IllegalArgumentException} that says what is wrong. */
  public static InstructionDescriptor of(String kind, int bits) {
    boolean scaled = kind.startsWith("kind::mx");
    Element sum = scaled ? Element.F32 : sumType(kind, field(bits, 4, 2));
    return new InstructionDescriptor(
        sum,
        factorType(kind, field(bits, 7, 3)),
        factorType(kind, field(bits, 10, 3)),
        field(bits, 23, 1) == 1 ? Element.UE8M0 : Element.UE4M3,
        field(bits, 24, 5) * 16,
        field(bits, 17, 6) * 8,
        field(bits, 2, 1) == 1,
        field(bits, 0, 2),
        field(bits, 3, 1) == 1,
        field(bits, 13, 1) != field(bits, 14, 1),
        field(bits, 15, 1) == 1,
        field(bits, 16, 1) == 1,
        scaled ? field(bits, 29, 2) : 0,
        scaled ? field(bits, 4, 2) : 0);
  }

  private static int field(int bits, int offset, int width) {
    return (bits >>> offset) & ((1 << width) - 1);
  }

  private static Element sumType(String kind, int code) {
    if (code > 2 || (code == 2) != kind.equals("kind::i8")) {
      throw new IllegalArgumentException("." + kind + " has no accumulator type " + code);
    }
    return List.of(Element.F16, Element.F32, Element.S32).get(code);
  }

  private static Element factorType(String kind, int code) {
    Map<Integer, Element> types =
        switch (kind) {
          case "kind::f16" -> Map.of(0, Element.F16, 1, Element.BF16);
          case "kind::tf32" -> Map.of(2, Element.TF32);
          case "kind::i8" -> Map.of(0, Element.U8, 1, Element.S8);
          case "kind::mxf4", "kind::mxf4nvf4" -> Map.of(1, Element.E2M1);
          default ->
              Map.of(
                  0,
                  Element.E4M3,
                  1,
                  Element.E5M2,
                  3,
                  Element.E2M3,
                  4,
                  Element.E3M2,
                  5,
                  Element.E2M1);
        };
    Element type = types.get(code);
    if (type == null) {
      throw new IllegalArgumentException("." + kind + " has no element type " + code);
    }
    return type;
  }
}
