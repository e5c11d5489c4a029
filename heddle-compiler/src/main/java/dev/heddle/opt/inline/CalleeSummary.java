package dev.heddle.opt.inline;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Effects;
import dev.heddle.ir.Attribute;
import dev.heddle.ir.Body;
import dev.heddle.ir.Function;
import dev.heddle.ir.Linkage;
import dev.heddle.ir.Op;
import dev.heddle.ir.Signature;
import dev.heddle.opt.Costs;
import dev.heddle.transform.Region;
import dev.heddle.transform.Sizes;
import org.jspecify.annotations.Nullable;

/**
 * What the inliner knows of a function that has been optimised.
 *
 * @param instructions how many there are to copy, the free ones included
 * @param size its {@link Sizes size}
 * @param depth how many levels of calls were inlined to make it
 * @param onlyCall whether inlining the one call that names it lets it go
 */
record CalleeSummary(Region region, int instructions, int size, int depth, boolean onlyCall) {

  /** Code is copied once for each level, so a limit on levels keeps long call chains linear. */
  private static final int MOST_LEVELS = 96;

  /** So little code may be copied at any depth. */
  private static final int FEW_INSTRUCTIONS = 48;

  /** Null for a function that cannot be inlined anywhere. */
  static @Nullable CalleeSummary of(Function function, int depth, int references) {
    if (function.hasAny(Attribute.KERNEL | Attribute.NO_INLINE | Attribute.OPT_NONE)
        || function.linkage().isInterposable()) {
      return null;
    }
    Body body = function.body();
    Region region = Region.of(body);
    int instructions = 0;
    int size = 0;
    for (int block : region.blocks()) {
      for (int value = body.first(block); value != NONE; value = body.next(value)) {
        if (needsOwnFrame(body, value)) {
          return null;
        }
        instructions += body.is(value, Op.DEBUG_VALUE) ? 0 : 1;
        size += Sizes.of(body, value);
      }
    }
    boolean onlyCall =
        references == 1 && function.linkage() == Linkage.INTERNAL && !function.isRetained();
    return new CalleeSummary(region, instructions, size, depth, onlyCall);
  }

  private static boolean needsOwnFrame(Body body, int instruction) {
    return switch (body.op(instruction)) {
      case DYNAMIC_ALLOCA, VA_START -> true;
      case CALL -> body.function().equals(body.callee(instruction));
      default -> false;
    };
  }

  Function function() {
    return region.body().function();
  }

  /** Whether its code has been copied too often to go through another chain of callers. */
  boolean isDeep() {
    return depth > MOST_LEVELS && instructions > FEW_INSTRUCTIONS;
  }

  /** Whether any caller that may inline it will. */
  boolean isAlwaysWorthIt() {
    return (size <= Costs.INLINE_SIZE_IF_COLD && !isDeep())
        || function().hasAny(Attribute.ALWAYS_INLINE);
  }

  /** Whether a direct call of this function may be inlined. */
  boolean fits(Body caller, int call) {
    return (Effects.callAttributes(caller, call) & Attribute.NO_INLINE) == 0
        && caller.payload(call, Signature.class).matches(function().signature());
  }

  /** Whether a call that fits, and that leaves the choice open, gains by being inlined. */
  boolean pays(Body caller, int call) {
    int attributes = Effects.callAttributes(caller, call);
    int own = caller.function().attributes();
    boolean sameArithmetic =
        ((own ^ function().attributes()) & (Attribute.FLUSH_F32 | Attribute.UNSAFE_FP_MATH)) == 0;
    return sameArithmetic && !isDeep() && size <= sizeLimit(own, attributes) + bonus(caller, call);
  }

  private int sizeLimit(int callerAttributes, int attributes) {
    if ((callerAttributes & Attribute.OPT_SIZE) != 0 || (attributes & Attribute.COLD) != 0) {
      return Costs.INLINE_SIZE_IF_COLD;
    }
    int limit =
        (attributes & Attribute.INLINE_HINT) != 0 ? Costs.INLINE_SIZE_IF_HINTED : Costs.INLINE_SIZE;
    return region.blocks().length == 1 ? limit + limit / 2 : limit;
  }

  private int bonus(Body caller, int call) {
    int bonus = Sizes.of(caller, call) + (onlyCall ? Costs.INLINE_BONUS_FOR_ONLY_CALL : 0);
    for (int i = 1; i < caller.operandCount(call); i++) {
      int argument = caller.operand(call, i);
      if (caller.isConstant(argument) || caller.is(argument, Op.ALLOCA)) {
        bonus += Costs.INLINE_BONUS_FOR_KNOWN_ARGUMENT;
      }
    }
    return bonus;
  }
}
