package dev.heddle.run.sim;

import static dev.heddle.run.sim.TensorKernel.vector;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.heddle.run.Fault;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Sparse and block-scaled {@code mma.sync}, and matrices of bytes, against CuTe's layouts. */
final class NarrowMmaTest {
  private final TensorKernel kernel = new TensorKernel(1, 32);

  /** Puts a factor in the registers from the first on, and returns their names. */
  private String hold(int first, int[][] matrix, String type, int room) {
    int rows = matrix.length;
    int run = 32 / room;
    int count = rows * matrix[0].length / 32;
    for (int lane = 0; lane < 32; lane++) {
      for (int position = 0; position < count; position++) {
        int element =
            Tiles.at("4,8:%d,1".formatted(rows * run), lane)
                + Tiles.at(
                    "%d,%d,99:%d,8,%d".formatted(run, rows / 8, rows, 4 * run * rows), position);
        int bit = position * room + (type.equals("e2m1") && room == 8 ? 2 : 0);
        kernel.put(lane, first, bit, Tiles.encode(type, matrix[element % rows][element / rows]));
      }
    }
    return vector(first, count / run);
  }

  private void expectSums(String type, IntBinaryOperator sums) {
    for (int i = 0; i < 128; i++) {
      int element = Tiles.at("4,8,2,2:32,1,16,8", i);
      assertEquals(
          Tiles.encode(type, sums.applyAsInt(element % 16, element / 16)),
          kernel.get(i % 32, i / 32));
    }
  }

  /** The layout takes four bits of metadata, counted by lane first, to their row and group. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "f16  | 16  | 4 | 3 | 4,8,4,2:0,1,16,8",
        "bf16 | 32  | 4 | 1 | 2,2,8,4,2:64,0,1,16,8",
        "tf32 | 8   | 2 | 2 | 4,8,4,2:0,1,16,8",
        "s8   | 32  | 4 | 1 | 2,2,8,8:8,0,1,16",
        "e5m2 | 64  | 4 | 0 | 2,2,8,8:8,128,1,16",
        "s4   | 128 | 8 | 0 | 2,2,8,8:8,128,1,16"
      })
  void multipliesASparseFactor(String type, int k, int width, int selector, String layout) {
    int[][] a = Tiles.random(16, k / 2, 1);
    int[][] b = Tiles.random(8, k, 2);
    int[][] metadata = Tiles.metadata(16, k / width, type);
    for (int i = 0; i < 256; i++) {
      int place = Tiles.at(layout, i);
      if (i % 4 / (k / width / 4) == selector) {
        kernel.put(i % 32, 12, i / 32 * 4, metadata[place % 16][place / 16]);
      }
    }
    String sum = type.startsWith("s") ? "s32" : "f32";
    int room = Tiles.bitsOf(type);
    String product =
        "mma.sp::ordered_metadata.sync.aligned.m16n8k%d.row.col.%s.%s.%s.%s %s, %s, %s, %s, %%v12, %d;"
            .formatted(
                k,
                sum,
                type,
                type,
                sum,
                vector(0, 4),
                hold(4, a, type, room),
                hold(8, b, type, room),
                vector(0, 4),
                selector);
    kernel.run(product);
    expectSums(sum, (row, column) -> Tiles.dot(Tiles.expand(a[row], metadata[row]), b[column]));
    kernel.expectFault("mov.b32 %v12, 0x55555555;" + product, Fault.Kind.OTHER, "indices 1 and 1");
  }

  @ParameterizedTest
  @CsvSource({
    "mxf8f6f4, e3m2, e2m1, 8, 1, 3, ue8m0",
    "mxf4, e2m1, e2m1, 4, 2, 2, ue8m0",
    "mxf4nvf4, e2m1, e2m1, 4, 4, 0, ue4m3"
  })
  void scalesBlocksOfEachRow(
      String kind, String left, String right, int room, int scales, int firstByte, String scale) {
    int k = 256 / room;
    int[][] a = Tiles.random(16, k, 1);
    int[][] b = Tiles.random(8, k, 2);
    IntUnaryOperator power =
        exponent -> scale.equals("ue8m0") ? 127 + exponent : (7 + exponent) * 8;
    for (int lane = 0; lane < 32; lane++) {
      for (int i = 0; i < scales; i++) {
        int row = Tiles.at("2,2,8:8,0,1", lane);
        kernel.put(
            lane, 12, 8 * (firstByte + i), lane % 4 < 2 ? 0 : power.applyAsInt((row + i) % 3));
        kernel.put(lane, 13, 8 * i, lane % 4 != 1 ? 0 : power.applyAsInt((lane / 4 + 2 * i) % 5));
      }
    }
    kernel.run(
        "mma.sync.aligned.m16n8k%d.row.col.kind::%s.block_scale.scale_vec::%dX.f32.%s.%s.f32.%s"
                .formatted(k, kind, scales, left, right, scale)
            + " %s, %s, %s, %s, %%v12, {%d, 1}, %%v13, {0, 1};"
                .formatted(
                    vector(0, 4),
                    hold(4, a, left, room),
                    hold(8, b, right, room),
                    vector(0, 4),
                    firstByte));
    expectSums(
        "f32",
        (row, column) ->
            IntStream.range(0, k)
                .map(i ->
                    (a[row][i] * b[column][i])
                        << ((row + i * scales / k) % 3)
                        << ((column + i * scales / k * 2) % 5))
                .sum());
  }

  @Test
  void bytesAreTransposedOnTheirWayInAndOut() {
    IntStream.range(0, 256).forEach(i -> kernel.shared(0).put(i, (byte) i));
    kernel.run(
        """
        mad.lo.u32 %r2, %thread, 16, %s;
        ldmatrix.sync.aligned.m16n16.x1.trans.shared.b8 {%v0, %v1}, [%r2];
        ldmatrix.sync.aligned.m8n16.x1.shared.b8x16.b4x16_p64 {%v2}, [%r2];
        stmatrix.sync.aligned.m16n8.x2.trans.shared.b8 [%r2+512], {%v0, %v1};
        """);
    for (int i = 0; i < 256; i++) {
      int held = kernel.get(i % 32, i / 128) >>> (i / 32 % 4 * 8) & 0xff;
      assertEquals(Tiles.at("4,8,4,2:64,1,16,8", i), held);
      assertEquals(held, kernel.shared(0).get(512 + Tiles.at("4,8,2,2,2:32,1,16,8,128", i)) & 0xff);
    }
    assertEquals(0x02030202, kernel.get(9, 2));
  }
}
