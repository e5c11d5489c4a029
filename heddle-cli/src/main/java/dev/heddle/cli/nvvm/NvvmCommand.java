package dev.heddle.cli.nvvm;

import dev.heddle.cli.common.CompileFlags;
import dev.heddle.cli.common.Console;
import java.io.IOException;
import java.io.OutputStream;

/**
 * {@code heddle nvvm}, which {@code libnvvm.so} runs to learn where it can send its requests.
 * Unless the background compiler takes them, this process does, until its standard input ends.
 */
public final class NvvmCommand {
  private NvvmCommand() {}

  public static int run(CompileFlags flags, Console console) {
    NvvmListener.open(flags.options()).introduce(console);
    try {
      console.in().transferTo(OutputStream.nullOutputStream());
    } catch (IOException _) {
      // That too means that the program has ended.
    }
    return 0;
  }
}
