package dev.heddle.read;

import dev.heddle.diag.CompileError;
import dev.heddle.diag.Sources;

/**
 * The target for Jazzer: whatever the bytes, the readers give a module or a {@link CompileError}.
 */
public final class ReaderFuzzer {
  private ReaderFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    isRefused(input);
  }

  static boolean isRefused(byte[] input) {
    try {
      Modules.read(input, new Sources());
      return false;
    } catch (CompileError refusal) {
      return true;
    }
  }
}
