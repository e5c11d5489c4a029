package dev.heddle.emit.code;

import dev.heddle.emit.ptx.RegisterClass;
import dev.heddle.emit.ptx.Suffix;
import dev.heddle.emit.storage.Registers;
import dev.heddle.ir.Body;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.target.AddressSpace;

/** Prints casts, and the moves that pack two values into a register or take them out. */
final class ConversionPrinter {
  private final Body body;
  private final Code code;
  private int unpackedEarly = Body.NONE;

  ConversionPrinter(Code code) {
    this.body = code.body;
    this.code = code;
  }

  void cast(int cast) {
    int source = body.operand(cast, 0);
    switch (body.op(cast)) {
      case TRUNC -> code.moves.move(code.registers.of(cast), code.registers.of(source));
      case ZEXT, FPEXT -> convert("cvt", cast, false);
      case SEXT -> convert("cvt", cast, true);
      case FPTRUNC, UITOFP -> convert("cvt.rn", cast, false);
      case SITOFP -> convert("cvt.rn", cast, true);
      case FPTOUI -> convert("cvt.rzi", cast, false);
      case FPTOSI -> convert("cvt.rzi", cast, true);
      case SPACE_CAST -> spaceCast(cast, source);
      default -> code.moves.copy(code.registers.of(cast), source);
    }
  }

  void pack(int pair) {
    code.op("mov").mod(Suffix.bits(body.type(pair))).reg(pair).open('{');
    code.reg(body.operand(pair, 0)).reg(body.operand(pair, 1)).close('}').end();
  }

  /**
   * Takes one half of a register, and the other too if the next instruction wants it. Before PTX
   * 7.1 an unwanted half needs somewhere to go.
   */
  void unpack(int half, boolean upper) {
    if (half == unpackedEarly) {
      return;
    }
    int whole = body.operand(half, 0);
    int wanted = code.registers.of(half);
    int next = body.next(half);
    boolean both =
        body.is(next, Op.EXTRACT)
            && body.operand(next, 0) == whole
            && body.immediate(next) != body.immediate(half);
    unpackedEarly = both ? next : Body.NONE;
    int other =
        both ? code.registers.of(next) : code.registers.temporary(Registers.classOf(wanted));
    code.op("mov").mod(Suffix.bits(body.type(whole))).open('{');
    code.register(upper ? other : wanted).register(upper ? wanted : other).close('}');
    code.reg(whole).end();
  }

  /** Flushing matters only where a subnormal float can meet a double: it truncates to 0 anyway. */
  private void convert(String name, int cast, boolean signed) {
    int source = body.operand(cast, 0);
    Type from = body.type(source);
    Type to = body.type(cast);
    code.op(name);
    if (body.is(cast, Op.FPEXT)
        ? to == Type.DOUBLE
        : body.is(cast, Op.FPTRUNC) && from == Type.DOUBLE) {
      code.mod(Suffix.flush(body, cast, to == Type.DOUBLE ? from : to));
    }
    code.mod(Suffix.number(to, signed)).mod(Suffix.number(from, signed));
    code.reg(cast).reg(source).end();
  }

  /** Goes through a generic address, which always has 64 bits. */
  private void spaceCast(int cast, int source) {
    AddressSpace from = body.type(source).space();
    AddressSpace to = body.type(cast).space();
    int result = code.registers.of(cast);
    int address = code.registers.of(source);
    if (from != to) {
      if (Registers.classOf(address) != RegisterClass.B64) {
        int widened = code.registers.temporary(RegisterClass.B64);
        code.moves.move(widened, address);
        address = widened;
      }
      // A space that NVPTX lacks holds the generic address.
      to = to == AddressSpace.FOREIGN ? AddressSpace.GENERIC : to;
      address = step("cvta", from, address, to == AddressSpace.GENERIC, result);
      address =
          step("cvta.to", to, address, Registers.classOf(result) == RegisterClass.B64, result);
    }
    code.moves.move(result, address);
  }

  private int step(String name, AddressSpace space, int address, boolean last, int result) {
    if (space == AddressSpace.GENERIC) {
      return address;
    }
    int converted = last ? result : code.registers.temporary(RegisterClass.B64);
    code.cvta(name, space).register(converted).register(address).end();
    return converted;
  }
}
