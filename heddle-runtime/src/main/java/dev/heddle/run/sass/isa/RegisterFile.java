package dev.heddle.run.sass.isa;

import dev.heddle.run.sim.isa.SlotUses;
import dev.heddle.run.sim.machine.Instruction;
import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.machine.Routine;
import dev.heddle.run.sim.machine.Routine.Preset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/**
 * Gives slots of the machine to what a kernel names: registers, predicates, barriers, constants and
 * the values between an instruction's steps.
 *
 * <p>A uniform register has a value for each lane too. ptxas uses one only where all agree.
 */
final class RegisterFile implements SlotUses {
  /** The slot of the predicate that is never true. */
  static final int NEVER = Instruction.ALWAYS + Lanes.WARP_SIZE;

  private final Map<String, Integer> named = new HashMap<>();
  private final Map<Long, Integer> constantSlots = new HashMap<>();
  private final Map<Integer, Long> constants = new HashMap<>();
  private final Map<BankWord, Integer> bankWords = new HashMap<>();
  private final List<Integer> temporaries = new ArrayList<>();
  private int size = NEVER + Lanes.WARP_SIZE;

  /** Returns the slot that reading a register or predicate gives. */
  int source(String name) {
    return switch (name) {
      case "RZ", "URZ" -> constant(0);
      case "PT", "UPT" -> Instruction.ALWAYS;
      default -> target(name);
    };
  }

  /** Returns the slot that writing one changes. Nothing reads that of {@code RZ} or {@code PT}. */
  int target(String name) {
    return named.computeIfAbsent(name, _ -> allocate());
  }

  int constant(long value) {
    int slot = constantSlots.computeIfAbsent(value, _ -> allocate());
    constants.put(slot, value);
    return slot;
  }

  @Override
  public OptionalLong constantAt(int slot) {
    Long value = constants.get(slot);
    return value == null ? OptionalLong.empty() : OptionalLong.of(value);
  }

  /** No temporary outlives its instruction. */
  @Override
  public boolean isNamedOutside(int slot, int start, int end) {
    return !temporaries.contains(slot);
  }

  /** Returns the slot that each launch fills from a constant bank. */
  int bankWord(BankWord word) {
    return bankWords.computeIfAbsent(word, _ -> allocate());
  }

  /** Returns one of the slots that all instructions share for their own values. */
  int temporary(int number) {
    if (number == temporaries.size()) {
      temporaries.add(allocate());
    }
    return temporaries.get(number);
  }

  Routine.Layout layout(Environment environment) {
    List<Preset> presets = new ArrayList<>();
    presets.add(new Preset(Instruction.ALWAYS, _ -> Lanes.ALL));
    presets.add(new Preset(NEVER, _ -> 0));
    constants.forEach((slot, value) -> presets.add(new Preset(slot, _ -> value)));
    bankWords.forEach((word, slot) ->
        presets.add(
            new Preset(slot, _ -> environment.constant(word.bank(), word.offset(), word.bytes()))));
    return new Routine.Layout(size, presets, List.of(), List.of(), List.of(), 0, false);
  }

  private int allocate() {
    size += Lanes.WARP_SIZE;
    return size - Lanes.WARP_SIZE;
  }

  /** So many bytes of a constant bank. */
  record BankWord(int bank, long offset, int bytes) {}
}
