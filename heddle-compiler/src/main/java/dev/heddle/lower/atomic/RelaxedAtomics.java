package dev.heddle.lower.atomic;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.PointerSpaces;
import dev.heddle.diag.CompileError;
import dev.heddle.ir.Access;
import dev.heddle.ir.Body;
import dev.heddle.ir.Function;
import dev.heddle.ir.IrModule;
import dev.heddle.ir.Op;
import dev.heddle.target.Ordering;
import dev.heddle.target.Scope;
import dev.heddle.target.Settings;
import org.jspecify.annotations.Nullable;

/** Old versions of clang mark CUDA's relaxed atomics as sequentially consistent at system scope. */
public final class RelaxedAtomics {
  private static final String CLANG = "clang version ";
  private static final int LAST_AFFECTED_CLANG = 22;

  private RelaxedAtomics() {}

  /** Whether {@code --relaxed-atomicrmw} changes the instruction. */
  static boolean applies(Body body, int instruction) {
    long access = body.immediate(instruction);
    return body.is(instruction, Op.ATOMIC_RMW)
        && Access.ordering(access) == Ordering.SEQ_CST
        && Access.scope(access) == Scope.SYSTEM;
  }

  /**
   * The warning for the first such atomic of a module that is about to be lowered, or null if none
   * pays for a fence that the option would remove.
   */
  public static @Nullable CompileError warning(IrModule module, Settings settings) {
    if (settings.relaxedAtomicRmw() || !isCudaFromOldClang(module)) {
      return null;
    }
    for (Function function : module.definitions()) {
      Body body = function.body();
      int update = body.mayContain(Op.ATOMIC_RMW) ? firstFenced(body) : NONE;
      if (update != NONE) {
        return body.error(
            update,
            "clang 22 and older mark CUDA's relaxed atomics as seq_cst, so each pays for a system"
                + " fence; pass --relaxed-atomicrmw unless this code needs a seq_cst atomicrmw");
      }
    }
    return null;
  }

  private static int firstFenced(Body body) {
    PointerSpaces spaces = new PointerSpaces(body);
    for (int value = 1; value < body.valueCount(); value++) {
      if (applies(body, value) && !spaces.isUnshared(body.operand(value, 0))) {
        return value;
      }
    }
    return NONE;
  }

  private static boolean isCudaFromOldClang(IrModule module) {
    String producer = module.producer();
    int start = producer.indexOf(CLANG);
    if (start < 0 || !module.triple().endsWith("cuda") || module.flag("openmp") != 0) {
      return false;
    }
    int version = 0;
    for (int i = start + CLANG.length(); i < producer.length(); i++) {
      int digit = Character.digit(producer.charAt(i), 10);
      if (digit < 0 || version > LAST_AFFECTED_CLANG) {
        break;
      }
      version = version * 10 + digit;
    }
    return version <= LAST_AFFECTED_CLANG;
  }
}
