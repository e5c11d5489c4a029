package dev.heddle.run.sim.isa;

import dev.heddle.run.sim.machine.Access;
import dev.heddle.run.sim.machine.Instruction;
import java.util.List;
import java.util.function.LongBinaryOperator;

/**
 * An instruction that works in each lane alone, and says how, so that {@link LoopCompiler} can join
 * it with its neighbours. Both ways of running it call the same function.
 */
abstract class LaneStep extends Instruction {
  /** What a step does in one lane. The numbers are slots. */
  sealed interface Form {
    /** Returns the registers that the step writes, predicates apart. */
    default List<Integer> written() {
      return switch (this) {
        case Apply apply -> List.of(apply.target());
        case Select select -> List.of(select.target());
        case Read read -> List.of(read.target());
        case Load load -> load.targets();
        case Test _, Logic _ -> List.of();
      };
    }
  }

  /** Applies a function of {@link Lanewise}'s, which takes as many values as there are sources. */
  record Apply(int target, Object function, List<Integer> sources) implements Form {}

  /** Sets a predicate to a condition on two values. */
  record Test(int target, Lanewise.Condition condition, int a, int b) implements Form {}

  /** Sets a predicate to a bitwise function of two others. */
  record Logic(int target, LongBinaryOperator function, int a, int b) implements Form {}

  record Select(int target, int ifTrue, int ifFalse, int predicate) implements Form {}

  /** Reads a special register that never changes. */
  record Read(int target, SpecialRegisters.Reader reader) implements Form {}

  /** A weak load of consecutive elements of so many bytes, whose sign fills so many bits. */
  record Load(List<Integer> targets, Access access, int bytes, int unused) implements Form {}

  final Form form;

  LaneStep(Form form) {
    this.form = form;
  }
}
