package dev.heddle.run.sim.isa;

import static dev.heddle.run.sim.isa.LoopClass.callStatic;

import dev.heddle.run.sim.machine.Lanes;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.IntPredicate;

/**
 * The JVM's local variables that stand for one lane's registers in a compiled loop. A register is
 * read when it is first needed, and written when the lane is through. A predicate is 0 or 1.
 */
final class LoopVariables {
  // The parameters of the loop's method.
  static final int WARP = 1;
  static final int LANES = 3;
  static final int WINDOWS = 4;
  private static final int REGISTERS = 2;

  /** The variable of the lane's number. */
  final int lane;

  private final CodeBuilder code;
  private final SlotUses slots;
  private final IntPredicate isNamedElsewhere;
  private final Map<Integer, Integer> values = new HashMap<>();
  private final Map<Integer, Integer> predicates = new HashMap<>();
  private final Set<Integer> written = new LinkedHashSet<>();
  private final Set<Integer> readFirst = new HashSet<>();

  /** For each predicate that the loop sets, the variable with the finished lanes that are true. */
  private final Map<Integer, Integer> outcomes = new LinkedHashMap<>();

  LoopVariables(CodeBuilder code, SlotUses slots, IntPredicate isNamedElsewhere) {
    this.code = code;
    this.slots = slots;
    this.isNamedElsewhere = isNamedElsewhere;
    lane = code.allocateLocal(TypeKind.INT);
  }

  /** Emits, before the loop, the start of a predicate that it sets. */
  void willSetPredicate(int slot) {
    int outcome = code.allocateLocal(TypeKind.INT);
    code.iconst_0().istore(outcome);
    outcomes.put(slot, outcome);
  }

  /** Has a register's value at hand from here on. */
  void fetch(int slot) {
    if (!values.containsKey(slot)) {
      OptionalLong constant = slots.constantAt(slot);
      if (constant.isPresent()) {
        code.loadConstant(constant.getAsLong());
      } else {
        pushElement(slot).laload();
      }
      code.lstore(variableOf(slot, values, TypeKind.LONG));
      readFirst.add(slot);
    }
  }

  void fetchPredicate(int slot) {
    if (!predicates.containsKey(slot)) {
      code.aload(REGISTERS).loadConstant(slot).laload().l2i().iload(lane).iushr().iconst_1().iand();
      code.istore(variableOf(slot, predicates, TypeKind.INT));
      readFirst.add(slot);
    }
  }

  void push(int slot) {
    fetch(slot);
    code.lload(variableOf(slot, values, TypeKind.LONG));
  }

  void pushPredicate(int slot) {
    fetchPredicate(slot);
    code.iload(variableOf(slot, predicates, TypeKind.INT));
  }

  void pop(int slot) {
    code.lstore(variableOf(slot, values, TypeKind.LONG));
    written.add(slot);
  }

  void popPredicate(int slot) {
    code.istore(variableOf(slot, predicates, TypeKind.INT));
  }

  /** Emits the keeping of what a lane has computed, where anything can read it later. */
  void finishLane() {
    for (int slot : written) {
      if (isLiveOut(slot)) {
        pushElement(slot).lload(variableOf(slot, values, TypeKind.LONG)).lastore();
      }
    }
    outcomes.forEach((slot, outcome) -> {
      if (isLiveOut(slot)) {
        pushPredicate(slot);
        code.iload(lane).ishl().iload(outcome).ior().istore(outcome);
      }
    });
  }

  /** Emits the keeping of the predicates, in all lanes but those of a variable. */
  void finishLoop(int unfinished) {
    outcomes.forEach((slot, outcome) -> {
      if (isLiveOut(slot)) {
        code.aload(REGISTERS).loadConstant(slot).iload(LANES).iload(unfinished).ixor();
        code.iload(outcome);
        callStatic(
            code,
            Lanes.class,
            "setPredicate",
            void.class,
            long[].class,
            int.class,
            int.class,
            int.class);
      }
    });
  }

  private boolean isLiveOut(int slot) {
    return readFirst.contains(slot) || isNamedElsewhere.test(slot);
  }

  private CodeBuilder pushElement(int slot) {
    return code.aload(REGISTERS).iload(lane).loadConstant(slot).iadd();
  }

  private int variableOf(int slot, Map<Integer, Integer> variables, TypeKind kind) {
    return variables.computeIfAbsent(slot, _ -> code.allocateLocal(kind));
  }
}
