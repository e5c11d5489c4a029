package dev.heddle.lower.call;

import dev.heddle.diag.CompileError;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Type;
import dev.heddle.rewrite.RegisterTypes;
import dev.heddle.rewrite.Values;

/** Gives each operand and result of inline assembly a type that one register holds. */
final class AssemblyOperands {
  private final Builder b;
  private final Body body;
  private final RegisterTypes registers;

  AssemblyOperands(Builder b, RegisterTypes registers) {
    this.b = b;
    this.registers = registers;
    body = b.body();
  }

  /** Returns what stands for the statement's result. */
  int rewrite(int statement) {
    for (int i = 0; i < body.operandCount(statement); i++) {
      int operand = body.operand(statement, i);
      // As in llc, an array or struct stands for its first element.
      while (body.type(operand).isAggregate() && body.type(operand).count() > 0) {
        operand = b.extract(operand, 0);
      }
      body.setOperand(statement, i, convert(operand, registerFor(body.type(operand))));
    }
    Type type = body.type(statement);
    if (!type.isAggregate()) {
      Type register = registerFor(type);
      return register == type ? statement : convert(Values.copy(b, statement, register), type);
    }
    Type[] fields = new Type[(int) type.count()];
    boolean fits = true;
    for (int i = 0; i < fields.length; i++) {
      fields[i] = registerFor(type.element(i));
      fits &= fields[i] == type.element(i);
    }
    if (fits) {
      return statement;
    }
    int results = Values.copy(b, statement, Type.struct(fields));
    int[] converted = new int[fields.length];
    for (int i = 0; i < fields.length; i++) {
      converted[i] = convert(b.extract(results, i), type.element(i));
    }
    return b.build(type, converted);
  }

  private Type registerFor(Type type) {
    int bits = type.bits();
    if (type.isAggregate() || bits > 128) {
      throw new CompileError("no register holds " + type + " for inline assembly");
    }
    if (type.isVoid() || registers.isPacked(type)) {
      return type;
    }
    Type scalar = type.lanes() == 1 ? type.lane() : RegisterTypes.bitsOf(type);
    if (bits == 1 || RegisterTypes.isNativeWidth(bits)) {
      return scalar;
    }
    return bits < 16 ? Type.I16 : RegisterTypes.rounded(bits);
  }

  /** A constant may be printed as an immediate, so it keeps its sign. */
  private int convert(int value, Type to) {
    Type from = body.type(value);
    if (from.bits() == to.bits()) {
      return b.reinterpret(value, to);
    }
    int bits = b.reinterpret(value, RegisterTypes.bitsOf(from));
    return b.reinterpret(b.resize(bits, RegisterTypes.bitsOf(to), body.isConstant(value)), to);
  }
}
