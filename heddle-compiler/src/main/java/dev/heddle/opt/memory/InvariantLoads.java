package dev.heddle.opt.memory;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Origins;
import dev.heddle.ir.Access;
import dev.heddle.ir.Body;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Op;
import dev.heddle.ir.Parameter;
import dev.heddle.target.AddressSpace;

/**
 * Marks the loads of global memory that no thread of the launch writes, which become {@code
 * ld.global.nc}. Only a kernel's {@code noalias} holds for the whole launch.
 *
 * <pre>
 *   kernel k(noalias readonly p)   =>   x = load invariant p
 *     x = load p
 * </pre>
 */
public final class InvariantLoads {
  private InvariantLoads() {}

  public static boolean run(Body body) {
    if (!body.mayContain(Op.LOAD)) {
      return false;
    }
    Origins origins = new Origins(body);
    boolean changed = false;
    for (int block = 0; block < body.blockCount(); block++) {
      for (int value = body.first(block); value != NONE; value = body.next(value)) {
        if (isCandidate(body, value)
            && isNeverWritten(body, origins, origins.of(body.operand(value, 0)))) {
          body.setFlags(value, body.flags(value) | Flag.INVARIANT);
          changed = true;
        }
      }
    }
    return changed;
  }

  /** Lowering has made loads of the copies. */
  public static boolean runAfterCopies(Body body) {
    return (body.mayContain(Op.MEMCPY) || body.mayContain(Op.MEMMOVE)) && run(body);
  }

  private static boolean isCandidate(Body body, int value) {
    return body.is(value, Op.LOAD)
        && Access.isPlain(body.immediate(value))
        && body.type(body.operand(value, 0)).space() == AddressSpace.GLOBAL;
  }

  private static boolean isNeverWritten(Body body, Origins origins, int origin) {
    boolean restricted =
        body.function().isKernel()
            && body.is(origin, Op.PARAM)
            && body.declaration(origin).hasAny(Parameter.NO_ALIAS);
    return (restricted || body.is(origin, Op.GLOBAL)) && origins.isUnwritten(origin);
  }
}
