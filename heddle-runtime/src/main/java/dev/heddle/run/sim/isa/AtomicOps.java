package dev.heddle.run.sim.isa;

import dev.heddle.run.sim.isa.Lanewise.Ternary;
import dev.heddle.run.sim.machine.Access;
import dev.heddle.run.sim.machine.Instruction;
import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.machine.Ordering;
import dev.heddle.run.sim.machine.Port;
import dev.heddle.run.sim.machine.Scope;
import dev.heddle.run.sim.machine.Site;
import dev.heddle.run.sim.machine.Site.Operation;
import dev.heddle.run.sim.machine.Site.Role;
import dev.heddle.run.sim.machine.Warp;
import dev.heddle.run.sim.number.Arithmetic;
import dev.heddle.run.sim.number.Format;
import dev.heddle.run.sim.number.Rounding;
import dev.heddle.run.sim.ptx.Operand;
import dev.heddle.run.sim.ptx.Space;
import dev.heddle.run.sim.ptx.Type;
import java.util.List;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/** {@code atom} and {@code red}. Lanes act one after another, from the lowest. */
public final class AtomicOps extends Instruction {
  private final Access access;
  private final int[] targets;
  private final int[] operands;
  private final int @Nullable [] expected;
  private final int bytes;

  private final Ternary update;

  private AtomicOps(Decoding d, Operation operation) {
    String name = d.oneOf("add", "cas", "exch", "and", "or", "xor", "inc", "dec", "min", "max");
    Type type = d.type(16, name.equals("cas") || name.equals("exch") ? 128 : 64);
    int count = MemoryOps.vectorLength(d);
    if (count * type.bytes() > 16) {
      throw d.error("an atomic is at most 16 bytes wide");
    }
    int next = operation == Operation.ATOMIC ? 1 : 0;
    access =
        d.operands().address(next++, d.space(), site(d, operation, name, count * type.bytes()));
    expected = name.equals("cas") ? MemoryOps.registers(d, next++, count, type, false) : null;
    operands = MemoryOps.registers(d, next, count, type, false);
    targets = operation == Operation.ATOMIC ? results(d, count, type) : new int[0];
    bytes = Math.min(type.bytes(), Long.BYTES);
    update = update(name, type);
    d.has("noftz");
    d.has("mmio");
    MemoryOps.takeCacheHints(d);
  }

  static boolean decode(Decoding d) {
    return switch (d.opcode()) {
      case "atom" -> d.emit(new AtomicOps(d, Operation.ATOMIC).simplest(d));
      case "red" -> d.emit(new AtomicOps(d, Operation.REDUCTION).simplest(d));
      default -> false;
    };
  }

  /** Returns the new value from the old one, the operand, and whether the memory is global. */
  static Ternary update(String name, Type type) {
    return type.isFloat() ? floatUpdate(name, type) : integerUpdate(name, type);
  }

  /** Returns an integer operation, of those that {@code redux} has too. */
  public static Ternary integerUpdate(String name, Type type) {
    return switch (name) {
      case "add" -> (old, b, global) -> old + b;
      case "and" -> (old, b, global) -> old & b;
      case "or" -> (old, b, global) -> old | b;
      case "xor" -> (old, b, global) -> old ^ b;
      case "min" -> (old, b, global) -> IntegerOps.compare(type, old, b) < 0 ? old : b;
      case "max" -> (old, b, global) -> IntegerOps.compare(type, old, b) > 0 ? old : b;
      case "inc" -> (old, b, global) -> IntegerOps.compare(type, old, b) >= 0 ? 0 : old + 1;
      case "dec" ->
          (old, b, global) ->
              type.extend(old) == 0 || IntegerOps.compare(type, old, b) > 0 ? b : old - 1;
      default -> (old, b, global) -> b;
    };
  }

  @Override
  public void execute(Warp warp, long[] r, int lanes) {
    Port port = access.begin(warp);
    long[] old = new long[operands.length];
    for (int rest = lanes; rest != 0; rest &= rest - 1) {
      int lane = Lanes.first(rest);
      long index = port.locate(lane, access.address(r, lane));
      boolean matches = true;
      for (int i = 0; i < old.length; i++) {
        old[i] = port.load(index + (long) i * bytes, bytes);
        matches &=
            expected == null || ((old[i] ^ r[expected[i] + lane]) & Lanewise.mask(8 * bytes)) == 0;
      }
      port.report(index, matches ? write(port, r, lane, index, old) : 0);
      for (int i = 0; i < targets.length; i++) {
        r[targets[i] + lane] = old[i];
      }
    }
  }

  /** Most atomics only count, which is quicker and does not keep blocks from running ahead. */
  private Instruction simplest(Decoding d) {
    boolean unread = targets.length == 0 || d.function().uses().isUnread(d.operand(0));
    if (!unread
        || expected != null
        || operands.length > 1
        || access.site().role() != Role.ORDINARY) {
      return this;
    }
    LongBinaryOperator inGlobal = (old, operand) -> update.apply(old, operand, -1);
    LongBinaryOperator inShared = (old, operand) -> update.apply(old, operand, 0);
    return Lanewise.once((warp, r, lanes) -> {
      Port port = access.begin(warp);
      for (int rest = lanes; rest != 0; rest &= rest - 1) {
        int lane = Lanes.first(rest);
        long index = port.locate(lane, access.address(r, lane));
        port.reduce(
            index,
            bytes,
            r[operands[0] + lane],
            port.space() == Space.GLOBAL ? inGlobal : inShared);
        port.report(index, -1);
      }
    });
  }

  /** Writes a lane's new value, and returns the bytes that count as changed. */
  private int write(Port port, long[] r, int lane, long index, long[] old) {
    long global = port.space() == Space.GLOBAL ? -1 : 0;
    long changedBits = 0;
    for (int i = 0; i < old.length; i++) {
      long value = update.apply(old[i], r[operands[i] + lane], global);
      changedBits = port.store(index + (long) i * bytes, bytes, value);
    }
    return changedBytes(access.site(), changedBits);
  }

  /** Returns the bytes that count as changed by an atomic that has changed some bits. */
  public static int changedBytes(Site site, long changedBits) {
    if (site.role() != Role.MASKABLE) {
      return -1;
    }
    int changed = 0;
    for (int i = 0; i < Integer.BYTES; i++) {
      changed |= (byte) (changedBits >>> (8 * i)) != 0 ? 1 << i : 0;
    }
    return changed;
  }

  private static Site site(Decoding d, Operation operation, String name, int bytes) {
    boolean maskable = bytes == Integer.BYTES && List.of("cas", "and", "or", "xor").contains(name);
    return new Site(
        d.statement(),
        operation,
        bytes,
        MemoryOps.takeOrdering(d, Ordering.RELAXED),
        MemoryOps.takeScope(d, Scope.DEVICE),
        maskable ? Role.MASKABLE : Role.ORDINARY);
  }

  private static int[] results(Decoding d, int count, Type type) {
    boolean unwanted = d.operand(0) instanceof Operand.Name name && name.isSink();
    return unwanted ? new int[0] : MemoryOps.registers(d, 0, count, type, true);
  }

  /** Only {@code add.f32} on global memory flushes subnormal numbers. */
  private static Ternary floatUpdate(String name, Type type) {
    Format format = FloatForm.formatOf(type);
    if (!name.equals("add")) {
      boolean least = name.equals("min");
      return Lanewise.packed(
          type,
          (old, b, global) ->
              format.round(FloatOps.extremum(format.value(old), format.value(b), least, false)));
    }
    Arithmetic arithmetic = new Arithmetic(format, Rounding.NEAREST_EVEN);
    FloatForm inShared = new FloatForm(format, false, FloatForm.Clamp.NONE);
    FloatForm inGlobal = new FloatForm(format, type == Type.F32, FloatForm.Clamp.NONE);
    return Lanewise.packed(
        type,
        (old, b, global) -> {
          FloatForm form = global != 0 ? inGlobal : inShared;
          return form.write(arithmetic.add(form.read(old), form.read(b)));
        });
  }
}
