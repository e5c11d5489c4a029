package dev.heddle.emit.code;

import static dev.heddle.emit.storage.Registers.NO_REGISTER;

import dev.heddle.emit.ptx.RegisterClass;
import dev.heddle.emit.ptx.Text;
import dev.heddle.target.AddressSpace;
import dev.heddle.util.LongIntMap;

/**
 * Puts a constant or a symbol's address in a register where an operand needs one: once for each
 * block, or for a loop once at the start of the function.
 */
final class ConstantRegisters {
  /** The instructions that go before all others. */
  final Text prologue = new Text(0);

  private final Code code;
  private final LongIntMap inBlock = new LongIntMap();
  private final LongIntMap inPrologue = new LongIntMap();
  private boolean inLoop;

  ConstantRegisters(Code code) {
    this.code = code;
  }

  /** Forgets the last block's registers, since control may come from elsewhere. */
  void beginBlock(boolean loops) {
    inBlock.clear();
    inLoop = loops;
  }

  int of(int value) {
    boolean hoisted = (inLoop || inPrologue.get(value) != NO_REGISTER) && isLiteralInSass(value);
    LongIntMap known = hoisted ? inPrologue : inBlock;
    if (known.get(value) == NO_REGISTER) {
      int register = code.registers.temporary(RegisterClass.of(code.body.type(value)));
      known.put(value, register);
      code.beforeLine(() -> fill(register, value, hoisted));
    }
    return known.get(value);
  }

  private void fill(int register, int value, boolean hoisted) {
    int start = code.text.size();
    code.moves.copy(register, value);
    if (hoisted) {
      prologue.put(code.text.cut(start));
    }
  }

  /** ptxas keeps any other address in a register, for which a whole function is too long. */
  private boolean isLiteralInSass(int value) {
    return code.isConstant(value) || code.body.type(value).space() == AddressSpace.SHARED;
  }
}
