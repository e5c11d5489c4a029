package dev.heddle.frontend;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.diag.CompileError;
import dev.heddle.intrinsic.Intrinsics;
import dev.heddle.ir.Access;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Op;
import dev.heddle.ir.Parameter;
import dev.heddle.ir.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A function that LLVM or NVVM defines, and what a call of it becomes. */
public final class IntrinsicName {
  /** What is built for a call. */
  private enum Treatment {
    NVVM,
    /** The {@link Op}, on the same operands. */
    OPERATION,
    /** The {@link Op}, with a {@link Flag} for the argument that makes one result poison. */
    FLAGGED_OPERATION,
    MEMORY,
    LIFETIME,
    FIRST_ARGUMENT,
    NOTHING,
    SCOPE_START,
    DEBUG_VALUE,
    DEBUG_ADDRESS,
    DEBUG_LABEL,
    /** A built-in whose pointer was once followed by its alignment. */
    MASKED,
    BUILTIN
  }

  private record Rule(Treatment treatment, Op op, int flags) {
    Rule(Treatment treatment, Op op) {
      this(treatment, op, 0);
    }
  }

  private static final String PREFIX = "llvm.";
  private static final Rule NVVM = new Rule(Treatment.NVVM, Op.INTRINSIC);
  private static final Rule BUILTIN = new Rule(Treatment.BUILTIN, Op.BUILTIN);

  private final String name;
  private final Rule rule;

  private IntrinsicName(String name, Rule rule) {
    this.name = name;
    this.rule = rule;
  }

  /** The intrinsic of that name, or null if it is the name of an ordinary function. */
  public static @Nullable IntrinsicName of(String name) {
    if (Intrinsics.handles(name)) {
      return new IntrinsicName(name, NVVM);
    }
    if (!name.startsWith(PREFIX)) {
      return null;
    }
    String current =
        name.replace("experimental.vector.reduce.v2.", "vector.reduce.")
            .replace("experimental.vector.reduce.", "vector.reduce.");
    return new IntrinsicName(current, ruleFor(withoutTypes(current)));
  }

  /** Whether it takes a value, a variable and an expression, which the reader must record. */
  public boolean describesVariable() {
    return rule.treatment == Treatment.DEBUG_VALUE || describesAddress();
  }

  public boolean describesAddress() {
    return rule.treatment == Treatment.DEBUG_ADDRESS;
  }

  /** Whether it takes a label of the source, which the reader must record. */
  public boolean describesLabel() {
    return rule.treatment == Treatment.DEBUG_LABEL;
  }

  /** Whether it takes a list of alias scopes, which the reader must record. */
  public boolean startsScopes() {
    return rule.treatment == Treatment.SCOPE_START;
  }

  /** Whether the operand bundles of a call are promises. */
  public boolean assumes() {
    return rule.op == Op.ASSUME;
  }

  public CompileError addressTaken() {
    return new CompileError("@" + name + " is an intrinsic, so it can only be called");
  }

  /** Builds a call, and returns its result. */
  public int build(Builder builder, Call call) {
    Type type = call.result.type();
    int value =
        switch (rule.treatment) {
          case NVVM -> call.ranged(builder, nvvm(builder, call));
          case OPERATION -> operation(builder, call);
          case FLAGGED_OPERATION -> flaggedOperation(builder, call);
          case MEMORY -> memory(builder, call);
          case LIFETIME -> lifetime(builder, call);
          case FIRST_ARGUMENT -> argument(call, 0);
          case NOTHING, SCOPE_START, DEBUG_VALUE, DEBUG_ADDRESS, DEBUG_LABEL ->
              type.isVoid() ? NONE : builder.body().zero(type);

          case MASKED -> masked(builder, call);
          case BUILTIN -> builtin(builder, call, statedAlignment(call), call.arguments.toArray());
        };
    if (!type.isVoid() && !builder.body().type(value).matches(type)) {
      throw Types.mismatch("the result of @" + name, type, builder.body().type(value));
    }
    return value;
  }

  /** An immediate that is not a constant yet may become one, so such a call waits as a built-in. */
  private int nvvm(Builder builder, Call call) {
    int[] arguments = call.arguments.toArray();
    return Intrinsics.awaitsConstant(builder.body(), name, call.result.type(), arguments)
        ? builtin(builder, call, 1, arguments)
        : Intrinsics.build(builder, name, call.result.type(), arguments, call.flags);
  }

  private int operation(Builder builder, Call call) {
    Op op = rule.op;
    expectArguments(
        call, op == Op.VA_START || op == Op.ASSUME || op == Op.STACK_RESTORE ? 1 : op.arity());
    return builder.instruction(
        op, call.result.type(), call.flags | rule.flags, 0, null, call.arguments.toArray());
  }

  private int flaggedOperation(Builder builder, Call call) {
    boolean flagged = call.arguments.size() == 2 && builder.body().isConstant(argument(call, 1), 1);
    int flags = !flagged ? 0 : rule.op == Op.ABS ? Flag.NSW : Flag.NONZERO;
    return builder.unary(rule.op, argument(call, 0), flags);
  }

  private int memory(Builder builder, Call call) {
    Body body = builder.body();
    long destination =
        Math.max(call.parameters.isEmpty() ? 1 : call.parameters.get(0).alignment(), 1);
    long source = Math.max(call.parameters.size() < 2 ? 1 : call.parameters.get(1).alignment(), 1);
    if (call.arguments.size() == 5 && body.isConstant(argument(call, 3))) {
      destination = Attributes.checkedAlignment(Math.max(body.immediate(argument(call, 3)), 1));
      source = destination;
    } else {
      expectArguments(call, 4);
    }
    long access =
        (rule.op == Op.MEMSET ? Access.aligned(destination) : Access.copy(destination, source))
            | (body.isConstant(call.arguments.last(), 0) ? 0 : Access.VOLATILE);
    return builder.instruction(
        rule.op,
        Type.VOID,
        0,
        access,
        null,
        argument(call, 0),
        argument(call, 1),
        argument(call, 2));
  }

  /** Keeps only markers that cover a whole stack slot. Older ones have a size first. */
  private int lifetime(Builder builder, Call call) {
    Body body = builder.body();
    int size = argument(call, 0);
    int slot = call.arguments.last();
    boolean known =
        body.is(slot, Op.ALLOCA)
            && !(body.isConstant(size)
                && Long.compareUnsigned(body.immediate(size), Access.slotSize(body.immediate(slot)))
                    < 0);
    if (known) {
      return builder.instruction(rule.op, Type.VOID, 0, 0, null, slot);
    }
    if (rule.op == Op.LIFETIME_START
        && !body.is(slot, Op.DYNAMIC_ALLOCA)
        && builder instanceof BodyBuilder whole) {
      whole.distrustLifetimes();
    }
    return NONE;
  }

  private int masked(Builder builder, Call call) {
    int[] operands = call.arguments.toArray();
    if (operands.length != 4) {
      return builtin(builder, call, statedAlignment(call), operands);
    }
    int at = call.result.type().isVoid() ? 2 : 1;
    if (!builder.body().isConstant(operands[at])) {
      throw new CompileError("the alignment operand of @" + name + " must be a constant");
    }
    long alignment = builder.body().immediate(operands[at]);
    System.arraycopy(operands, at + 1, operands, at, 3 - at);
    return builtin(
        builder,
        call,
        Attributes.checkedAlignment(Math.max(alignment, 1)),
        Arrays.copyOf(operands, 3));
  }

  private int builtin(Builder builder, Call call, int alignment, int[] operands) {
    return builder.instruction(
        Op.BUILTIN,
        call.result.type(),
        call.flags,
        Access.aligned(alignment),
        name.concat(call.strings),
        operands);
  }

  private static int statedAlignment(Call call) {
    for (Parameter parameter : call.parameters) {
      if (parameter.alignment() != 0) {
        return parameter.alignment();
      }
    }
    return 1;
  }

  private int argument(Call call, int index) {
    if (index >= call.arguments.size()) {
      throw new CompileError("@" + name + " needs more arguments");
    }
    return call.arguments.get(index);
  }

  private void expectArguments(Call call, int count) {
    if (call.arguments.size() != count) {
      throw new CompileError(
          "@" + name + " takes " + count + " arguments, not " + call.arguments.size());
    }
  }

  /** The name between the prefix and the first part that spells a type. */
  private static String withoutTypes(String name) {
    int end = name.indexOf('.', PREFIX.length());
    while (end >= 0 && !startsType(name, end + 1)) {
      end = name.indexOf('.', end + 1);
    }
    return name.substring(PREFIX.length(), end < 0 ? name.length() : end);
  }

  private static boolean startsType(String name, int at) {
    boolean sized =
        at + 1 < name.length()
            && "ifvpa".indexOf(name.charAt(at)) >= 0
            && Character.isDigit(name.charAt(at + 1));
    return sized
        || name.startsWith("bf16", at)
        || name.startsWith("sl_", at)
        || name.startsWith("s_", at);
  }

  private static Rule ruleFor(String base) {
    return switch (base) {
      case "abs" -> new Rule(Treatment.FLAGGED_OPERATION, Op.ABS);
      case "ctlz" -> new Rule(Treatment.FLAGGED_OPERATION, Op.CTLZ);
      case "cttz" -> new Rule(Treatment.FLAGGED_OPERATION, Op.CTTZ);
      case "rint", "nearbyint" -> new Rule(Treatment.OPERATION, Op.ROUND_EVEN);
      case "minimumnum" -> new Rule(Treatment.OPERATION, Op.MINNUM);
      case "maximumnum" -> new Rule(Treatment.OPERATION, Op.MAXNUM);
      case "fmuladd" -> new Rule(Treatment.OPERATION, Op.FMA, Flag.FUSION_OPTIONAL);
      case "memcpy", "memcpy.inline" -> new Rule(Treatment.MEMORY, Op.MEMCPY);
      case "memmove" -> new Rule(Treatment.MEMORY, Op.MEMMOVE);
      case "memset", "memset.inline" -> new Rule(Treatment.MEMORY, Op.MEMSET);
      case "lifetime.start" -> new Rule(Treatment.LIFETIME, Op.LIFETIME_START);
      case "lifetime.end" -> new Rule(Treatment.LIFETIME, Op.LIFETIME_END);
      case "dbg.value", "dbg.assign" -> new Rule(Treatment.DEBUG_VALUE, Op.DEBUG_VALUE);
      case "dbg.declare", "dbg.addr" -> new Rule(Treatment.DEBUG_ADDRESS, Op.DEBUG_VALUE);
      case "dbg.label" -> new Rule(Treatment.DEBUG_LABEL, Op.DEBUG_VALUE);
      case "masked.load", "masked.store", "masked.gather", "masked.scatter" ->
          new Rule(Treatment.MASKED, Op.BUILTIN);
      case "expect",
          "expect.with.probability",
          "annotation",
          "ptr.annotation",
          "launder.invariant.group",
          "strip.invariant.group",
          "ssa.copy",
          "threadlocal.address" ->
          new Rule(Treatment.FIRST_ARGUMENT, Op.REMOVED);
      case "experimental.noalias.scope.decl" -> new Rule(Treatment.SCOPE_START, Op.REMOVED);
      case "donothing",
          "sideeffect",
          "va_end",
          "var.annotation",
          "codeview.annotation",
          "invariant.start",
          "invariant.end",
          "fake.use",
          "prefetch",
          "pseudoprobe",
          "experimental.convergence.entry",
          "experimental.convergence.anchor",
          "experimental.convergence.loop" ->
          new Rule(Treatment.NOTHING, Op.REMOVED);
      default -> spelledByAnOp(PREFIX + base);
    };
  }

  private static Rule spelledByAnOp(String spelling) {
    for (Op op : Op.values()) {
      if (op.spelling().equals(spelling)) {
        return new Rule(Treatment.OPERATION, op);
      }
    }
    return BUILTIN;
  }
}
