package dev.heddle.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.heddle.Options;
import dev.heddle.run.Buffer;
import dev.heddle.run.Device;
import dev.heddle.run.Launch;
import java.math.BigInteger;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/**
 * Runs each instruction of a table that has to be expanded or split, and compares the bytes of its
 * result with those of the expected constant. An operand in backquotes is hidden from the folder.
 */
class ExpressionTest {
  private static final Pattern HIDDEN = Pattern.compile("`(<\\d+ x [^>]+>|\\w+) ([^`]+)`");
  private static final int RESULT_BITS = 512;

  @ParameterizedTest(name = "{0}")
  @CsvFileSource(resources = "/expressions.txt", delimiterString = "=>", quoteCharacter = '\'')
  void givesTheExpectedBits(String instruction, String expected) {
    String ir = kernel(instruction, expected);
    for (Options options :
        List.of(
            Options.defaults().withGpu("sm_30").withOptimization(0),
            Options.defaults().withGpu("sm_80"),
            Options.defaults().withGpu("sm_100"))) {
      try (Device device = Device.simulator()) {
        Buffer results = device.upload(new byte[2 * RESULT_BITS / 8]);
        device.load(Kernels.compile(ir, options)).kernel("k").launch(Launch.of(1, 1), results);
        List<BigInteger> both = Kernels.download(results, RESULT_BITS);
        assertEquals(both.getLast().toString(16), both.getFirst().toString(16));
      }
    }
  }

  /** The expected constant lies in a variable, so that no code under test computes its bytes. */
  private static String kernel(String instruction, String expected) {
    StringBuilder prologue = new StringBuilder();
    Matcher hidden = HIDDEN.matcher(instruction);
    String computation =
        hidden.replaceAll(operand -> {
          prologue.append(
              """
                %%slot%1$d = alloca %2$s
                store volatile %2$s %3$s, ptr %%slot%1$d
                %%v%1$d = load volatile %2$s, ptr %%slot%1$d
              """
                  .formatted(operand.start(), operand.group(1), operand.group(2)));
          return operand.group(1) + " %v" + operand.start();
        });
    String[] typeAndValue = expected.split(" : ", 2);
    return """
    @data = global [8 x i16] [i16 10, i16 11, i16 12, i16 13, i16 14, i16 15, i16 16, i16 17], align 16
    @expected = global { %1$s, [64 x i8] } { %1$s %2$s, [64 x i8] zeroinitializer }
    declare i32 @memcmp(ptr, ptr, i64)
    define ptx_kernel void @k(ptr %%results) {
    %3$s
      %%result = %4$s
      store %1$s %%result, ptr %%results
      %%second = getelementptr i8, ptr %%results, i64 64
      call void @llvm.memcpy.p0.p0.i64(ptr %%second, ptr @expected, i64 64, i1 false)
      ret void
    }
    """
        .formatted(typeAndValue[0], typeAndValue[1], prologue, computation);
  }
}
