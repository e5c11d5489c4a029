package dev.heddle.opt.space;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.CallGraph;
import dev.heddle.analysis.Origins;
import dev.heddle.analysis.PointerSpaces;
import dev.heddle.ir.Attribute;
import dev.heddle.ir.Body;
import dev.heddle.ir.Function;
import dev.heddle.ir.IrModule;
import dev.heddle.ir.Linkage;
import dev.heddle.ir.Op;
import dev.heddle.ir.Signature;
import dev.heddle.ir.Type;
import dev.heddle.target.AddressSpace;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What the generic pointers that functions are given point to: global memory for those from the
 * host, and for an internal function whatever all its callers agree on.
 */
public final class ParameterSpaces {
  private final IrModule module;
  private final boolean hostPointersAreGlobal;

  /**
   * By function and parameter, the {@link PointerSpaces set of spaces} of the calls seen so far.
   */
  private final Map<Function, int[]> passed = new HashMap<>();

  /** In OpenCL the kernel's parameters state their spaces, and nothing is assumed. */
  public ParameterSpaces(IrModule module) {
    this.module = module;
    hostPointersAreGlobal = !module.triple().contains("nvcl");
    CallGraph graph = hasCandidates(module) ? new CallGraph(module) : null;
    if (graph != null) {
      List<List<Function>> waves = graph.waves();
      Map<Function, Integer> calls = new HashMap<>();
      for (List<Function> wave : waves.reversed()) {
        // Whatever else names a function of this wave is no call that has been seen.
        for (Function function : wave) {
          if (calls.getOrDefault(function, 0) != graph.references(function)) {
            passed.remove(function);
          }
        }
        Set<Function> settled = new HashSet<>();
        settled.addAll(wave);
        for (Function function : wave) {
          noteCalls(function.body(), settled, calls);
        }
      }
    }
  }

  Type pointer(AddressSpace space) {
    return module.pointer(space);
  }

  /** The spaces of a body's pointers, with what is known of its parameters. */
  PointerSpaces in(Body body) {
    Origins origins = new Origins(body);
    int[] sets = passed.get(body.function());
    boolean hosted = hostPointersAreGlobal && body.function().isKernel();
    return new PointerSpaces(body) {
      @Override
      protected int given(int root) {
        if (sets != null && body.is(root, Op.PARAM)) {
          return sets[(int) body.immediate(root)];
        }
        return hosted && comesFromHost(body, root, origins) ? setOf(AddressSpace.GLOBAL) : ANY;
      }
    };
  }

  /** Whether a kernel's pointer is a parameter, or is taken out of one. */
  private static boolean comesFromHost(Body body, int pointer, Origins origins) {
    int source = body.is(pointer, Op.INTTOPTR) ? body.operand(pointer, 0) : pointer;
    while (body.is(source, Op.EXTRACT)) {
      source = body.operand(source, 0);
    }
    if (!body.is(source, Op.LOAD)) {
      return body.is(source, Op.PARAM);
    }
    int origin = origins.of(body.operand(source, 0));
    return origins.isOnStack(origin) && origins.isUnwritten(origin);
  }

  private static boolean hasCandidates(IrModule module) {
    for (Function function : module.definitions()) {
      if (isCandidate(function)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isCandidate(Function function) {
    return function.linkage() == Linkage.INTERNAL
        && !function.isRetained()
        && !function.hasAny(Attribute.KERNEL | Attribute.OPT_NONE)
        && function.signature().parameters().stream().anyMatch(p -> p.type() == Type.PTR);
  }

  private void noteCalls(Body body, Set<Function> settled, Map<Function, Integer> calls) {
    PointerSpaces spaces = null;
    for (int block = 0; block < body.blockCount() && body.mayContain(Op.CALL); block++) {
      for (int call = body.first(block); call != NONE; call = body.next(call)) {
        Function callee = body.is(call, Op.CALL) ? body.callee(call) : null;
        if (callee != null
            && isCandidate(callee)
            && !settled.contains(callee)
            && body.payload(call, Signature.class).matches(callee.signature())) {
          spaces = spaces == null ? in(body) : spaces;
          calls.merge(callee, 1, Integer::sum);
          noteArguments(body, call, callee, spaces);
        }
      }
    }
  }

  private void noteArguments(Body body, int call, Function callee, PointerSpaces spaces) {
    int count = callee.signature().parameters().size();
    int[] sets = passed.computeIfAbsent(callee, _ -> new int[count]);
    for (int i = 0; i < count; i++) {
      int argument = body.operand(call, i + 1);
      AddressSpace space = spaces.of(argument);
      boolean known = space != AddressSpace.GENERIC && space != AddressSpace.PARAM;
      sets[i] |= known ? spaces.setOf(argument) : PointerSpaces.ANY;
    }
  }
}
