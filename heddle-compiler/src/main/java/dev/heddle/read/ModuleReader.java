package dev.heddle.read;

import dev.heddle.diag.Sources;
import dev.heddle.frontend.PointerWidth;
import dev.heddle.ir.IrModule;
import dev.heddle.read.bitcode.BitcodeModule;
import dev.heddle.read.bitcode.ModuleIndex;
import dev.heddle.read.text.TextModule;

/**
 * Reads a module of LLVM IR, whose contents tell whether it is text or bitcode. The body of a
 * function is read when it is first asked for: the module keeps the bytes, and only one thread at a
 * time may ask it for a body.
 */
public final class ModuleReader {
  private ModuleReader() {}

  /**
   * Reads the module to compile.
   *
   * @param shortPointers whether to use short pointers even if the module's data layout does not
   */
  public static IrModule read(String name, byte[] bytes, Sources sources, boolean shortPointers) {
    PointerWidth width = shortPointers ? PointerWidth.SHORT : PointerWidth.FROM_LAYOUT;
    IrModule module = read(name, bytes, sources, width);
    if (module.sourceName().isEmpty()) {
      module.setSourceName(name);
    }
    return module;
  }

  /** Reads a module to link into another, whose width of pointers it takes. */
  public static IrModule readToLink(String name, byte[] bytes, Sources sources, IrModule into) {
    return read(name, bytes, sources, PointerWidth.of(into.hasShortPointers()));
  }

  private static IrModule read(String name, byte[] bytes, Sources sources, PointerWidth width) {
    if (!ModuleIndex.isBitcode(bytes)) {
      return TextModule.read(bytes, sources.addText(name, bytes), width);
    }
    int position = sources.addBinary(name);
    return BitcodeModule.read(ModuleIndex.of(bytes, position, width), position);
  }
}
