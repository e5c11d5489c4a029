package dev.heddle.cli.run;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.Heddle;
import dev.heddle.Source;
import dev.heddle.cli.common.Arguments;
import dev.heddle.cli.common.CompileFlags;
import dev.heddle.cli.common.Console;
import dev.heddle.cli.common.FileErrors;
import dev.heddle.cli.common.UsageException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;

/**
 * The PTX of a module on the command line, compiled first if it is LLVM IR.
 *
 * @param name what reports on a launch call it
 * @param ptxName what errors in the PTX call it, whose lines are not those of an IR file
 */
record ModuleFile(String name, String ptxName, String ptx) {
  private static final int MAX_BYTES = 1 << 30;

  static ModuleFile read(String operand, CompileFlags flags, Console console) {
    String name = operand.equals("-") ? "<stdin>" : operand;
    byte[] contents;
    try (InputStream in =
        operand.equals("-") ? console.in() : Files.newInputStream(Arguments.path(operand))) {
      contents = in.readNBytes(MAX_BYTES + 1);
    } catch (IOException e) {
      throw FileErrors.cannotRead(name, e);
    }
    if (contents.length > MAX_BYTES) {
      throw new UsageException("'" + name + "' is larger than the limit of 1 GiB");
    }
    String bytes = new String(contents, ISO_8859_1);
    int start = bytes.startsWith("\u00ef\u00bb\u00bf") ? 3 : 0; // A byte order mark.
    if (isPtx(bytes, start)) {
      flags.checkUnused("'" + name + "' is PTX already");
      return new ModuleFile(
          name, name, new String(contents, start, contents.length - start, UTF_8));
    }
    String ptx = flags.compile(new Heddle(), Source.of(name, contents), console.err()).text();
    return new ModuleFile(name, "the PTX of " + name, ptx);
  }

  /**
   * PTX starts with a line comment or a directive, and IR with neither. Both have block comments.
   */
  private static boolean isPtx(String text, int start) {
    int at = start;
    while (at < text.length()) {
      int commentEnd = text.startsWith("/*", at) ? text.indexOf("*/", at + 2) : -1;
      if (commentEnd >= 0) {
        at = commentEnd + 2;
      } else if (Character.isWhitespace(text.charAt(at))) {
        at++;
      } else {
        break;
      }
    }
    return text.startsWith("//", at) || text.startsWith(".", at);
  }
}
