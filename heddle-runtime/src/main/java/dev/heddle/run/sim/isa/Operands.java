package dev.heddle.run.sim.isa;

import dev.heddle.run.sim.machine.Access;
import dev.heddle.run.sim.machine.Site;
import dev.heddle.run.sim.memory.Windows;
import dev.heddle.run.sim.ptx.Operand;
import dev.heddle.run.sim.ptx.Operand.Literal;
import dev.heddle.run.sim.ptx.Operand.Name;
import dev.heddle.run.sim.ptx.PtxFunction;
import dev.heddle.run.sim.ptx.Space;
import dev.heddle.run.sim.ptx.Type;
import dev.heddle.run.sim.ptx.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Turns a statement's operands into slots. What takes work, such as a negated predicate or a
 * special register, is emitted as a step before the instruction's own.
 */
final class Operands {
  private static final int FIRST_PAIRING_ARCHITECTURE = 100;
  private static final String COMPONENTS = "xyzwrgba";

  private final Decoding d;

  Operands(Decoding d) {
    this.d = d;
  }

  /** Returns the slot of a value; a {@code wide} one may be in a register wider than its type. */
  int source(Operand operand, Type type, boolean wide) {
    if (operand instanceof Literal literal && type == Type.B128) {
      int low = d.slots().allocate(2);
      d.emit(MoveOps.copy(low, d.slots().constant(literal.bits())));
      d.emit(MoveOps.copy(low + d.slots().width(), d.slots().constant(0)));
      return low;
    }
    if (operand instanceof Literal literal) {
      return d.slots().constant(type == Type.PRED && literal.bits() != 0 ? -1 : literal.as(type));
    }
    if (!(operand instanceof Name name) || (name.negated() && type != Type.PRED)) {
      throw d.error("expected a register or a number of type ." + type);
    }
    int slot = named(name.text(), type, wide);
    if (!name.negated() && name.offset() == 0) {
      return slot;
    }
    int result = d.slots().allocate(1);
    d.emit(
        type == Type.PRED
            ? Lanewise.logic(result, slot, slot, (a, b) -> ~a)
            : IntegerOps.add(result, slot, d.slots().constant(name.offset())));
    return result;
  }

  /** Returns the slot of a result. */
  int target(Operand operand, Type type, boolean wide) {
    if (!(operand instanceof Name name) || name.negated() || name.offset() != 0) {
      throw d.error("expected a register of type ." + type + " for the result");
    }
    return name.isSink() ? d.slots().sink() : register(name.text(), type, wide);
  }

  /** Returns the slots of the results {@code d|p}, of which the predicate may be left out. */
  int[] targetPair(Operand operand, Type type) {
    return operand instanceof Operand.Pair pair
        ? new int[] {target(pair.first(), type, false), target(pair.second(), Type.PRED, false)}
        : new int[] {target(operand, type, false), d.slots().sink()};
  }

  /** Returns the slots of so many values, in braces or in one vector register. */
  int[] vector(Operand operand, int count, Type type, boolean written) {
    List<Operand> elements =
        count == 1 && !(operand instanceof Operand.Vector) ? List.of(operand) : elementsOf(operand);
    if (elements.size() != count) {
      throw d.error("expected a vector of " + count + " values");
    }
    int[] slots = new int[count];
    for (int i = 0; i < count; i++) {
      Operand element = elements.get(i);
      boolean masked = element instanceof Name name && name.isSink() && d.opcode().equals("st");
      slots[i] = written || masked ? target(element, type, true) : source(element, type, true);
    }
    return slots;
  }

  /** Returns a vector's elements, or none if the operand is no vector. */
  List<Operand> elementsOf(Operand operand) {
    if (operand instanceof Operand.Vector vector) {
      return vector.elements();
    }
    Variable register = operand instanceof Name name ? variable(name.text()) : null;
    if (register == null || register.space() != Space.REGISTER || register.vector() == 1) {
      return List.of();
    }
    List<Operand> components = new ArrayList<>();
    for (int i = 0; i < Math.min(register.vector(), 4); i++) {
      components.add(new Name(register.name() + "." + COMPONENTS.charAt(i), false, 0));
    }
    return components;
  }

  /** Takes an operand in brackets, as the address of an access. */
  Access address(int index, Space space, Site site) {
    if (!(d.operand(index) instanceof Operand.Address address)) {
      throw d.error("operand " + (index + 1) + " must be an address in brackets");
    }
    if (address.base() == null) {
      return new Access(site, space, d.slots().constant(0), Long.SIZE, address.offset());
    }
    Variable base = declared(address.base());
    if (base.space() == Space.REGISTER) {
      if (base.type().bits() < Short.SIZE || base.type().bits() > Long.SIZE) {
        throw d.error(base.name() + " cannot hold an address");
      }
      int slot = d.slots().valueOf(base).slot();
      return new Access(site, space, slot, base.type().bits(), address.offset());
    }
    if (space != Space.GENERIC && Windows.startOf(space) != Windows.startOf(base.space())) {
      throw d.error(base.name() + " is in ." + base.space() + " memory");
    }
    return new Access(site, base.space(), addressOf(base), Long.SIZE, address.offset());
  }

  /** Returns the slot of a register, or of a component of a vector register. */
  int register(String name, Type type, boolean wide) {
    Variable register = variable(name);
    int component = 0;
    if (register == null && name.length() > 2 && name.charAt(name.length() - 2) == '.') {
      register = variable(name.substring(0, name.length() - 2));
      component = COMPONENTS.indexOf(name.charAt(name.length() - 1)) % 4;
    }
    if (register == null || component < 0 || component >= register.vector()) {
      throw d.error(name + " is not declared");
    }
    if (register.space() != Space.REGISTER) {
      throw d.error(name + " is not a register");
    }
    return slotOf(register, type, wide) + component * d.slots().width();
  }

  @Nullable Variable variable(String name) {
    return d.statement().scope().variable(name);
  }

  Variable declared(String name) {
    Variable variable = variable(name);
    if (variable == null) {
      throw d.error(name + " is not declared");
    }
    return variable;
  }

  private int slotOf(Variable register, Type type, boolean wide) {
    int bits = register.type().bits();
    boolean fits = bits == type.bits() || (wide && bits > type.bits() && bits <= Long.SIZE);
    if (!fits) {
      throw d.error(
          register.name() + " is a ." + register.type() + ", which does not fit ." + type);
    }
    return d.slots().valueOf(register).slot();
  }

  private int named(String name, Type type, boolean wide) {
    Variable variable = variable(name);
    if (variable != null && variable.space() == Space.REGISTER) {
      return slotOf(variable, type, wide);
    }
    PtxFunction function = d.function().program().module().function(name);
    if (variable == null && function == null) {
      int special = SpecialRegisters.read(d, name, type);
      return special >= 0 ? special : register(name, type, wide);
    }
    if (type.bits() < Integer.SIZE || type.bits() > Long.SIZE) {
      throw d.error("the address of " + name + " does not fit ." + type);
    }
    if (variable != null
        && variable.space() == Space.SHARED
        && d.image().module().architecture() >= FIRST_PAIRING_ARCHITECTURE) {
      return AddressOps.withRank(d, addressOf(variable));
    }
    return variable != null
        ? addressOf(variable)
        : d.slots().constant(d.image().addressOf(Objects.requireNonNull(function)));
  }

  private int addressOf(Variable variable) {
    if (d.slots().isInRegisters(variable)) {
      throw d.error("the address of " + variable.name() + " cannot be taken here");
    }
    return d.slots().addressOf(variable);
  }
}
