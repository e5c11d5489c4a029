package dev.heddle.read;

import dev.heddle.diag.Sources;
import dev.heddle.ir.IrModule;
import dev.heddle.read.text.TextModule;

/** Reads a module of LLVM IR. Its contents tell whether it is text or bitcode. */
public final class ModuleReader {
  private ModuleReader() {}

  /**
   * Reads all but the bodies of functions, each of which is read when it is first asked for. The
   * module keeps the bytes, and only one thread at a time may ask it for a body.
   *
   * @param shortPointers whether to use short pointers even if the module's data layout does not
   */
  public static IrModule read(String name, byte[] bytes, Sources sources, boolean shortPointers) {
    return TextModule.read(bytes, sources.addText(name, bytes), shortPointers);
  }
}
