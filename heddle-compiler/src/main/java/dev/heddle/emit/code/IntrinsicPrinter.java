package dev.heddle.emit.code;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.emit.ptx.Text;
import dev.heddle.intrinsic.InstructionWriter;
import dev.heddle.intrinsic.Intrinsics;
import dev.heddle.ir.Body;
import dev.heddle.target.Feature;
import dev.heddle.target.Requirement;

/** Supplies the registers for the PTX that the table of intrinsics spells. */
final class IntrinsicPrinter implements InstructionWriter {
  private final Body body;
  private final Code code;
  private int call;
  private boolean lineEnded;

  IntrinsicPrinter(Code code) {
    this.body = code.body;
    this.code = code;
  }

  /** All its statements count as one line, so that any moves come before the first. */
  void print(int instruction) {
    call = instruction;
    lineEnded = false;
    code.op("");
    Intrinsics.write(body, instruction, code.module.target(), this);
    code.endText();
  }

  @Override
  public void require(Requirement requirement) {
    code.needs.allowed(requirement);
  }

  @Override
  public void removedAt(int version, String intrinsic) {
    code.needs.removedAt(version, intrinsic);
  }

  @Override
  public boolean isOpenCl() {
    return code.module.openCl();
  }

  @Override
  public void text(String text) {
    line().put(text);
  }

  @Override
  public void operand(int operand, Form form) {
    line();
    int value = body.operand(call, operand);
    int symbol = form == Form.HANDLE ? code.symbols.of(value) : NONE;
    if (symbol != NONE && code.symbols.isHandle(symbol)) {
      code.putSymbol(symbol);
    } else if (form == Form.ADDRESS) {
      code.putAddress(value);
    } else if (form == Form.VALUE) {
      code.putValue(value);
    } else {
      if (form == Form.HANDLE && isOpenCl()) {
        code.needs.feature(Feature.INDIRECT_OPENCL_TEXTURES, "an image that is chosen at run time");
      }
      code.putRegister(code.registers.of(value));
    }
  }

  @Override
  public void result(int field) {
    line();
    code.putRegister(code.registers.field(call, field));
  }

  @Override
  public void endLine() {
    lineEnded = true;
  }

  private Text line() {
    if (lineEnded) {
      code.mod("\n\t");
      lineEnded = false;
    }
    return code.text;
  }
}
