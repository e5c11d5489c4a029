package dev.heddle.tests;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.Options;
import dev.heddle.run.Buffer;
import dev.heddle.run.Device;
import dev.heddle.run.Launch;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What only shows in a function with hundreds of blocks. */
class LongFunctionTest {
  private static final Options OPTIONS = Options.defaults().withGpu("sm_80");
  private static final int STEPS = 500;

  @Test
  void aLoadIsReusedAfterManyBlocks() {
    var ir = new StringBuilder("define ptx_kernel void @k(ptr noalias %p, ptr %out, i32 %n) {\n");
    for (int i = 0; i < STEPS; i++) {
      ir.append(
          """
          %%c%1$d = icmp ult i32 %%n, %1$d
          br i1 %%c%1$d, label %%t%1$d, label %%b%1$d
          t%1$d:
          store i32 %1$d, ptr %%out
          br label %%b%1$d
          b%1$d:
          """
              .formatted(i));
      if (i == 0 || i == STEPS - 1) {
        ir.append("%%x%d = load i32, ptr %%p\n".formatted(i));
      }
    }
    ir.append(
        "%%r = mul i32 %%x0, %%x%d\nstore i32 %%r, ptr %%p\nret void\n}".formatted(STEPS - 1));
    String ptx = Kernels.compile(ir.toString(), OPTIONS);
    assertEquals(1, ptx.lines().filter(line -> line.contains("ld.global")).count());
  }

  /** Each exit would otherwise copy every field into its register. */
  @Test
  void aRecordFilledBeforeManyExitsTakesLinearCode() {
    var ir = new StringBuilder("define ptx_kernel void @k(ptr %p) {\n");
    ir.append("%%a = alloca [%d x i32]\n".formatted(STEPS));
    ir.append("call void @llvm.memset.p0.i64(ptr %%a, i8 0, i64 %d, i1 0)\n".formatted(4 * STEPS));
    for (int i = 0; i < STEPS; i++) {
      ir.append(
          """
          %%from%1$d = getelementptr i32, ptr %%p, i32 %1$d
          %%x%1$d = load i32, ptr %%from%1$d
          %%to%1$d = getelementptr i32, ptr %%a, i32 %1$d
          store i32 %%x%1$d, ptr %%to%1$d
          %%c%1$d = icmp eq i32 %%x%1$d, 400
          br i1 %%c%1$d, label %%end, label %%b%1$d
          b%1$d:
          """
              .formatted(i));
    }
    ir.append("br label %end\nend:\n");
    ir.append(
        "call void @llvm.memcpy.p0.p0.i64(ptr align 4 %%p, ptr align 4 %%a, i64 %d, i1 0)\nret void\n}"
            .formatted(4 * STEPS));
    String ptx = Kernels.compile(ir.toString(), OPTIONS);
    assertTrue(ptx.lines().count() < 60 * STEPS, ptx.lines().count() + " lines");

    int[] fields = IntStream.range(0, STEPS).toArray();
    try (Device device = Device.simulator()) {
      Buffer buffer = device.upload(fields);
      device.load(ptx).kernel("k").launch(Launch.of(1, 1), buffer);
      Arrays.fill(fields, 401, STEPS, 0);
      assertArrayEquals(fields, buffer.toIntArray());
    }
  }
}
