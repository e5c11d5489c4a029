package dev.heddle.read.bitcode;

import dev.heddle.diag.CompileError;
import dev.heddle.frontend.GlobalsBuilder;

/** Errors in bitcode that no LLVM would write. */
final class Damage {
  private Damage() {}

  static CompileError of(String what) {
    return new CompileError("the bitcode is damaged: " + what);
  }

  /** Something by a number that only damage or a newer LLVM can explain. */
  static CompileError unknown(String what, long number, String producer) {
    return new CompileError(
        "unknown "
            + what
            + " "
            + number
            + " in the bitcode"
            + GlobalsBuilder.versionNote(producer));
  }

  /** Checks an index into a table of so many things. */
  static int index(long index, long size, String what) {
    if (index < 0 || index >= size) {
      throw of("there is no " + what + " " + index);
    }
    return (int) index;
  }
}
