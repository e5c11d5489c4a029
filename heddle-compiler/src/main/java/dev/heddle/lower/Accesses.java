package dev.heddle.lower;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Addresses;
import dev.heddle.ir.Access;
import dev.heddle.ir.Body;
import dev.heddle.ir.Op;
import dev.heddle.target.AddressSpace;
import dev.heddle.target.Target;

/** Splits each load and store that is too wide, misaligned or of a type that PTX cannot move. */
final class Accesses extends Rewriter {
  private final Transfers transfers;

  Accesses(Body body, Target target) {
    super(body);
    transfers = new Transfers(b, target);
  }

  void run() {
    if (body.mayContain(Op.LOAD) || body.mayContain(Op.STORE)) {
      rewriteEachOnce();
    }
  }

  /** The space that operand 0 points into. */
  static AddressSpace space(Body body, int access) {
    return body.type(body.operand(access, 0)).space();
  }

  /** How a part of an access is made, at an offset from its start. */
  static long at(long access, long offset) {
    return Access.withAlignment(access, Access.alignmentAt(Access.alignment(access), offset));
  }

  @Override
  boolean applies(int instruction) {
    return (body.is(instruction, Op.LOAD) || body.is(instruction, Op.STORE))
        && !transfers.isOneAccess(Addresses.accessedType(body, instruction), widest(instruction))
        && !Access.ordering(body.immediate(instruction)).isAtomic();
  }

  @Override
  int rewrite(int instruction) {
    int pointer = body.operand(instruction, 0);
    long access = body.immediate(instruction);
    int flags = body.flags(instruction);
    if (body.is(instruction, Op.LOAD)) {
      return transfers.read(
          body.type(instruction),
          widest(instruction),
          (offset, type) -> b.load(type, b.pointerAt(pointer, offset), at(access, offset), flags));
    }
    transfers.write(
        body.operand(instruction, 1),
        widest(instruction),
        (offset, value) -> {
          if (!body.is(value, Op.UNDEF) || Access.isVolatile(access)) {
            b.store(b.pointerAt(pointer, offset), value, at(access, offset));
          }
        });
    return NONE;
  }

  private int widest(int access) {
    return transfers.widest(body.alignment(access), space(body, access));
  }
}
