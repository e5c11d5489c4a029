package dev.heddle.opt.space;

import static dev.heddle.ir.Body.ENTRY;
import static dev.heddle.ir.Body.NONE;
import static dev.heddle.ir.Body.NO_BLOCK;

import dev.heddle.analysis.Cfg;
import dev.heddle.analysis.PointerSpaces;
import dev.heddle.analysis.PointerUse;
import dev.heddle.analysis.Rounding;
import dev.heddle.ir.Access;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Intrinsic;
import dev.heddle.ir.Markers;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.target.AddressSpace;
import dev.heddle.util.IntList;
import dev.heddle.util.IntTable;

/**
 * Address space inference: makes accesses through generic pointers name their address space. The
 * arithmetic on such a pointer moves into its space, and is cast back wherever the generic address
 * is still needed. One that {@link PointerSpaces#mayStray may stray} keeps its generic arithmetic
 * for such uses.
 *
 * <pre>
 *   g = addrspacecast shared p   =>   x = load shared p + 4
 *   x = load g + 4
 * </pre>
 */
public final class InferSpaces {

  private final Body body;
  private final Cfg cfg;
  private final ParameterSpaces parameters;
  private final PointerSpaces spaces;
  private final Builder builder;

  /** By generic pointer: the same address in its own space. */
  private final IntTable specific;

  private final IntList moved = new IntList();
  private boolean changed;

  private InferSpaces(Body body, ParameterSpaces parameters) {
    this.body = body;
    this.parameters = parameters;
    cfg = Cfg.of(body);
    spaces = parameters.in(body);
    builder = new Builder(body);
    specific = new IntTable(body.valueCount());
  }

  /** All blocks must be reachable. It leaves dead code behind. */
  public static boolean run(Body body, ParameterSpaces parameters) {
    return new InferSpaces(body, parameters).rewrite();
  }

  private boolean rewrite() {
    int oldValues = body.valueCount();
    for (int rank = 0; rank < cfg.size(); rank++) {
      for (int value = body.first(cfg.block(rank)); value != NONE; value = body.next(value)) {
        if (value < oldValues) {
          visit(value);
        }
      }
    }
    for (int i = 0; i < moved.size(); i++) {
      if (body.is(moved.get(i), Op.PHI)) {
        fillPhi(moved.get(i));
      }
    }
    for (int i = 0; i < moved.size(); i++) {
      if (!spaces.mayStray(moved.get(i))) {
        castBack(moved.get(i));
      }
    }
    if (body.mayContain(Op.DEBUG_VALUE)) {
      Markers.redirect(body, this::globalSource);
    }
    return changed || !moved.isEmpty();
  }

  /** The cast back may well be dead, and a global address is its own generic one. */
  private int globalSource(int value) {
    int source = body.is(value, Op.SPACE_CAST) ? body.operand(value, 0) : NONE;
    return source != NONE && body.type(source).space() == AddressSpace.GLOBAL ? source : value;
  }

  private void visit(int value) {
    Op op = body.op(value);
    if (op.form() == Op.Form.MEMORY) {
      useInAccess(value, 0);
      if (op == Op.MEMCPY || op == Op.MEMMOVE) {
        useInAccess(value, 1);
      }
    } else if (op == Op.ICMP) {
      compareInSpace(value);
    } else if (op == Op.INTRINSIC) {
      useInIntrinsic(value);
      foldSpaceTest(value);
    } else if (op == Op.SPACE_CAST) {
      foldCast(value);
    } else if (isKnown(value) && isDerived(value)) {
      builder.before(value);
      specific.set(value, copyInSpace(value));
      moved.add(value);
    }
  }

  private boolean isKnown(int value) {
    return body.type(value) == Type.PTR && spaces.of(value) != AddressSpace.GENERIC;
  }

  private boolean isDerived(int pointer) {
    return PointerUse.isStep(body, pointer)
        || PointerUse.isMerge(body, pointer)
        || (body.is(pointer, Op.INTTOPTR) && Rounding.origin(body, pointer) != NONE);
  }

  private int copyInSpace(int pointer) {
    Type type = parameters.pointer(spaces.of(pointer));
    return switch (body.op(pointer)) {
      case PHI -> builder.phi(body.block(pointer), type, body.operandCount(pointer));
      case SELECT ->
          builder.select(
              body.operand(pointer, 0),
              inSpace(body.operand(pointer, 1), type),
              inSpace(body.operand(pointer, 2), type));
      case FREEZE -> builder.unary(Op.FREEZE, inSpace(body.operand(pointer, 0), type));
      case INTTOPTR -> {
        int origin = inSpace(Rounding.origin(body, pointer), type);
        int address = builder.cast(Op.PTRTOINT, origin, Builder.offsetType(type));
        yield builder.cast(Op.INTTOPTR, repeatRounding(body.operand(pointer, 0), address), type);
      }
      default ->
          builder.pointerAdd(
              inSpace(body.operand(pointer, 0), type),
              narrow(body.operand(pointer, 1), Builder.offsetType(type)),
              body.flags(pointer));
    };
  }

  /** Does the steps of a {@link Rounding} again, from an address in its own space. */
  private int repeatRounding(int value, int address) {
    if (body.is(value, Op.PTRTOINT)) {
      return address;
    }
    int side = Rounding.addressSide(body, value);
    int before = repeatRounding(body.operand(value, side), address);
    int step = builder.resize(body.operand(value, 1 - side), body.type(address), true);
    return builder.binary(body.op(value), before, step);
  }

  private int narrow(int offset, Type type) {
    return body.isConstant(offset)
        ? body.constant(type, body.immediate(offset))
        : builder.resize(offset, type, true);
  }

  private void fillPhi(int phi) {
    int copy = specific.get(phi);
    for (int i = 0; i < body.operandCount(phi); i++) {
      int incoming = inSpace(body.operand(phi, i), body.type(copy));
      body.addEdge(copy, incoming, body.incomingBlock(phi, i));
    }
  }

  private void castBack(int pointer) {
    builder.after(pointer);
    body.replace(pointer, builder.cast(Op.SPACE_CAST, specific.get(pointer), Type.PTR));
  }

  /** A pointer that is known to be in a space, as a value of that space's type. */
  private int inSpace(int pointer, Type type) {
    if (specific.get(pointer) != NONE) {
      return specific.get(pointer);
    }
    if (body.is(pointer, Op.SPACE_CAST)) {
      return body.operand(pointer, 0);
    }
    if (body.is(pointer, Op.UNDEF) || body.isConstant(pointer)) {
      return body.isConstant(pointer) ? body.zero(type) : body.undef(type);
    }
    Builder atRoot = new Builder(body);
    if (body.block(pointer) == NO_BLOCK) {
      atRoot.moveTo(ENTRY, body.first(ENTRY));
    } else {
      atRoot.after(pointer);
    }
    int cast = atRoot.cast(Op.SPACE_CAST, pointer, type);
    if (isKnown(pointer)) {
      specific.set(pointer, cast);
    }
    return cast;
  }

  private int inOwnSpace(int pointer) {
    return inSpace(pointer, parameters.pointer(spaces.of(pointer)));
  }

  private void useInAccess(int access, int index) {
    int pointer = body.operand(access, index);
    if (isKnown(pointer) && allows(spaces.of(pointer), access, index)) {
      body.setOperand(access, index, inOwnSpace(pointer));
      changed = true;
    }
  }

  /** ptxas makes one instruction of a matrix load from shared memory, and four of a generic one. */
  private void useInIntrinsic(int call) {
    int pointer = body.operandCount(call) > 0 ? body.operand(call, 0) : NONE;
    Intrinsic inSpace =
        isKnown(pointer) ? body.payload(call, Intrinsic.class).inSpace(spaces.of(pointer)) : null;
    if (inSpace != null) {
      body.setPayload(call, inSpace);
      body.setOperand(call, 0, inOwnSpace(pointer));
      changed = true;
    }
  }

  private boolean allows(AddressSpace space, int access, int index) {
    boolean onlyReads = body.is(access, Op.LOAD) || index == 1;
    return switch (space) {
      case CONSTANT, PARAM -> onlyReads && Access.isPlain(body.immediate(access));
      case TENSOR -> false;
      default -> true;
    };
  }

  private void compareInSpace(int comparison) {
    int a = body.operand(comparison, 0);
    int b = body.operand(comparison, 1);
    if (isKnown(a) && spaces.of(a) == spaces.of(b) && comparesAlike(comparison, a, b)) {
      // A pointer just before an array at address 0 of a small space must still be the lower one.
      if (spaces.of(a) != AddressSpace.GLOBAL) {
        body.setImmediate(comparison, body.condition(comparison).withSign(true).code());
      }
      body.setOperand(comparison, 0, inOwnSpace(a));
      body.setOperand(comparison, 1, inOwnSpace(b));
      changed = true;
    }
  }

  /** In 64 bits, pointers that stray are still equal if and only if their generic addresses are. */
  private boolean comparesAlike(int comparison, int a, int b) {
    return !(spaces.mayStray(a) || spaces.mayStray(b))
        || (body.condition(comparison).isEquality()
            && parameters.pointer(spaces.of(a)).bits() == Type.PTR.bits());
  }

  private void foldCast(int cast) {
    int pointer = body.operand(cast, 0);
    if (isKnown(pointer) && parameters.pointer(spaces.of(pointer)) == body.type(cast)) {
      body.replace(cast, inOwnSpace(pointer));
      changed = true;
    }
  }

  /**
   * As in LLVM, the answer is the space of the pointer's object, which any access must use. An
   * address in a cluster may be in any of its blocks, and a parameter in global memory.
   */
  private void foldSpaceTest(int test) {
    AddressSpace asked = body.payload(test, Intrinsic.class).testedSpace();
    if (asked == null || !isKnown(body.operand(test, 0))) {
      return;
    }
    AddressSpace space = spaces.of(body.operand(test, 0));
    boolean within = asked == space || (space == AddressSpace.SHARED && asked.isShared());
    boolean unsure =
        space == AddressSpace.PARAM
            || (space == AddressSpace.SHARED_CLUSTER && asked == AddressSpace.SHARED);
    if (!unsure) {
      body.replace(test, body.bool(within));
      changed = true;
    }
  }
}
