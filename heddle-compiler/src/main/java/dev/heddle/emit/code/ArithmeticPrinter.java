package dev.heddle.emit.code;

import dev.heddle.emit.ptx.RegisterClass;
import dev.heddle.emit.ptx.Suffix;
import dev.heddle.emit.select.FloatSelection;
import dev.heddle.ir.Body;
import dev.heddle.ir.Condition;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.target.Feature;
import java.util.EnumMap;
import java.util.Map;

/** Prints arithmetic, comparisons and selections. */
final class ArithmeticPrinter {
  /** Which modifiers follow an instruction's name. */
  private enum Typing {
    SIGNED,
    UNSIGNED,
    BITS,
    FLOAT,
    /** A float operation that ptxas would fuse with another if it had no {@code .rn}. */
    FUSABLE,
    /** A conversion of a float to its own type. */
    ROUNDING
  }

  private record Row(String name, Typing typing) {}

  private static final Map<Op, Row> ROWS = new EnumMap<>(Op.class);

  static {
    row(Op.ADD, "add", Typing.SIGNED);
    row(Op.PTR_ADD, "add", Typing.SIGNED);
    row(Op.SUB, "sub", Typing.SIGNED);
    row(Op.MUL, "mul.lo", Typing.SIGNED);
    row(Op.SMULHI, "mul.hi", Typing.SIGNED);
    row(Op.UMULHI, "mul.hi", Typing.UNSIGNED);
    row(Op.SDIV, "div", Typing.SIGNED);
    row(Op.UDIV, "div", Typing.UNSIGNED);
    row(Op.SREM, "rem", Typing.SIGNED);
    row(Op.UREM, "rem", Typing.UNSIGNED);
    row(Op.SMIN, "min", Typing.SIGNED);
    row(Op.UMIN, "min", Typing.UNSIGNED);
    row(Op.SMAX, "max", Typing.SIGNED);
    row(Op.UMAX, "max", Typing.UNSIGNED);
    row(Op.ABS, "abs", Typing.SIGNED);
    row(Op.SHL, "shl", Typing.BITS);
    row(Op.ASHR, "shr", Typing.SIGNED);
    row(Op.LSHR, "shr", Typing.UNSIGNED);
    row(Op.AND, "and", Typing.BITS);
    row(Op.OR, "or", Typing.BITS);
    row(Op.XOR, "xor", Typing.BITS);
    row(Op.CTLZ, "clz", Typing.BITS);
    row(Op.CTPOP, "popc", Typing.BITS);
    row(Op.BITREVERSE, "brev", Typing.BITS);
    row(Op.FADD, "add", Typing.FUSABLE);
    row(Op.FSUB, "sub", Typing.FUSABLE);
    row(Op.FMUL, "mul", Typing.FUSABLE);
    row(Op.FMA, "fma.rn", Typing.FLOAT);
    row(Op.FNEG, "neg", Typing.FLOAT);
    row(Op.FABS, "abs", Typing.FLOAT);
    row(Op.MINNUM, "min", Typing.FLOAT);
    row(Op.MAXNUM, "max", Typing.FLOAT);
    row(Op.MINIMUM, "min.NaN", Typing.FLOAT);
    row(Op.MAXIMUM, "max.NaN", Typing.FLOAT);
    row(Op.FLOOR, "cvt.rmi", Typing.ROUNDING);
    row(Op.CEIL, "cvt.rpi", Typing.ROUNDING);
    row(Op.FTRUNC, "cvt.rzi", Typing.ROUNDING);
    row(Op.ROUND_EVEN, "cvt.rni", Typing.ROUNDING);
  }

  // By the outcomes for which a condition holds: equal is 1, greater 2, less 4 and unordered 8.
  private static final String[] RELATIONS = {
    "", ".eq", ".gt", ".ge", ".lt", ".le", ".ne", ".num",
    ".nan", ".equ", ".gtu", ".geu", ".ltu", ".leu", ".neu", ""
  };

  private final Body body;
  private final Code code;

  ArithmeticPrinter(Code code) {
    this.body = code.body;
    this.code = code;
  }

  private static void row(Op op, String name, Typing typing) {
    ROWS.put(op, new Row(name, typing));
  }

  void operation(int value) {
    Row row = ROWS.get(body.op(value));
    if (row == null) {
      throw new IllegalStateException("lowering left " + body.op(value));
    }
    Type type = body.type(value);
    code.op(row.name());
    switch (row.typing()) {
      case SIGNED -> code.mod(Suffix.number(type, true));
      case UNSIGNED -> code.mod(Suffix.number(type, false));
      case BITS -> code.mod(RegisterClass.of(type).bits);
      case FLOAT -> floatType(value);
      case FUSABLE -> {
        code.mod(FloatSelection.mayContract(body, value, code.module.settings()) ? "" : ".rn");
        floatType(value);
      }
      case ROUNDING -> floatType(value).mod(Suffix.floating(type));
    }
    operands(value);
  }

  void machine(int value) {
    code.op(body.payload(value, String.class));
    operands(value);
  }

  /** PTX takes the sign first. */
  void copySign(int value) {
    code.op("copysign").mod(Suffix.floating(body.type(value))).reg(value);
    code.use(body.operand(value, 1)).use(body.operand(value, 0)).end();
  }

  void comparison(int value) {
    Condition condition = body.condition(value);
    if (condition == Condition.FFALSE || condition == Condition.FTRUE) {
      code.op("mov.pred").reg(value).number(condition == Condition.FTRUE ? 1 : 0).end();
      return;
    }
    Type type = body.type(body.operand(value, 0));
    code.op("setp").mod(RELATIONS[condition.code() & 15]).mod(Suffix.flush(body, value, type));
    code.mod(Suffix.number(type, condition.isSigned() || condition.isEquality()));
    operands(value);
  }

  void selection(int value) {
    Type type = body.type(value);
    boolean typed = type == Type.FLOAT || type == Type.DOUBLE;
    code.op("selp").mod(typed ? Suffix.floating(type) : RegisterClass.of(type).bits).reg(value);
    code.bits(body.operand(value, 1)).bits(body.operand(value, 2));
    code.reg(body.operand(value, 0)).end();
  }

  /** Adds or subtracts limb by limb, passing the carry in the condition code. */
  void chain(int value) {
    int limbs = body.operandCount(value) / 2;
    Type limb = body.type(body.operand(value, 0));
    if (limb == Type.I64) {
      code.needs.feature(Feature.CARRY_64, "a 64-bit carry");
    }
    for (int i = 0; i < limbs; i++) {
      code.op(body.is(value, Op.ADD_CHAIN) ? "add" : "sub").mod(i > 0 ? "c" : "");
      // ptxas makes shorter code of the signed forms, which mean the same.
      code.mod(i < limbs - 1 ? ".cc" : "").mod(Suffix.number(limb, true));
      code.register(code.registers.field(value, i));
      code.use(body.operand(value, i)).use(body.operand(value, limbs + i)).end();
    }
  }

  private Code floatType(int value) {
    Type type = body.type(value);
    return code.mod(Suffix.flush(body, value, type)).mod(Suffix.floating(type));
  }

  private void operands(int value) {
    if (!body.type(value).isVoid()) {
      code.reg(value);
    }
    for (int i = 0, count = body.operandCount(value); i < count; i++) {
      code.use(body.operand(value, i));
    }
    code.end();
  }
}
