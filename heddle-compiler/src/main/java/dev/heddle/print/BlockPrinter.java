package dev.heddle.print;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.ir.Access;
import dev.heddle.ir.Body;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Global;
import dev.heddle.ir.InlineAssembly;
import dev.heddle.ir.Intrinsic;
import dev.heddle.ir.Op;
import dev.heddle.ir.Signature;
import dev.heddle.ir.Type;
import dev.heddle.target.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntFunction;

/** Prints the blocks of one function. An operation that LLVM lacks looks like a call. */
final class BlockPrinter {
  private final Body body;
  private final StringBuilder out;
  private final IntrinsicDeclarations declarations;
  private final IntFunction<String> attachments;

  /** {@code attachments} gives the metadata that follows an instruction. */
  BlockPrinter(
      Body body,
      StringBuilder out,
      IntrinsicDeclarations declarations,
      IntFunction<String> attachments) {
    this.attachments = attachments;
    this.body = body;
    this.out = out;
    this.declarations = declarations;
  }

  void print() {
    for (int block = 0; block < body.blockCount(); block++) {
      if (body.first(block) != NONE) {
        out.append('b').append(block).append(":\n");
      }
      for (int value = body.first(block); value != NONE; value = body.next(value)) {
        String text = instruction(value);
        out.append(body.type(value).isVoid() ? "  " : "  " + name(value) + " = ");
        out.append(text).append(attachments.apply(value)).append('\n');
      }
    }
  }

  private String instruction(int value) {
    Op op = body.op(value);
    Type type = body.type(value);
    String head = op.spelling() + Spelling.flags(body.flags(value)) + " ";
    if (op.isCast()) {
      return head + typed(value, 0) + " to " + type;
    } else if (op.isTerminator()) {
      return terminator(value);
    } else if (op.form() == Op.Form.MEMORY || op == Op.FENCE) {
      return access(value, body.immediate(value));
    } else if (op.arity() > 0) {
      return arithmetic(value, head);
    }
    return switch (op) {
      case ICMP, FCMP ->
          head + body.condition(value).keyword() + " " + typed(value, 0) + ", " + bare(value, 1);
      case SELECT, FREEZE, EXTRACT_LANE, INSERT_LANE -> head + String.join(", ", all(value, 0));
      case PTR_ADD -> head + "i8, " + String.join(", ", all(value, 0));
      case PHI -> head + type + " " + incoming(value);
      case EXTRACT, INSERT ->
          element(
              op == Op.EXTRACT ? "extract" : "insert",
              operandType(value, 0),
              String.join(", ", all(value, 0)),
              body.immediate(value));
      case BUILD -> build(value, type);
      case ALLOCA -> alloca(value, "[" + Access.slotSize(body.immediate(value)) + " x i8]");
      case DYNAMIC_ALLOCA -> alloca(value, "i8, " + typed(value, 0));
      case VA_ARG -> head + typed(value, 0) + ", " + type;
      case CALL -> call(value);
      case ASM -> assembly(value, body.payload(value, InlineAssembly.class));
      case INTRINSIC ->
          callNamed(value, body.payload(value, Intrinsic.class).name(), all(value, 0));
      case BUILTIN -> callNamed(value, body.payload(value, String.class), all(value, 0));
      case DEBUG_VALUE -> "; " + head + name(body.debugValue(value));
      case LIFETIME_START, LIFETIME_END, STACK_RESTORE, VA_START ->
          callNamed(value, overloaded(op, operandType(value, 0)), all(value, 0));
      case STACK_SAVE -> callNamed(value, overloaded(op, type), List.of());
      default -> callNamed(value, op.spelling(), all(value, 0));
    };
  }

  private String arithmetic(int value, String head) {
    Op op = body.op(value);
    if (op == Op.UMULHI || op == Op.SMULHI) {
      return highProduct(value, op == Op.SMULHI ? "sext " : "zext ");
    }
    if (!op.spelling().startsWith("llvm.")) {
      return head + typed(value, 0) + (op.arity() == 2 ? ", " + bare(value, 1) : "");
    }
    List<String> arguments = all(value, 0);
    if (op == Op.ABS || op == Op.CTLZ || op == Op.CTTZ) {
      arguments.add("i1 " + body.hasAll(value, op == Op.ABS ? Flag.NSW : Flag.NONZERO));
    }
    String stem = body.hasAll(value, Flag.FUSION_OPTIONAL) ? "llvm.fmuladd" : op.spelling();
    return callNamed(value, stem + "." + Spelling.mangled(body.type(value)), arguments);
  }

  /** LLVM has no such instruction, so this prints a product of twice the width. */
  private String highProduct(int value, String extension) {
    Type type = body.type(value);
    int bits = type.lane().bits();
    String wide = type.isVector() ? "<" + type.lanes() + " x i" + 2 * bits + ">" : "i" + 2 * bits;
    String shift = type.isVector() ? "splat (i" + 2 * bits + " " + bits + ")" : "" + bits;
    String a = step(value, 0, extension + typed(value, 0) + " to " + wide);
    String b = step(value, 1, extension + typed(value, 1) + " to " + wide);
    String product = step(value, 2, "mul " + wide + " " + a + ", " + b);
    String high = step(value, 3, "lshr " + wide + " " + product + ", " + shift);
    return "trunc " + wide + " " + high + " to " + type;
  }

  /** Prints one of the instructions that lead up to a value, and returns its name. */
  private String step(int value, int number, String text) {
    String name = name(value) + "." + number;
    out.append("  " + name + " = " + text + attachments.apply(value) + "\n");
    return name;
  }

  private String terminator(int value) {
    int block = body.block(value);
    return switch (body.op(value)) {
      case JUMP -> "br " + label(block, 0);
      case BRANCH -> "br " + typed(value, 0) + ", " + label(block, 0) + ", " + label(block, 1);
      case SWITCH -> {
        StringJoiner cases = new StringJoiner(" ", " [", "]");
        for (int i = 1; i < body.operandCount(value); i++) {
          cases.add(typed(value, i) + ", " + label(block, i));
        }
        yield "switch " + typed(value, 0) + ", " + label(block, 0) + cases;
      }
      case RETURN -> body.operandCount(value) == 0 ? "ret void" : "ret " + typed(value, 0);
      default -> "unreachable";
    };
  }

  private String access(int value, long access) {
    Op op = body.op(value);
    boolean atomic = Access.ordering(access).isAtomic();
    Scope scope = Access.scope(access);
    String syncScope = scope == Scope.SYSTEM ? "" : " syncscope(\"" + scope.syncScope() + "\")";
    String order = atomic ? syncScope + " " + Access.ordering(access).keyword() : "";
    String marks = Access.isVolatile(access) ? " volatile " : " ";
    String plainHead = op.spelling() + (atomic ? " atomic" : "") + marks;
    String hint = (access & Access.STREAMING) != 0 ? ", !nontemporal !{i32 1}" : "";
    String align = ", align " + Access.alignment(access) + hint;
    return switch (op) {
      case FENCE -> "fence" + order;
      case LOAD -> {
        String invariant = body.hasAll(value, Flag.INVARIANT) ? ", !invariant.load !{}" : "";
        yield plainHead + body.type(value) + ", " + typed(value, 0) + order + align + invariant;
      }
      case STORE -> plainHead + typed(value, 1) + ", " + typed(value, 0) + order + align;
      case ATOMIC_RMW ->
          "atomicrmw"
              + marks
              + Access.operation(access).keyword()
              + " "
              + String.join(", ", all(value, 0))
              + order
              + align;
      case CMPXCHG ->
          ((access & Access.WEAK) != 0 ? "cmpxchg weak" : "cmpxchg")
              + marks
              + String.join(", ", all(value, 0))
              + order
              + " "
              + Access.failureOrdering(access).keyword()
              + align;
      default -> bulkAccess(value, access);
    };
  }

  private String bulkAccess(int value, long access) {
    Op op = body.op(value);
    List<String> arguments = all(value, 0);
    arguments.set(0, aligned(value, 0, Access.alignment(access)));
    String name = overloaded(op, operandType(value, 0));
    if (op != Op.MEMSET) {
      arguments.set(1, aligned(value, 1, Access.sourceAlignment(access)));
      name += "." + Spelling.mangled(operandType(value, 1));
    }
    arguments.add("i1 " + Access.isVolatile(access));
    name += "." + Spelling.mangled(operandType(value, 2));
    return callNamed(value, name, arguments);
  }

  private String alloca(int value, String what) {
    int space = body.type(value).space().number();
    return "alloca "
        + what
        + ", align "
        + body.alignment(value)
        + (space == 0 ? "" : ", addrspace(" + space + ")");
  }

  /** LLVM has no such instruction, so this prints a chain of insertions and returns the last. */
  private String build(int value, Type type) {
    String whole = type + " poison";
    String last = "freeze " + whole;
    for (int i = 0; i < body.operandCount(value); i++) {
      if (i > 0) {
        whole = type + " " + step(value, i, last);
      }
      last = element("insert", type, whole + ", " + typed(value, i), i);
    }
    return last;
  }

  private static String element(String verb, Type whole, String operands, long index) {
    return whole.isVector()
        ? verb + "element " + operands + ", i32 " + index
        : verb + "value " + operands + ", " + index;
  }

  private String incoming(int phi) {
    StringJoiner entries = new StringJoiner(", ");
    for (int i = 0; i < body.operandCount(phi); i++) {
      int from = body.incomingBlock(phi, i);
      // LLVM wants an entry for each edge, not for each predecessor.
      for (int k = 0; k < body.successorCount(from); k++) {
        if (body.successor(from, k) == body.block(phi)) {
          entries.add("[ " + bare(phi, i) + ", %b" + from + " ]");
        }
      }
    }
    return entries.toString();
  }

  private String call(int value) {
    if (!(body.payload(value) instanceof Signature signature)
        || signature.parameters().size() != body.operandCount(value) - 1) {
      return "call " + body.type(value) + " " + bare(value, 0) + listed(all(value, 1));
    }
    List<String> arguments = new ArrayList<>();
    List<String> fixed = new ArrayList<>();
    for (int i = 1; i < body.operandCount(value); i++) {
      Type type = operandType(value, i);
      arguments.add(type + Spelling.attributes(signature.parameter(i - 1)) + " " + bare(value, i));
      if (i <= signature.fixedCount()) {
        fixed.add(type.toString());
      }
    }
    fixed.add("...");
    return "call"
        + Spelling.attributes(signature.result())
        + " "
        + body.type(value)
        + (signature.variadic() ? " " + listed(fixed) : "")
        + " "
        + bare(value, 0)
        + listed(arguments)
        + Spelling.attributes((int) body.immediate(value));
  }

  private String assembly(int value, InlineAssembly assembly) {
    return "call "
        + body.type(value)
        + (assembly.hasSideEffects() ? " asm sideeffect " : " asm ")
        + Spelling.quoted(assembly.text())
        + ", "
        + Spelling.quoted(assembly.constraints())
        + listed(all(value, 0))
        + Spelling.attributes((int) body.immediate(value));
  }

  private String callNamed(int value, String name, List<String> arguments) {
    List<Type> types = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      types.add(i < body.operandCount(value) ? operandType(value, i) : Type.I1);
    }
    Type result = body.type(value);
    String declared = declarations.declare(name, result, types);
    String flags = Spelling.flags(result.lane().isFloat() ? body.flags(value) & Flag.FAST : 0);
    return "call" + flags + " " + result + " @" + declared + listed(arguments);
  }

  private static String overloaded(Op op, Type type) {
    return op.spelling() + "." + Spelling.mangled(type);
  }

  private static String listed(List<String> items) {
    return "(" + String.join(", ", items) + ")";
  }

  private String label(int block, int successor) {
    return "label %b" + body.successor(block, successor);
  }

  private List<String> all(int value, int start) {
    List<String> operands = new ArrayList<>();
    for (int i = start; i < body.operandCount(value); i++) {
      operands.add(typed(value, i));
    }
    return operands;
  }

  private String aligned(int value, int index, int alignment) {
    return operandType(value, index) + " align " + alignment + " " + bare(value, index);
  }

  private String typed(int value, int index) {
    return operandType(value, index) + " " + bare(value, index);
  }

  private Type operandType(int value, int index) {
    return body.type(body.operand(value, index));
  }

  private String bare(int value, int index) {
    return name(body.operand(value, index));
  }

  private String name(int value) {
    return switch (body.op(value)) {
      case CONST, WIDE_CONST -> Spelling.scalar(body.type(value), body.unsigned(value));
      case ZERO, UNDEF, REMOVED -> body.op(value).spelling();
      case GLOBAL -> Spelling.name(body.payload(value, Global.class));
      case PARAM -> "%p" + body.immediate(value);
      default -> "%v" + value;
    };
  }
}
