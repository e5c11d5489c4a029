package dev.heddle.builder;

import dev.heddle.diag.CompileError;
import dev.heddle.frontend.ValueBuilder;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;

/** Chooses the casts that take a value from one type to another. */
final class Casts {
  private Casts() {}

  static int build(ValueBuilder ir, int value, Type to, boolean signed) {
    Type from = ir.body().type(value);
    if (from.matches(to)) {
      return value;
    }
    Type source = from.lane();
    Type target = to.lane();
    if (!convertible(source, target) || from.withLane(target) != to) {
      throw new CompileError("cannot convert " + from + " to " + to);
    }
    if (source.isFloat() && target.isFloat() && source.bits() == target.bits()) {
      return ir.cast(Op.FPTRUNC, ir.cast(Op.FPEXT, value, to.withLane(Type.FLOAT)), to);
    }
    return ir.convert(cast(source, target, signed && source != Type.I1), value, to, 0);
  }

  private static boolean convertible(Type from, Type to) {
    if (from.isPointer() && to.isPointer()) {
      return from.space().overlaps(to.space());
    }
    boolean numbers = !from.isPointer() && !to.isPointer();
    return from.isScalar() && to.isScalar() && (numbers || from.isInteger() || to.isInteger());
  }

  private static Op cast(Type from, Type to, boolean signed) {
    boolean narrows = from.bits() > to.bits();
    if (from.isPointer()) {
      return to.isPointer() ? Op.SPACE_CAST : Op.PTRTOINT;
    }
    if (to.isPointer()) {
      return Op.INTTOPTR;
    }
    if (from.isFloat() && to.isFloat()) {
      return narrows ? Op.FPTRUNC : Op.FPEXT;
    }
    if (from.isFloat()) {
      return signed ? Op.FPTOSI : Op.FPTOUI;
    }
    if (to.isFloat()) {
      return signed ? Op.SITOFP : Op.UITOFP;
    }
    return narrows ? Op.TRUNC : signed ? Op.SEXT : Op.ZEXT;
  }
}
