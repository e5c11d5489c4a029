package dev.heddle.run.sim;

import static java.util.stream.Collectors.joining;

import dev.heddle.run.ElementType;
import dev.heddle.run.Fault;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The matrix instructions, against a plain product of random matrices. */
final class MatrixTest {
  /**
   * A matrix in registers. Lane {@code 4g+t} holds row {@code g} from column {@code t * run}. Each
   * bit of a position in the lane adds a step: {@code r} is eight rows, and a number is columns.
   */
  private record Fragment(String type, int run, String steps) {
    static Fragment of(String type, String layout) {
      String[] parts = (layout + " ").split(":", -1);
      return new Fragment(type, Integer.parseInt(parts[0]), parts[1].strip());
    }

    int bits() {
      return type.startsWith("e") ? 8 : Integer.parseInt(type.replaceAll("\\D", ""));
    }

    int registerBits() {
      return Math.max(bits(), Integer.SIZE);
    }

    int registers() {
      return (steps.isEmpty() ? 1 : 1 << steps.split(" ", -1).length) * bits() / registerBits();
    }

    /** Returns every lane's registers, one lane after another. */
    long[] pack(int[][] matrix) {
      int perRegister = registerBits() / bits();
      int perLane = registers() * perRegister;
      long[] words = new long[32 * registers()];
      for (int i = 0; i < 32 * perLane; i++) {
        long element = encode(element(matrix, i / perLane, i % perLane));
        words[i / perRegister] |= element << (i % perRegister * bits());
      }
      return words;
    }

    private int element(int[][] matrix, int lane, int position) {
      int row = lane / 4;
      int column = lane % 4 * run;
      for (String step : steps.split(" ", -1)) {
        row += position % 2 == 1 && step.equals("r") ? 8 : 0;
        column += position % 2 == 1 && !step.equals("r") ? Integer.parseInt(step) : 0;
        position /= 2;
      }
      return matrix[row][column];
    }

    private long encode(int value) {
      return switch (type) {
        case "e4m3" -> value == 0 ? 0 : (value < 0 ? 0x80 : 0) | (0x30 + 8 * Math.abs(value));
        case "e5m2" -> ElementType.F16.fromDouble(value) >>> 8;
        case "tf32" -> ElementType.F32.fromDouble(value);
        case "s4", "u4", "b1" -> value & 0xf;
        default -> ElementType.named(type).orElseThrow().fromDouble(value);
      };
    }

    int[][] random(int rows, int columns, SplittableRandom random) {
      int least = type.startsWith("u") || type.equals("b1") ? 0 : -2;
      int[][] matrix = new int[rows][];
      for (int row = 0; row < rows; row++) {
        matrix[row] = random.ints(columns, least, type.equals("b1") ? 2 : 3).toArray();
      }
      return matrix;
    }

    String operand(String name) {
      return IntStream.range(0, registers())
          .mapToObj(i -> name + i)
          .collect(joining(",", "{", "}"));
    }

    /** Returns PTX that declares the registers, and fills them with a matrix. */
    String load(String name, int[][] matrix) {
      long[] words = pack(matrix);
      var ptx = new StringBuilder(".reg .b%d %s<8>;".formatted(registerBits(), name));
      for (int i = 0; i < words.length; i++) {
        ptx.append(
            "setp.eq.u32 %%p0, %%tid0, %d; @%%p0 mov.b%d %s%d, 0x%x;\n"
                .formatted(i / registers(), registerBits(), name, i % registers(), words[i]));
      }
      return ptx.toString();
    }
  }

  /** B is given transposed, so its rows too are along K. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          8  | 4   | f64.f64.f64   | 1:                  | 1:
          16 | 4   | f64.f64.f64   | 1: r                | 1:
          16 | 8   | f64.f64.f64   | 1: r 4              | 1: 4
          16 | 16  | f64.f64.f64   | 1: r 4 8            | 1: 4 8
          16 | 4   | f32.tf32.tf32 | 1: r                | 1:
          16 | 8   | f32.tf32.tf32 | 1: r 4              | 1: 4
          16 | 8   | f16.f16.f16   | 2: 1 r              | 2: 1
          16 | 8   | f32.bf16.bf16 | 2: 1 r              | 2: 1
          16 | 16  | f16.f16.f16   | 2: 1 r 8            | 2: 1 8
          16 | 16  | f32.f16.f16   | 2: 1 r 8            | 2: 1 8
          8  | 16  | s32.s8.u8     | 4: 1 2              | 4: 1 2
          16 | 16  | s32.u8.s8     | 4: 1 2 r            | 4: 1 2
          16 | 32  | s32.s8.s8     | 4: 1 2 r 16         | 4: 1 2 16
          16 | 16  | f16.e5m2.e4m3 | 4: 1 2 r            | 4: 1 2
          16 | 32  | f32.e4m3.e5m2 | 4: 1 2 r 16         | 4: 1 2 16
          8  | 32  | s32.s4.u4     | 8: 1 2 4            | 8: 1 2 4
          16 | 32  | s32.u4.s4     | 8: 1 2 4 r          | 8: 1 2 4
          16 | 64  | s32.s4.s4     | 8: 1 2 4 r 32       | 8: 1 2 4 32
          8  | 128 | s32.b1.b1     | 32: 1 2 4 8 16      | 32: 1 2 4 8 16
          16 | 128 | s32.b1.b1     | 32: 1 2 4 8 16 r    | 32: 1 2 4 8 16
          16 | 256 | s32.b1.b1     | 32: 1 2 4 8 16 r 128| 32: 1 2 4 8 16 128
          """)
  void everyDenseShapeMultiplies(int m, int k, String types, String layoutA, String layoutB) {
    String[] type = types.split("\\.", -1);
    Fragment c = Fragment.of(type[0], m == 8 ? "2: 1" : "2: 1 r");
    Fragment a = Fragment.of(type[1], layoutA);
    Fragment b = Fragment.of(type[2], layoutB);
    var random = new SplittableRandom(1);
    int[][] left = a.random(m, k, random);
    int[][] right = b.random(8, k, random);
    int[][] sums = c.random(m, 8, random);
    var body = new StringBuilder(a.load("a", left) + b.load("b", right) + c.load("c", sums));
    String suffix = type[0] + (type[1].equals("b1") ? ".and.popc" : "");
    body.append(
        "mma.sync.aligned.m%dn8k%d.row.col.%s.%s %s, %s, %s, %s;"
            .formatted(
                m,
                k,
                types,
                suffix,
                c.operand("c"),
                a.operand("a"),
                b.operand("b"),
                c.operand("c")));
    for (int i = 0; i < m * 8 * k; i++) {
      sums[i % m][i / m % 8] += left[i % m][i / m / 8] * right[i / m % 8][i / m / 8];
    }
    body.append(c.load("want", sums)).append("mov.u32 %r0, 0;");
    for (int i = 0; i < c.registers(); i++) {
      body.append("setp.eq.b%d %%p0, c%d, want%d;".formatted(c.registerBits(), i, i));
      body.append("@%p0 add.u32 %r0, %r0, 1;");
    }
    new TestKernel(body + "st.global.u32 [%mine], %r0;")
        .launching(1, 32)
        .expectWords(lane -> c.registers());
  }

  /** Each quad pair has its own A, whose rows are its lanes' numbers, times a B of ones. */
  @Test
  void voltasShapeMakesFourProducts() {
    String body =
        """
        cvt.rn.f16.u32 %h0, %tid0; mov.b32 %r1, {%h0, %h0}; mov.b32 %r2, 0x3c003c00; mov.b32 %r3, 0;
        mma.sync.aligned.m8n8k4.row.col.f32.f16.f16.f32 {%r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11},
            {%r1, %r1}, {%r2, %r2}, {%r3, %r3, %r3, %r3, %r3, %r3, %r3, %r3};
        cvt.rzi.u32.f32 %r0, %r6; st.global.u32 [%mine], %r0;
        """;
    new TestKernel(body).on("sm_70").launching(1, 32).expectWords(lane -> 4 * (lane | 2));
  }

  @Test
  void aMatrixIsStoredByRowsAndLoadedTransposed() {
    String body =
        """
        mad.lo.u32 %r1, %tid0, 0x20002, 0x10000; mov.u32 %r2, tile; mad.lo.u32 %r2, %tid0, 16, %r2;
        stmatrix.sync.aligned.m8n8.x1.shared.b16 [%r2], {%r1};
        ldmatrix.sync.aligned.m8n8.x1.trans.shared.b16 {%r0}, [%r2];
        st.global.u32 [%mine], %r0;
        """;
    new TestKernel(body)
        .launching(1, 32)
        .expectWords(lane -> (lane % 4 * 16 + lane / 4) * 0x10001 + 0x80000);
    new TestKernel(body).launching(1, 16).expectFault(Fault.Kind.DIVERGENCE, "all 32 lanes");
  }
}
