package dev.heddle.tests;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.heddle.Options;
import dev.heddle.run.Buffer;
import dev.heddle.run.Device;
import dev.heddle.run.Launch;
import dev.heddle.run.SimulatorOptions;
import org.junit.jupiter.api.Test;

/** Each way to read a table that holds the addresses of shared variables. */
class SharedAddressTablesTest {
  /** The code finds its thread's number in %i, and leaves a pointer in %p and a number in %n. */
  private static final String MODULE =
      """
      %row = type { ptr, i32, float }
      @ping = internal addrspace(3) global i32 undef
      @pong = internal addrspace(3) global i32 undef
      @first = private constant [2 x %row] [
        %row { ptr addrspacecast (ptr addrspace(3) @ping to ptr), i32 1, float 5.0 },
        %row { ptr addrspacecast (ptr addrspace(3) @pong to ptr), i32 2, float 6.0 }]
      @second = private addrspace(4) constant %row
        { ptr addrspacecast (ptr addrspace(3) @pong to ptr), i32 3, float 7.0 }

      define ptx_kernel void @k(ptr %out) {
        %copy = alloca %row
        store i32 10, ptr addrspace(3) @ping
        store i32 20, ptr addrspace(3) @pong
        %i = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
        %at = getelementptr %row, ptr @first, i32 %i
        CODE
        %found = load i32, ptr %p
        %sum = add i32 %found, %n
        %mine = getelementptr i32, ptr %out, i32 %i
        store i32 %sum, ptr %mine
        ret void
      }
      """;

  private static final String FIELDS =
      """
      %p = load ptr, ptr ROW
      %number = getelementptr %row, ptr ROW, i32 0, i32 1
      %n = load i32, ptr %number
      """;

  private static void check(String code, int... expected) {
    for (int level : new int[] {0, 2}) {
      String ptx =
          Kernels.compile(MODULE.replace("CODE", code), Options.defaults().withOptimization(level));
      try (Device device = Device.simulator(SimulatorOptions.defaults())) {
        Buffer out = device.upload(new int[2]);
        device.load(ptx).kernel("k").launch(Launch.of(1, 2), out);
        assertArrayEquals(expected, out.toIntArray(), "-O" + level);
      }
    }
  }

  @Test
  void fieldsOfOtherSizes() {
    check(FIELDS.replace("ROW", "%at"), 11, 22);
  }

  @Test
  void eitherOfTwoTables() {
    String choice =
        """
        %odd = trunc i32 %i to i1
        %either = select i1 %odd, ptr addrspacecast (ptr addrspace(4) @second to ptr), ptr %at
        """;
    check(choice + FIELDS.replace("ROW", "%either"), 11, 23);
  }

  @Test
  void copyOfAnyRow() {
    String copy = "call void @llvm.memcpy.p0.p0.i64(ptr %copy, ptr %at, i64 16, i1 false)\n";
    check(copy + FIELDS.replace("ROW", "%copy"), 11, 22);
  }

  @Test
  void wholeRow() {
    String code =
        """
        %all = load %row, ptr %at
        %p = extractvalue %row %all, 0
        %n = extractvalue %row %all, 1
        """;
    check(code, 11, 22);
  }

  @Test
  void addressInHalves() {
    String code =
        """
        %low = load i32, ptr %at
        %upper = getelementptr i32, ptr %at, i32 1
        %high = load i32, ptr %upper
        %half = insertelement <2 x i32> poison, i32 %low, i32 0
        %both = insertelement <2 x i32> %half, i32 %high, i32 1
        %bits = bitcast <2 x i32> %both to i64
        %p = inttoptr i64 %bits to ptr
        %n = add i32 %i, 0
        """;
    check(code, 10, 21);
  }
}
