package dev.heddle.intrinsic;

import dev.heddle.diag.CompileError;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Type;
import dev.heddle.target.Target;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Turns a call of an NVPTX intrinsic into IR, and the resulting instruction into PTX. */
public final class Intrinsics {
  private Intrinsics() {}

  /** Whether calls of this name belong to {@link #build}, be it a known intrinsic or not. */
  public static boolean handles(String name) {
    return name.startsWith(Table.PREFIX) || Reflection.isFunction(name);
  }

  /** Whether a call fits no overload yet, but has a variable where one takes an immediate. */
  public static boolean awaitsConstant(Body body, String name, Type result, int[] arguments) {
    boolean awaits = false;
    for (Entry entry : overloads(name)) {
      int misfit = entry.prototype.misfit(body, result, arguments);
      if (misfit == IntrinsicSignature.FITS) {
        return false;
      }
      awaits |=
          misfit >= 0
              && misfit < arguments.length
              && entry.prototype.parameters.get(misfit).immediate
              && !body.isConstant(arguments[misfit]);
    }
    return awaits;
  }

  private static List<Entry> overloads(String name) {
    return Table.overloads(Reflection.isFunction(name) ? Reflection.INTRINSIC : name);
  }

  /** Builds a call that has no fast-math flags. */
  public static int build(Builder builder, String name, Type result, int[] arguments) {
    return build(builder, name, result, arguments, 0);
  }

  /**
   * Builds a call and returns its value. The argument types choose among overloads, so the name's
   * mangling may be that of any LLVM version, or missing.
   *
   * @throws CompileError if the name is unknown, or the call does not fit the intrinsic
   */
  public static int build(Builder builder, String name, Type result, int[] arguments, int flags) {
    List<Entry> overloads = overloads(name);
    try {
      for (Entry entry : overloads) {
        if (entry.prototype.misfit(builder.body(), result, arguments) == IntrinsicSignature.FITS) {
          return entry.build(builder, result, arguments, flags);
        }
      }
      throw new CompileError(
          overloads.isEmpty()
              ? "unknown intrinsic " + name + "; Heddle has those of LLVM 22"
              : explainMisfit(name, overloads, builder.body(), result, arguments));
    } catch (CompileError error) {
      throw error.at(builder.position(), builder.body().function().name());
    }
  }

  /**
   * Writes the PTX of an {@code INTRINSIC} instruction.
   *
   * @throws CompileError if the target lacks the instruction, or an operand is out of its range
   */
  public static void write(Body body, int call, Target target, InstructionWriter out) {
    Entry entry = body.payload(call, Entry.class);
    if (!entry.needs.areMetBy(target)) {
      entry = olderSpelling(entry, target);
    }
    entry.write(body, call, target, out);
  }

  /** The last overload with the same operands is the one that needs least. */
  private static Entry olderSpelling(Entry preferred, Target target) {
    Entry found = preferred;
    for (Entry entry : Table.overloads(preferred.stem)) {
      if (entry.signature.equals(preferred.signature) && !found.needs.areMetBy(target)) {
        found = entry;
      }
    }
    return found;
  }

  /** Reports what the overloads that fit best expect, at the place where they stop fitting. */
  private static String explainMisfit(
      String name, List<Entry> overloads, Body body, Type result, int[] arguments) {
    int best = IntrinsicSignature.WRONG_COUNT;
    Set<String> expected = new LinkedHashSet<>();
    for (Entry entry : overloads) {
      int misfit = entry.prototype.misfit(body, result, arguments);
      if (misfit > best) {
        best = misfit;
        expected.clear();
      }
      if (misfit == best) {
        expected.add(entry.prototype.expectation(misfit));
      }
    }
    String options = String.join(" or ", expected);
    if (best == IntrinsicSignature.WRONG_COUNT) {
      return name + " takes " + options + ", but the call has " + arguments.length;
    }
    if (best == IntrinsicSignature.WRONG_RESULT) {
      return name + " returns " + options + ", but the call has " + result;
    }
    int argument = arguments[best];
    String value = body.isConstant(argument) ? " " + body.signed(argument) : "";
    return "argument "
        + (best + 1)
        + " of "
        + name
        + " must be "
        + options
        + ", but is "
        + (value.isEmpty() ? "a value of type " : "")
        + body.type(argument)
        + value;
  }
}
