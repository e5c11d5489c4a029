package dev.heddle.expand;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.TypeRules;
import dev.heddle.diag.CompileError;
import dev.heddle.intrinsic.Intrinsics;
import dev.heddle.ir.Access;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Condition;
import dev.heddle.ir.InlineAssembly;
import dev.heddle.ir.IrModule;
import dev.heddle.ir.Op;
import dev.heddle.ir.OpSet;
import dev.heddle.ir.Type;
import dev.heddle.rewrite.Bits;
import dev.heddle.rewrite.Rewriter;
import dev.heddle.rewrite.Values;
import dev.heddle.target.Target;
import dev.heddle.transform.ControlFlow;
import org.jspecify.annotations.Nullable;

/** Finds the expansion of each {@link Op#BUILTIN}, and has those that belong to no family. */
final class Builtins extends Rewriter {
  private static final OpSet CANDIDATES = OpSet.of(Op.BUILTIN);

  private static final String PREFIX = "llvm.";
  private static final String CONSTRAINED = "experimental.constrained.";
  private static final String PREDICATED = "vp.";

  private final Target target;
  private final MathFunctions math;

  Builtins(IrModule module, Body body, Target target) {
    super(body);
    this.target = target;
    math = new MathFunctions(module, target);
  }

  void run() {
    rewriteEachOnce(CANDIDATES);
  }

  @Override
  protected boolean applies(int instruction) {
    return body.is(instruction, Op.BUILTIN);
  }

  /** The types at the end of a name may be any version's, so ever shorter names are tried. */
  @Override
  protected int rewrite(int instruction) {
    Builtin call = new Builtin(b, instruction);
    String name = call.fullName();
    if (Intrinsics.handles(name)) {
      int[] arguments = Values.operands(body, instruction);
      return WarpModes.awaitsInlining(call)
          ? WarpModes.expand(call, arguments)
          : Intrinsics.build(b, name, call.type, arguments, call.flags);
    }
    for (int end = name.length(); end > PREFIX.length(); end = withoutType(name, end)) {
      int result = expand(name.substring(PREFIX.length(), end), call);
      if (result != Builtin.UNKNOWN) {
        return result;
      }
    }
    throw new CompileError("@" + name + " is not an intrinsic that Heddle supports");
  }

  /** Where a name ends without its last word, or 0 if that has no digit and so is not a type. */
  private static int withoutType(String name, int end) {
    int dot = name.lastIndexOf('.', end - 1);
    for (int i = dot + 1; i < end; i++) {
      if (Character.isDigit(name.charAt(i))) {
        return dot;
      }
    }
    return 0;
  }

  int expand(String name, Builtin call) {
    if (name.startsWith(CONSTRAINED)) {
      return rounded(name.substring(CONSTRAINED.length()), call);
    }
    if (name.equals("fptrunc.round")) {
      return rounded("fptrunc", call);
    }
    if (name.startsWith(PREDICATED)) {
      return new PredicatedBuiltins(this, call).expand(name.substring(PREDICATED.length()));
    }
    int result = IntegerBuiltins.expand(name, call);
    result = result != Builtin.UNKNOWN ? result : FloatBuiltins.expand(name, call);
    result = result != Builtin.UNKNOWN ? result : math.expand(name, call);
    result = result != Builtin.UNKNOWN ? result : VectorBuiltins.expand(name, call);
    result = result != Builtin.UNKNOWN ? result : MaskedAccesses.expand(name, call);
    return result != Builtin.UNKNOWN ? result : other(name, call);
  }

  /** A GPU has no float exceptions, so only the rounding mode makes a difference. */
  private int rounded(String name, Builtin call) {
    if (!DirectedRounding.isAskedBy(call)) {
      return operation(name, call);
    }
    return name.contains(".") ? Builtin.UNKNOWN : DirectedRounding.expand(name, call, target);
  }

  /** The instruction or intrinsic that another intrinsic's name ends in. */
  int operation(String name, Builtin call) {
    if (name.equals("icmp") || name.equals("fcmp") || name.equals("fcmps")) {
      return compare(call, !name.equals("icmp"));
    }
    Op op = arithmeticNamed(name, call.type);
    if (op == null) {
      return expand(name, call);
    }
    int[] operands = Values.each(op.arity(), call::argument);
    Builder verbatim = new Builder(body);
    verbatim.before(b.following());
    int result = verbatim.instruction(op, call.type, call.flags, 0, null, operands);
    new TypeRules(body).check(result);
    return result;
  }

  private int compare(Builtin call, boolean floats) {
    call.expect(floats ? "bFF" : "bII");
    for (Condition condition : Condition.values()) {
      if (condition.isFloat() == floats && condition.keyword().equals(call.option())) {
        return b.compare(condition, call.argument(0), call.argument(1));
      }
    }
    throw new CompileError("@" + call.fullName() + " has no predicate '" + call.option() + "'");
  }

  /** The result tells the {@code trunc} of integers from that of floats. */
  private static @Nullable Op arithmeticNamed(String name, Type result) {
    String spelling =
        switch (name) {
          case "rint", "nearbyint" -> "roundeven";
          case "fmuladd" -> "fma";
          case "trunc" -> result.lane().isFloat() ? "llvm.trunc" : name;
          default -> name;
        };
    for (Op op : Op.values()) {
      if (op.arity() > 0 && op.spelling().equals(spelling)) {
        return op;
      }
    }
    return spelling.startsWith(PREFIX) ? null : arithmeticNamed(PREFIX + spelling, result);
  }

  private int other(String name, Builtin call) {
    return switch (name) {
      case "ptrmask" -> maskPointer(call.expect("PPi"));
      case "objectsize" -> unknownSize(call);
      case "is.constant" -> isConstant(call.expect("n*"));
      case "allow.runtime.check",
          "experimental.widenable.condition",
          "get.rounding",
          "flt.rounds" ->
          body.constant(call.expect("n").type, 1);
      case "allow.ubsan.check" -> body.constant(call.expect("nc").type, 1);
      // PTX shows no frames, and as in llc the answer is 0.
      case "frameaddress", "returnaddress" -> body.zero(call.expect("pc").type);
      case "get.dynamic.area.offset" -> body.zero(call.expect("n").type);
      case "load.relative" -> loadRelative(call.expect("ppn"));
      case "experimental.memset.pattern" -> fillWithPattern(call.expect("vp*nc"));
      case "va_copy" -> copyList(call.expect("vpp"));
      case "readcyclecounter" -> register("clock64", call.expect("n"));
      case "readsteadycounter" -> register("globaltimer", call.expect("n"));
      case "debugtrap" -> statement(call.expect("v"), new InlineAssembly("brkpt;", "", true));
      case "ubsantrap" -> b.instruction(Op.TRAP, call.expect("vc").type, 0, 0, null);
      default -> Builtin.UNKNOWN;
    };
  }

  /** A step back from the pointer, so that it is still seen to point into the same object. */
  private int maskPointer(Builtin call) {
    call.require(call.type == call.typeOf(0));
    int address = Bits.of(b, call.argument(0));
    int dropped = b.resize(b.not(call.argument(1)), body.type(address), false);
    return b.pointerAdd(call.argument(0), b.negate(b.binary(Op.AND, address, dropped)), 0);
  }

  private int unknownSize(Builtin call) {
    boolean atLeast = call.with(call.argument(0), call.argument(1)).expect("npc").constant(1) != 0;
    return body.constant(call.type, atLeast ? 0 : -1);
  }

  private int isConstant(Builtin call) {
    return body.constant(call.type, body.isConstant(call.argument(0)) ? 1 : 0);
  }

  private int loadRelative(Builtin call) {
    int table = call.argument(0);
    call.require(call.type == call.typeOf(0));
    int entry = b.load(Type.I32, step(table, call.argument(1)), Access.aligned(4));
    return step(table, entry);
  }

  private int step(int pointer, int bytes) {
    return b.pointerAdd(pointer, b.resize(bytes, Builder.offsetType(body.type(pointer)), true), 0);
  }

  private int fillWithPattern(Builtin call) {
    long size = call.typeOf(1).size();
    long access = Access.aligned(Access.alignmentAt(call.alignment, size));
    access |= call.constant(3) == 0 ? 0 : Access.VOLATILE;
    int end = b.binaryWith(Op.MUL, b.resize(call.argument(2), Type.I64, false), size);
    int rest = ControlFlow.cut(b);
    int offset = ControlFlow.startLoop(b, b.i64(0));
    int header = b.block();
    int store = body.newBlock();
    b.branch(b.compare(Condition.NE, offset, end), store, rest);
    b.atEnd(store);
    b.store(step(call.argument(0), offset), call.argument(1), access);
    body.addEdge(offset, b.binaryWith(Op.ADD, offset, size), store);
    b.jump(header);
    return NONE;
  }

  private int copyList(Builtin call) {
    long access = Access.aligned(Type.PTR.alignment());
    return b.store(call.argument(0), b.load(Type.PTR, call.argument(1), access), access);
  }

  private int register(String name, Builtin call) {
    return Intrinsics.build(b, "llvm.nvvm.read.ptx.sreg." + name, call.type, new int[0]);
  }

  private int statement(Builtin call, InlineAssembly assembly) {
    return b.instruction(Op.ASM, call.type, 0, 0, assembly);
  }
}
