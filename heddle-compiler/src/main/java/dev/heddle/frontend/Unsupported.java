package dev.heddle.frontend;

import dev.heddle.diag.CompileError;

/** Valid LLVM IR that PTX has no way to express. */
public final class Unsupported {
  private Unsupported() {}

  public static CompileError exceptions(String instruction) {
    return new CompileError(
        "'" + instruction + "' needs exceptions, which PTX lacks; compile with -fno-exceptions");
  }

  public static CompileError blockAddress(String construct) {
    return new CompileError(
        "'" + construct + "' needs the address of a block, which PTX lacks; use a switch");
  }

  public static CompileError threadLocal(String variable) {
    return new CompileError(
        "@" + variable + " is thread_local, and PTX has no such storage; use an alloca");
  }

  public static CompileError onNvptx(String construct) {
    return new CompileError(construct + " is not supported on NVPTX");
  }
}
