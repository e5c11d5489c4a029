package dev.heddle.emit.code;

import static dev.heddle.emit.storage.Variables.NO_VARIABLE;
import static dev.heddle.ir.Body.NONE;

import dev.heddle.diag.CompileError;
import dev.heddle.emit.ptx.RegisterClass;
import dev.heddle.emit.select.Selector;
import dev.heddle.emit.storage.Registers;
import dev.heddle.ir.Body;
import dev.heddle.ir.Op;
import dev.heddle.target.AddressSpace;

/** Prints the instructions that put a value, an address or another register into a register. */
final class MovePrinter {
  private final Code code;
  private final Body body;

  MovePrinter(Code code) {
    this.code = code;
    body = code.body;
  }

  /** Gives a register a value, unless it has it already. */
  void copy(int to, int value) {
    RegisterClass kind = Registers.classOf(to);
    if (code.variables.of(value) != NO_VARIABLE || RegisterClass.of(body.type(value)) != kind) {
      move(to, code.registers.of(value));
    } else if (kind == RegisterClass.B128) {
      pack128(to, value);
    } else if (code.isConstant(value)) {
      code.op("mov").mod(kind.bits).register(to).bits(value).end();
    } else {
      takeAddress(to, value);
    }
  }

  /** Copies a register, extending with zeros or truncating if the widths differ. */
  void move(int to, int from) {
    RegisterClass target = Registers.classOf(to);
    RegisterClass source = Registers.classOf(from);
    if (target == source) {
      if (to != from) {
        code.op("mov").mod(target.bits).register(to).register(from).end();
      }
    } else if (target == RegisterClass.B128 || source == RegisterClass.B128) {
      throw new CompileError("the constraint 'q' is for 128-bit values, and the only one for them");
    } else if (source == RegisterClass.PREDICATE) {
      code.op("selp").mod(target.bits).register(to).number(1).number(0).register(from).end();
    } else if (target == RegisterClass.PREDICATE) {
      code.op("setp.ne").mod(source.bits).register(to).register(from).number(0).end();
    } else {
      code.op("cvt").mod(target.unsigned).mod(source.unsigned).register(to).register(from).end();
    }
  }

  private void takeAddress(int to, int pointer) {
    int symbol = code.symbols.of(pointer);
    if (symbol == NONE) {
      throw new IllegalStateException("no register holds " + body.op(pointer));
    }
    AddressSpace home = code.symbols.home(symbol);
    if (home != AddressSpace.GENERIC && body.type(pointer).space() == AddressSpace.GENERIC) {
      code.cvta("cvta", home);
    } else {
      code.op("mov").mod(Registers.classOf(to).unsigned);
    }
    code.register(to).next();
    code.putSymbol(symbol);
    code.end();
  }

  private void pack128(int to, int value) {
    int[] halves = {
      code.registers.temporary(RegisterClass.B64), code.registers.temporary(RegisterClass.B64)
    };
    for (int half = 0; half < 2; half++) {
      int piece = body.is(value, Op.PIECES) ? Selector.pieceAt(body, value, half * 8L) : NONE;
      if (piece != NONE) {
        copy(halves[half], piece);
      } else {
        boolean wide = body.is(value, Op.WIDE_CONST);
        long bits = wide ? body.unsigned(value).shiftRight(half * 64).longValue() : 0;
        code.op("mov.b64").register(halves[half]).number(bits).end();
      }
    }
    code.op("mov.b128")
        .register(to)
        .open('{')
        .register(halves[0])
        .register(halves[1])
        .close('}')
        .end();
  }
}
