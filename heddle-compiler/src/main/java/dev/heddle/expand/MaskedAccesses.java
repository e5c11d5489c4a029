package dev.heddle.expand;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.diag.CompileError;
import dev.heddle.ir.Access;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.transform.ControlFlow;

/** Vector accesses under a mask, as one conditional access for each lane. */
final class MaskedAccesses {
  /** Where the lanes lie. */
  private enum Addressing {
    /** Each at its own place in one vector. */
    CONTIGUOUS,
    /** Each at its own pointer. */
    SCATTERED,
    /** The enabled ones side by side. */
    COMPRESSED
  }

  private final Builtin call;
  private final Builder b;
  private final Body body;
  private final Addressing addressing;

  private MaskedAccesses(Builtin call, Addressing addressing) {
    this.call = call;
    this.addressing = addressing;
    b = call.b;
    body = b.body();
  }

  static int expand(String name, Builtin call) {
    return switch (name) {
      case "masked.load" -> new MaskedAccesses(call, Addressing.CONTIGUOUS).load();
      case "masked.gather" -> new MaskedAccesses(call, Addressing.SCATTERED).load();
      case "masked.expandload" -> new MaskedAccesses(call, Addressing.COMPRESSED).load();
      case "masked.store" -> new MaskedAccesses(call, Addressing.CONTIGUOUS).store();
      case "masked.scatter" -> new MaskedAccesses(call, Addressing.SCATTERED).store();
      case "masked.compressstore" -> new MaskedAccesses(call, Addressing.COMPRESSED).store();
      default -> Builtin.UNKNOWN;
    };
  }

  private int load() {
    call.expect(addressing == Addressing.SCATTERED ? "VPbV" : "VpbV");
    int pointer = call.argument(0);
    if (isWhole(call.argument(1))) {
      return b.load(call.type, pointer, Access.aligned(call.alignment));
    }
    return b.build(call.type, eachLane(call.argument(2), pointer, call.argument(1), true));
  }

  private int store() {
    call.expect(addressing == Addressing.SCATTERED ? "vVPb" : "vVpb");
    if (isWhole(call.argument(2))) {
      return b.store(call.argument(1), call.argument(0), Access.aligned(call.alignment));
    }
    eachLane(call.argument(0), call.argument(1), call.argument(2), false);
    return NONE;
  }

  private boolean isWhole(int mask) {
    boolean all = addressing != Addressing.SCATTERED && body.is(mask, Op.BUILD);
    for (int i = 0; all && i < body.operandCount(mask); i++) {
      all = body.isConstant(body.operand(mask, i), 1);
    }
    return all;
  }

  /** Stores the enabled lanes of a vector, or returns its lanes with those loaded instead. */
  private int[] eachLane(int vector, int pointer, int mask, boolean loads) {
    Type type = body.type(vector).lane();
    if (type.bits() != type.size() * 8 && addressing != Addressing.SCATTERED) {
      throw new CompileError("@" + call.fullName() + " cannot address single lanes of " + type);
    }
    int rest = ControlFlow.cut(b);
    int[] lanes = new int[body.type(vector).lanes()];
    int cursor = pointer;
    for (int i = 0; i < lanes.length; i++) {
      int enabled = b.extract(mask, i);
      int address = addressing == Addressing.SCATTERED ? b.extract(pointer, i) : cursor;
      long access = Access.aligned(Access.alignmentAt(call.alignment, alignmentLost(type, i)));
      lanes[i] = accessIf(enabled, address, access, b.extract(vector, i), loads);
      if (addressing != Addressing.SCATTERED) {
        Type offset = Builder.offsetType(body.type(pointer));
        int step = b.constant(offset, type.size());
        boolean skips = addressing == Addressing.COMPRESSED;
        cursor = b.pointerAdd(cursor, skips ? b.select(enabled, step, body.zero(offset)) : step, 0);
      }
    }
    b.jump(rest);
    ControlFlow.resume(b, rest);
    return lanes;
  }

  /** An offset with as little alignment as the lane's may have. */
  private long alignmentLost(Type type, int lane) {
    return switch (addressing) {
      case CONTIGUOUS -> lane * type.size();
      case SCATTERED -> 0;
      case COMPRESSED -> type.size();
    };
  }

  private int accessIf(int enabled, int address, long access, int lane, boolean loads) {
    if (body.isConstant(enabled)) {
      return body.isConstant(enabled, 0) ? lane : access(address, access, lane, loads);
    }
    int skipping = b.block();
    int taken = body.newBlock();
    int join = body.newBlock();
    b.branch(enabled, taken, join);
    b.atEnd(taken);
    int result = access(address, access, lane, loads);
    b.jump(join);
    b.atEnd(join);
    if (!loads) {
      return result;
    }
    int phi = b.phiFrom(join, lane, skipping);
    body.addEdge(phi, result, taken);
    return phi;
  }

  private int access(int address, long access, int lane, boolean loads) {
    return loads ? b.load(body.type(lane), address, access) : b.store(address, lane, access);
  }
}
