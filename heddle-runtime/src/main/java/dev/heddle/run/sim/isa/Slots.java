package dev.heddle.run.sim.isa;

import dev.heddle.run.sim.machine.Grid;
import dev.heddle.run.sim.machine.Routine;
import dev.heddle.run.sim.machine.Routine.Local;
import dev.heddle.run.sim.machine.Routine.Preset;
import dev.heddle.run.sim.machine.Routine.Value;
import dev.heddle.run.sim.ptx.Operand;
import dev.heddle.run.sim.ptx.PtxFunction;
import dev.heddle.run.sim.ptx.Space;
import dev.heddle.run.sim.ptx.Statement;
import dev.heddle.run.sim.ptx.Type;
import dev.heddle.run.sim.ptx.Variable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Lays out a function's registers: those it uses, its constants, and its parameters' bytes. */
final class Slots implements SlotUses {
  private static final int MAX_SLOTS = 1 << 26;

  private final Program program;
  private final PtxFunction function;
  private final int width;
  private final IdentityHashMap<Variable, Integer> values = new IdentityHashMap<>();
  private final IdentityHashMap<Variable, Integer> addresses = new IdentityHashMap<>();
  private final Map<Long, Integer> constants = new HashMap<>();
  private final List<Local> locals = new ArrayList<>();
  private final List<Preset> presets = new ArrayList<>();
  private final Map<Integer, Long> constantsBySlot = new HashMap<>();

  /** The first and the last statement that name each register. */
  private int[] firstNamed = {};

  private int[] lastNamed = {};
  private int statement = -1;
  private final int sink;
  private boolean growsStack;
  private int size;

  Slots(Program program, PtxFunction function) {
    this.program = program;
    this.function = function;
    width = program.width();
    constant(-1); // Instruction.ALWAYS
    sink = allocate(2);
    if (!function.isKernel()) {
      stackAddressedParameters();
    }
  }

  /** Notes which statement the next slots are for. They come in order. */
  void enter(int pc) {
    statement = pc;
  }

  @Override
  public boolean isNamedOutside(int slot, int start, int end) {
    return firstNamed[slot / width] < start || lastNamed[slot / width] >= end;
  }

  @Override
  public OptionalLong constantAt(int slot) {
    Long value = constantsBySlot.get(slot);
    return value == null ? OptionalLong.empty() : OptionalLong.of(value);
  }

  /** Returns the distance from one register of a wide value to the next. */
  int width() {
    return width;
  }

  /** Returns where results that nothing wants go. */
  int sink() {
    return sink;
  }

  /** Returns the first of some fresh registers. */
  int allocate(long registers) {
    if (registers > (MAX_SLOTS - size) / width) {
      throw program.module().error(function.line(), function.name() + " needs too many registers");
    }
    int first = size / width;
    size += (int) registers * width;
    if (size / width > firstNamed.length) {
      firstNamed = Arrays.copyOf(firstNamed, 2 * size / width);
      lastNamed = Arrays.copyOf(lastNamed, 2 * size / width);
    }
    // Only lone registers are followed, so the parts of a wider value count as named everywhere.
    Arrays.fill(firstNamed, first, size / width, registers == 1 ? statement : -1);
    Arrays.fill(lastNamed, first, size / width, statement);
    return first * width;
  }

  int constant(long value) {
    Integer slot = constants.get(value);
    if (slot == null) {
      slot = bound(_ -> value);
      constants.put(value, slot);
      constantsBySlot.put(slot, value);
    }
    return slot;
  }

  /** Returns the slot of a value that each launch works out once. */
  int bound(ToLongFunction<Grid> value) {
    int slot = allocate(1);
    presets.add(new Preset(slot, value));
    return slot;
  }

  /** Returns the registers that hold a register variable or a device function's parameter. */
  Value valueOf(Variable variable) {
    boolean vector = variable.space() == Space.REGISTER && variable.vector() > 1;
    long bytes = vector ? (long) variable.vector() * Long.BYTES : variable.size();
    Integer slot = values.get(variable);
    if (slot == null) {
      slot = allocate(Math.max((bytes + 7) >>> 3, 1));
      values.put(variable, slot);
    }
    lastNamed[slot / width] = statement;
    return new Value(slot, bytes, variable.type() == Type.PRED);
  }

  /** Returns whether a variable is a parameter whose bytes are kept in registers. */
  boolean isInRegisters(Variable variable) {
    return variable.space() == Space.PARAM
        && !addresses.containsKey(variable)
        && !isArgument(variable);
  }

  /** Returns the slot of the address that a variable has in its own space. */
  int addressOf(Variable variable) {
    if (isArgument(variable)) {
      return placed(variable, grid -> grid.argument(variable).base());
    }
    return switch (variable.space()) {
      case GLOBAL, CONST -> constant(program.image().regionOf(variable).base());
      case SHARED -> placed(variable, grid -> grid.sharedLayout().addressOf(variable));
      default -> stack(variable, null);
    };
  }

  /** Notes that the function allocates on the stack as it runs. */
  void growStack() {
    growsStack = true;
  }

  Routine.Layout finish() {
    enter(Integer.MAX_VALUE);
    List<Value> parameters = function.isKernel() ? List.of() : valuesOf(function.parameters());
    List<Value> results = valuesOf(function.results());
    int stackMark = allocate(1);
    boolean usesStack = growsStack || !locals.isEmpty();
    return new Routine.Layout(size, presets, parameters, results, locals, stackMark, usesStack);
  }

  private List<Value> valuesOf(List<Variable> variables) {
    List<Value> list = new ArrayList<>();
    for (Variable variable : variables) {
      list.add(valueOf(variable));
    }
    return list;
  }

  private boolean isArgument(Variable variable) {
    return function.isKernel() && function.parameters().contains(variable);
  }

  private int placed(Variable variable, ToLongFunction<Grid> address) {
    return addresses.computeIfAbsent(variable, _ -> bound(address));
  }

  private int stack(Variable variable, @Nullable Value value) {
    Integer slot = addresses.get(variable);
    if (slot == null) {
      slot = allocate(1);
      addresses.put(variable, slot);
      locals.add(new Local(variable, slot, value));
    }
    return slot;
  }

  /** A parameter whose address is taken lives on the stack, for every access in the function. */
  private void stackAddressedParameters() {
    for (Statement statement : function.body()) {
      String mnemonic = statement.mnemonic();
      if ((mnemonic.startsWith("mov.") || mnemonic.startsWith("cvta."))
          && statement.operands().size() == 2
          && statement.operands().get(1) instanceof Operand.Name name) {
        Variable variable = statement.scope().variable(name.text());
        if (variable != null && variable.space() == Space.PARAM && isOwn(variable)) {
          stack(variable, valueOf(variable));
        }
      }
    }
  }

  private boolean isOwn(Variable variable) {
    return function.parameters().contains(variable) || function.results().contains(variable);
  }
}
