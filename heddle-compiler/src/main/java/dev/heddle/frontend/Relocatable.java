package dev.heddle.frontend;

import static java.util.Objects.requireNonNull;

import dev.heddle.diag.CompileError;
import dev.heddle.ir.Function;
import dev.heddle.ir.Global;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.target.AddressSpace;
import org.jspecify.annotations.Nullable;

/**
 * A scalar that is known when the module is loaded: a number, or an address plus a number.
 *
 * @param generic whether the address is the generic one, or the one in the symbol's own space
 */
record Relocatable(@Nullable Global symbol, long number, boolean generic) {
  /** Evaluates a scalar constant. */
  static Relocatable of(Constant constant) {
    return switch (constant.kind) {
      case SCALAR -> number(constant.bits);
      case UNDEF -> number(0);
      case SYMBOL -> address(requireNonNull(constant.symbol()), 0, constant.type);
      case ELEMENT_ADDRESS -> of(constant.operands[0]).plus(offset(constant));
      case EXPRESSION -> constant.op().isCast() ? cast(constant) : arithmetic(constant);
      default -> throw unsupported("vector expression");
    };
  }

  private static Relocatable number(long number) {
    return new Relocatable(null, number, false);
  }

  private static Relocatable address(Global symbol, long addend, Type pointer) {
    boolean generic = pointer.space() == AddressSpace.GENERIC && !(symbol instanceof Function);
    return new Relocatable(symbol, addend, generic);
  }

  private Relocatable plus(long addend) {
    return new Relocatable(symbol, number + addend, generic);
  }

  private static long offset(Constant address) {
    long offset = 0;
    Type type = address.source();
    for (int i = 1; i < address.operands.length; i++) {
      long index = signed(address.operands[i]);
      if (i == 1) {
        offset = index * type.size();
      } else {
        Type element = ValueBuilder.elementOf(type, index);
        offset += type.offset(index);
        type = element;
      }
    }
    return offset;
  }

  private static Relocatable cast(Constant cast) {
    Constant operand = cast.operands[0];
    Op op = cast.op();
    if (op == Op.SEXT) {
      return number(signed(operand));
    }
    Relocatable value = of(operand);
    return switch (op) {
      case SPACE_CAST ->
          value.symbol == null ? value : address(value.symbol, value.number, cast.type);
      case BITCAST, PTRTOINT, INTTOPTR, TRUNC, ZEXT ->
          value.symbol == null ? number(value.number & operand.type.mask()) : value;
      default -> throw unsupported(op.spelling());
    };
  }

  @SuppressWarnings("ReferenceEquality") // Symbols are compared by identity.
  private static Relocatable arithmetic(Constant expression) {
    Op op = expression.op();
    if (op.arity() != 2) {
      throw unsupported(op.spelling());
    }
    Relocatable a = of(expression.operands[0]);
    Relocatable b = of(expression.operands[1]);
    if (op == Op.ADD && (a.symbol == null || b.symbol == null)) {
      return a.symbol == null ? b.plus(a.number) : a.plus(b.number);
    }
    if (op == Op.SUB && b.symbol == null) {
      return a.plus(-b.number);
    }
    if (op == Op.SUB && a.symbol == b.symbol && a.generic == b.generic) {
      return number(a.number - b.number);
    }
    if (a.symbol != null || b.symbol != null) {
      throw unsupported(op.spelling());
    }
    return switch (op) {
      case MUL -> number(a.number * b.number);
      case SHL -> number(a.number << b.number);
      case AND -> number(a.number & b.number);
      case OR -> number(a.number | b.number);
      case XOR -> number(a.number ^ b.number);
      default -> throw unsupported(op.spelling());
    };
  }

  private static long signed(Constant constant) {
    Relocatable value = of(constant);
    if (value.symbol != null) {
      throw unsupported("index");
    }
    return Constant.scalar(constant.type, value.number).signed();
  }

  private static CompileError unsupported(String operation) {
    return new CompileError(
        "a PTX initialiser holds only numbers and addresses plus offsets, so this "
            + operation
            + " must be computed at run time");
  }
}
