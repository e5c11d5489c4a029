package dev.heddle.run.sim.isa;

import dev.heddle.run.Fault;
import dev.heddle.run.sim.machine.Counters;
import dev.heddle.run.sim.machine.Instruction;
import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.machine.Routine.Value;
import dev.heddle.run.sim.machine.Site;
import dev.heddle.run.sim.machine.Warp;
import dev.heddle.run.sim.ptx.Operand;
import dev.heddle.run.sim.ptx.Space;
import dev.heddle.run.sim.ptx.Type;
import dev.heddle.run.sim.ptx.Variable;

/** Loads and stores of the parameters of calls, whose bytes are kept in registers. */
final class ParameterOps extends Instruction {
  private final boolean loads;
  private final int[] values;
  private final Type type;
  private final int first;
  private final int offset;
  private final int width;

  private ParameterOps(boolean loads, int[] values, Type type, int first, int offset, int width) {
    this.loads = loads;
    this.values = values;
    this.type = type;
    this.first = first;
    this.offset = offset;
    this.width = width;
  }

  /** Decodes a load (whose address is operand 1) or a store, if it is of such a parameter. */
  static boolean decode(Decoding d, int addressOperand, int[] values, Type type) {
    if (!(d.operand(addressOperand) instanceof Operand.Address address) || address.base() == null) {
      return false;
    }
    Variable parameter = d.operands().declared(address.base());
    if (!d.slots().isInRegisters(parameter)) {
      return false;
    }
    Value storage = d.slots().valueOf(parameter);
    int bytes = values.length * type.bytes();
    long offset = address.offset();
    boolean outside = offset < 0 || offset > storage.bytes() - bytes;
    if (outside || offset % bytes != 0) {
      String what =
          " access of " + bytes + " bytes at offset " + offset + " of " + parameter.name();
      return outside
          ? d.fault(Fault.Kind.OUT_OF_BOUNDS, "out-of-bounds" + what)
          : d.fault(Fault.Kind.MISALIGNED, "misaligned" + what);
    }
    return d.emit(
        new ParameterOps(
            addressOperand == 1, values, type, storage.slot(), (int) offset, d.slots().width()));
  }

  @Override
  public void execute(Warp warp, long[] r, int lanes) {
    Counters counters = warp.worker().counters();
    if (counters != null) {
      Site.Operation operation = loads ? Site.Operation.LOAD : Site.Operation.STORE;
      counters.count(Space.PARAM, operation, values.length * type.bytes(), Integer.bitCount(lanes));
    }
    for (int i = 0; i < values.length; i++) {
      int at = offset + i * type.bytes();
      int word = first + (at >>> 3) * width;
      int shift = 8 * (at & 7);
      long field = Lanewise.mask(type.bits()) << shift;
      for (int rest = lanes; rest != 0; rest &= rest - 1) {
        int lane = Lanes.first(rest);
        if (loads) {
          r[values[i] + lane] = type.extend(r[word + lane] >>> shift);
        } else {
          r[word + lane] = (r[word + lane] & ~field) | ((r[values[i] + lane] << shift) & field);
        }
      }
    }
  }
}
