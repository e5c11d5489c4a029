package dev.heddle.analysis;

import dev.heddle.ir.Access;
import dev.heddle.ir.Attribute;
import dev.heddle.ir.Body;
import dev.heddle.ir.Effect;
import dev.heddle.ir.Function;
import dev.heddle.ir.InlineAssembly;
import dev.heddle.ir.Intrinsic;
import dev.heddle.ir.Op;
import dev.heddle.target.Ordering;

/** The one place that says what an instruction may read, write or order. */
public final class Effects {
  private static final int KEPT = Effect.WRITES | Effect.ORDERS | Effect.VOLATILE;

  private Effects() {}

  /** The instruction's {@link Effect}s. */
  public static int of(Body body, int instruction) {
    Op op = body.op(instruction);
    int usual = op.effects();
    if (usual == Effect.NONE) {
      return usual;
    }
    if (op.form() == Op.Form.MEMORY) {
      return usual | ofAccess(body.immediate(instruction));
    }
    return switch (op) {
      case UDIV, UREM, SDIV, SREM -> cannotFault(body, instruction) ? Effect.NONE : usual;
      case CALL -> ofCall(callAttributes(body, instruction));
      case INTRINSIC -> body.payload(instruction, Intrinsic.class).effects();
      case ASM -> ofAssembly(body, instruction);
      default -> usual;
    };
  }

  /** Whether the instruction must stay even if nothing uses its result. */
  public static boolean mustStay(Body body, int instruction) {
    return (of(body, instruction) & KEPT) != 0 || body.is(instruction, Op.ASSUME);
  }

  /** Whether it may run on paths where the program did not run it, and in any order. */
  public static boolean isSpeculatable(Body body, int instruction) {
    return of(body, instruction) == Effect.NONE && !body.is(instruction, Op.PHI);
  }

  /** Whether the thread may end here, so that what follows must not be done before it. */
  public static boolean mayStop(Body body, int instruction) {
    boolean opaque = body.is(instruction, Op.CALL) || body.is(instruction, Op.ASM);
    return (of(body, instruction) & (opaque ? Effect.VOLATILE : Effect.NO_RETURN)) != 0;
  }

  public static boolean isConvergent(Body body, int instruction) {
    return (of(body, instruction) & Effect.CONVERGENT) != 0;
  }

  /** The {@link Attribute}s of a call together with those of its callee. */
  public static int callAttributes(Body body, int call) {
    Function callee = body.callee(call);
    return (int) body.immediate(call) | (callee == null ? 0 : callee.attributes());
  }

  /** Acquires and releases both count as full barriers, at every scope. */
  private static int ofAccess(long access) {
    if (Access.isPlain(access)) {
      return Effect.NONE;
    }
    Ordering ordering = Access.ordering(access);
    boolean orders =
        ordering.acquires() || ordering.releases() || Access.failureOrdering(access).acquires();
    return orders ? Effect.VOLATILE | Effect.ORDERS : Effect.VOLATILE;
  }

  private static boolean cannotFault(Body body, int division) {
    int divisor = body.operand(division, 1);
    return body.isConstant(divisor)
        && !body.isConstant(divisor, 0)
        && !body.isConstant(divisor, -1);
  }

  /** What may write may also hold a barrier or a shuffle, which few front ends say. */
  private static int ofCall(int attributes) {
    int effects = Effect.GUARDED;
    effects |= (attributes & Attribute.NO_READ) != 0 ? 0 : Effect.READS;
    effects |= (attributes & Attribute.NO_WRITE) != 0 ? 0 : Effect.WRITES | Effect.SYNCHRONISES;
    effects |= (attributes & Attribute.ARGUMENT_MEMORY) != 0 ? Effect.OPERAND_MEMORY : 0;
    effects |= (attributes & Attribute.CONVERGENT) != 0 ? Effect.CONVERGENT : 0;
    effects |= (attributes & Attribute.NO_RETURN) != 0 ? Effect.NO_RETURN : 0;
    int harmless = Attribute.WILL_RETURN | Attribute.NO_WRITE;
    return (attributes & harmless) == harmless ? effects : effects | Effect.VOLATILE;
  }

  /**
   * As in LLVM, assembly may touch any memory unless the call's attributes say that it does not.
   */
  private static int ofAssembly(Body body, int instruction) {
    InlineAssembly assembly = body.payload(instruction, InlineAssembly.class);
    int attributes = (int) body.immediate(instruction);
    int effects = ofCall(attributes | Attribute.WILL_RETURN) & ~Effect.OPERAND_MEMORY;
    effects |= assembly.hasSideEffects() ? Effect.VOLATILE | Effect.CONVERGENT : 0;
    return assembly.clobbersMemory() ? effects | Effect.UNKNOWN : effects;
  }
}
