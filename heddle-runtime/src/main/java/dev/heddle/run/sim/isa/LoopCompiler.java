package dev.heddle.run.sim.isa;

import static dev.heddle.run.sim.isa.LoopClass.call;
import static dev.heddle.run.sim.isa.LoopClass.callStatic;

import dev.heddle.run.sim.isa.LaneStep.Apply;
import dev.heddle.run.sim.isa.LaneStep.Form;
import dev.heddle.run.sim.isa.LaneStep.Load;
import dev.heddle.run.sim.isa.LaneStep.Logic;
import dev.heddle.run.sim.isa.LaneStep.Read;
import dev.heddle.run.sim.isa.LaneStep.Select;
import dev.heddle.run.sim.isa.LaneStep.Test;
import dev.heddle.run.sim.machine.Instruction;
import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.machine.Warp;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;

/**
 * Writes a {@link StraightRun} as one JVM method, which takes each lane through all the steps with
 * its registers in local variables. It knows no instruction's meaning, and calls the steps' own
 * functions.
 *
 * <pre>
 *   ld.global.f32 %f1, [%rd1];          for (; rest != 0; rest &amp;= rest - 1) {
 *   fma.rn.f32 %f2, %f1, %f1, %f2;        long rd1 = r[RD1 + lane];
 *                                         if (outside or misaligned) break;
 *                                         long f1 = words[(rd1 - origin) / 4];
 *                                         r[F2 + lane] = FMA.apply(f1, f1, r[F2 + lane]);
 *                                       }
 * </pre>
 *
 * <p>It stops at the first lane whose load needs a closer look, having changed nothing of that
 * lane. So the interpreter finds every fault, and the same one that it would have found alone.
 */
final class LoopCompiler {
  private final LoopClass owner;
  private final CodeBuilder code;
  private final LoopVariables variables;
  private final IdentityHashMap<Load, LoadGroup> groups = new IdentityHashMap<>();
  private final Label end;

  private LoopCompiler(LoopClass owner, CodeBuilder code, LoopVariables variables) {
    this.owner = owner;
    this.code = code;
    this.variables = variables;
    end = code.newLabel();
  }

  /** Compiles instructions, of which the first is at some place in its function. */
  static CompiledLoop compile(
      List<Instruction> run, int start, SlotUses slots, boolean hasMappedMemory) {
    LoopClass owner = new LoopClass();
    List<CompiledLoop.Reach> reaches = new ArrayList<>();
    CompiledLoop.Body body =
        owner.define(code -> {
          LoopVariables variables =
              new LoopVariables(
                  code, slots, slot -> slots.isNamedOutside(slot, start, start + run.size()));
          LoopCompiler compiler = new LoopCompiler(owner, code, variables);
          reaches.addAll(compiler.prepare(run, hasMappedMemory));
          compiler.write(run);
        });
    return new CompiledLoop(body, reaches);
  }

  private void write(List<Instruction> run) {
    int rest = code.allocateLocal(TypeKind.INT);
    code.iload(LoopVariables.LANES).istore(rest);
    Label next = code.newBoundLabel();
    callStatic(code.iload(rest), Lanes.class, "first", int.class, int.class).istore(variables.lane);
    run.forEach(this::writeGuarded);
    variables.finishLane();
    code.iload(rest).iconst_m1().iadd().iload(rest).iand().dup().istore(rest).ifne(next);
    code.labelBinding(end);
    variables.finishLoop(rest);
    code.iload(rest).ireturn();
  }

  /** Emits what the steps need once for all lanes, and returns the memory that they read. */
  private List<CompiledLoop.Reach> prepare(List<Instruction> run, boolean hasMappedMemory) {
    List<LoadGroup> all = new ArrayList<>();
    Map<Integer, LoadGroup> byBase = new HashMap<>();
    for (Instruction instruction : run) {
      for (Form form : formsOf(instruction)) {
        if (form instanceof Load load) {
          // A guarded load's address may be anything where it does not run, so it stands alone.
          boolean shares = instruction.guard() == Instruction.ALWAYS;
          int base = load.access().pointer().slot();
          LoadGroup group = shares ? byBase.get(base) : null;
          if (group == null || !group.admit(load)) {
            group = new LoadGroup(owner, code, load, !shares, hasMappedMemory);
            all.add(group);
          }
          groups.put(load, group);
          if (shares) {
            byBase.put(base, group);
          }
        } else if (form instanceof Test test) {
          variables.willSetPredicate(test.target());
        } else if (form instanceof Logic logic) {
          variables.willSetPredicate(logic.target());
        }
        form.written().forEach(byBase::remove);
      }
    }
    for (int i = 0; i < all.size(); i++) {
      all.get(i).open(i);
    }
    return all.stream().map(LoadGroup::reach).toList();
  }

  private void writeGuarded(Instruction instruction) {
    List<Form> forms = formsOf(instruction);
    Label skip = code.newLabel();
    if (instruction.guard() != Instruction.ALWAYS) {
      forms.forEach(this::fetchOperands);
      variables.pushPredicate(instruction.guard());
      code.branch(instruction.isGuardNegated() ? Opcode.IFNE : Opcode.IFEQ, skip);
    }
    forms.forEach(this::writeStep);
    code.labelBinding(skip);
  }

  /** What a guarded step names must have its value whether the step runs or not. */
  private void fetchOperands(Form form) {
    List<Integer> values = new ArrayList<>(form.written());
    List<Integer> predicates = new ArrayList<>();
    switch (form) {
      case Apply apply -> values.addAll(apply.sources());
      case Test(int target, _, int a, int b) -> {
        predicates.add(target);
        values.addAll(List.of(a, b));
      }
      case Logic(int target, _, int a, int b) -> predicates.addAll(List.of(target, a, b));
      case Select(_, int ifTrue, int ifFalse, int predicate) -> {
        predicates.add(predicate);
        values.addAll(List.of(ifTrue, ifFalse));
      }
      case Load load -> values.add(load.access().pointer().slot());
      case Read _ -> {}
    }
    values.forEach(variables::fetch);
    predicates.forEach(variables::fetchPredicate);
  }

  private void writeStep(Form form) {
    switch (form) {
      case Apply apply -> writeApply(apply);
      case Test(int target, Lanewise.Condition condition, int a, int b) -> {
        owner.push(code, condition, Lanewise.Condition.class);
        variables.push(a);
        variables.push(b);
        call(code, Lanewise.Condition.class, "bit", int.class, long.class, long.class);
        variables.popPredicate(target);
      }
      case Logic(int target, LongBinaryOperator function, int a, int b) -> {
        owner.push(code, function, LongBinaryOperator.class);
        for (int operand : List.of(a, b)) {
          variables.pushPredicate(operand);
          code.i2l();
        }
        call(code, LongBinaryOperator.class, "applyAsLong", long.class, long.class, long.class);
        code.l2i().iconst_1().iand();
        variables.popPredicate(target);
      }
      case Select(int target, int ifTrue, int ifFalse, int predicate) -> {
        variables.push(ifTrue);
        variables.push(ifFalse);
        variables.pushPredicate(predicate);
        callStatic(code, MoveOps.class, "choose", long.class, long.class, long.class, int.class);
        variables.pop(target);
      }
      case Read(int target, SpecialRegisters.Reader reader) -> {
        owner.push(code, reader, SpecialRegisters.Reader.class);
        code.aload(LoopVariables.WARP).iload(variables.lane);
        call(code, SpecialRegisters.Reader.class, "read", long.class, Warp.class, int.class);
        variables.pop(target);
      }
      case Load load -> Objects.requireNonNull(groups.get(load)).write(load, variables, end);
    }
  }

  private void writeApply(Apply apply) {
    int arity = apply.sources().size();
    Class<?> type =
        switch (arity) {
          case 1 -> LongUnaryOperator.class;
          case 2 -> LongBinaryOperator.class;
          case 3 -> Lanewise.Ternary.class;
          default -> Lanewise.Quaternary.class;
        };
    owner.push(code, apply.function(), type);
    apply.sources().forEach(variables::push);
    Class<?>[] parameters = new Class<?>[arity];
    Arrays.fill(parameters, long.class);
    call(code, type, arity < 3 ? "applyAsLong" : "apply", long.class, parameters);
    variables.pop(apply.target());
  }

  private static List<Form> formsOf(Instruction instruction) {
    return instruction.parts().stream().map(part -> ((LaneStep) part).form).toList();
  }
}
