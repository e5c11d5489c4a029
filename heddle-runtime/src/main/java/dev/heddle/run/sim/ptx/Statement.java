package dev.heddle.run.sim.ptx;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An instruction as it is written.
 *
 * @param mnemonic the opcode with its modifiers
 * @param sourceFile the number of the latest {@code .loc}'s file
 * @param sourceLine that {@code .loc}'s line, or 0 if there is none
 * @param ignoredBytes a bit for each byte of a load that {@code used_bytes_mask} leaves out
 */
public record Statement(
    Operand.@Nullable Name guard,
    String mnemonic,
    List<Operand> operands,
    NameScope scope,
    int line,
    int sourceFile,
    long sourceLine,
    int ignoredBytes) {

  /** Returns a machine instruction that stands for this statement. */
  public Statement renamed(String opcode) {
    return new Statement(null, opcode, List.of(), scope, line, sourceFile, sourceLine, 0);
  }

  /** Returns the mnemonic without its modifiers. */
  public String opcode() {
    int dot = mnemonic.indexOf('.');
    return dot < 0 ? mnemonic : mnemonic.substring(0, dot);
  }
}
