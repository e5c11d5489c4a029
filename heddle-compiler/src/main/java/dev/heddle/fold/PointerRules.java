package dev.heddle.fold;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Addresses;
import dev.heddle.ir.Access;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Initializer;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.ir.Variable;
import java.util.List;

/** Rules for pointer arithmetic, and for loads of constants. */
final class PointerRules extends Rules {
  PointerRules(Builder out) {
    super(out);
  }

  int add(int value) {
    int base = left(value);
    int offset = right(value);
    if (!body.isConstant(offset)) {
      return body.isLowered() ? masked(value, base, negated(offset)) : NONE;
    }
    if (body.isConstant(offset, 0)) {
      return base;
    }
    if (body.isConstant(base)) {
      return constantLike(value, body.immediate(base) + body.immediate(offset));
    }
    if (isWithConstant(base, Op.PTR_ADD)) {
      int total = constantLike(offset, constantOf(base) + body.immediate(offset));
      return out.pointerAdd(
          left(base), total, body.flags(value) & body.flags(base) & Flag.INBOUNDS);
    }
    return NONE;
  }

  /** Rounding down stays pointer arithmetic until its address space is known; a mask is cheaper. */
  private int masked(int value, int base, int excess) {
    if (!isWithConstant(excess, Op.AND)
        || !body.is(left(excess), Op.PTRTOINT)
        || left(left(excess)) != base) {
      return NONE;
    }
    int rounded = out.binaryWith(Op.AND, left(excess), ~constantOf(excess));
    return out.cast(Op.INTTOPTR, rounded, body.type(value));
  }

  int load(int value) {
    int base = Addresses.base(body, left(value));
    if (!(body.payload(base) instanceof Variable variable) || !isFixed(variable)) {
      return NONE;
    }
    Type type = body.type(value);
    long offset = Addresses.offset(body, left(value));
    boolean inside = Addresses.isInside(body, left(value), type.storeSize());
    boolean simple =
        type.isScalar() && type.bits() <= 64 && !Access.isVolatile(body.immediate(value));
    Initializer contents = variable.initializer();
    return inside && simple && contents != null ? read(contents, offset, type) : NONE;
  }

  private static boolean isFixed(Variable variable) {
    return variable.isConstant()
        && !variable.isExternallyInitialized()
        && !variable.linkage().isInterposable()
        && !variable.space().isShared()
        && variable.role() == Variable.Role.DATA;
  }

  private int read(Initializer contents, long offset, Type type) {
    List<Initializer.Address> addresses = contents.addresses();
    int index = firstEndingAfter(addresses, offset);
    if (index == addresses.size() || addresses.get(index).offset() >= offset + type.storeSize()) {
      return body.constant(type, contents.read(offset, (int) type.storeSize()));
    }
    Initializer.Address address = addresses.get(index);
    Type stored = address.generic() ? Type.PTR : address.target().addressType();
    if (address.offset() != offset || address.size() != type.storeSize() || type != stored) {
      return NONE;
    }
    int target = out.pointerAt(body.address(address.target()), address.addend());
    return out.cast(Op.SPACE_CAST, target, type);
  }

  private static int firstEndingAfter(List<Initializer.Address> addresses, long offset) {
    int low = 0;
    int high = addresses.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (addresses.get(middle).offset() + addresses.get(middle).size() > offset) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
