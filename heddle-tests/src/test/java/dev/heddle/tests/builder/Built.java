package dev.heddle.tests.builder;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.heddle.Heddle;
import dev.heddle.Options;
import dev.heddle.Source;
import dev.heddle.builder.DeviceModule;
import dev.heddle.run.Buffer;
import dev.heddle.run.Device;
import dev.heddle.run.Launch;
import dev.heddle.testing.Tools;
import java.util.Arrays;
import java.util.List;

/** Compiles and runs built modules, and checks on the way that their text means the same. */
final class Built {
  static final Options USUAL = Options.defaults().withGpu("sm_80");
  static final List<Options> VARIANTS =
      List.of(USUAL, USUAL.withOptimization(0), USUAL.withShortPointers(true));

  private static final Heddle HEDDLE = new Heddle();

  private Built() {}

  static String compile(DeviceModule module, Options options) {
    String ptx = HEDDLE.compile(Source.of(module), options).text();
    String text = module.toLlvm();
    assertEquals(HEDDLE.compile(Source.of(module.name(), text), options).text(), ptx, text);
    return ptx;
  }

  /**
   * Runs one block of the kernel {@code k}, whose last parameter points to the results, and returns
   * those. Every variant of the options must give the same.
   */
  static int[] run(DeviceModule module, int threads, int results, Object... arguments) {
    int[] first = run(compile(module, USUAL), threads, results, arguments);
    for (Options options : VARIANTS.subList(1, VARIANTS.size())) {
      assertArrayEquals(first, run(compile(module, options), threads, results, arguments));
    }
    return first;
  }

  static int[] run(String ptx, int threads, int results, Object... arguments) {
    try (Device device = Device.simulator()) {
      Buffer out = device.upload(new int[results]);
      Object[] all = Arrays.copyOf(arguments, arguments.length + 1);
      all[arguments.length] = out;
      device.load(ptx).kernel("k").launch(Launch.of(1, threads).withSharedBytes(256), all);
      return out.toIntArray();
    }
  }

  /** Has LLVM assemble the module's text, and ptxas what Heddle makes of LLVM's bitcode. */
  static void checkWithTools(DeviceModule module) {
    Tools.program("ptxas");
    Source bitcode = Source.of(module.name(), Tools.bitcode(module.toLlvm()));
    assertEquals(
        HEDDLE.compile(Source.of(module), USUAL.withVerification(true)).kernels(),
        HEDDLE.compile(bitcode, USUAL).kernels());
  }
}
