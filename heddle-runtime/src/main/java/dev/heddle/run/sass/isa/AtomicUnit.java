package dev.heddle.run.sass.isa;

import static dev.heddle.run.sass.isa.Steps.join;

import dev.heddle.run.sim.isa.AtomicOps;
import dev.heddle.run.sim.isa.FloatForm;
import dev.heddle.run.sim.isa.Lanewise;
import dev.heddle.run.sim.machine.Access;
import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.machine.Port;
import dev.heddle.run.sim.machine.Site.Operation;
import dev.heddle.run.sim.machine.Site.Role;
import dev.heddle.run.sim.number.Arithmetic;
import dev.heddle.run.sim.ptx.Space;
import dev.heddle.run.sim.ptx.Type;
import java.util.List;
import java.util.Locale;

/** Atomics, and with them {@code mbarrier}. Lanes act one after another, from the lowest. */
final class AtomicUnit {
  /** The low word of an mbarrier is this less the arrivals that a phase expects. */
  private static final int EXPECTED_BIAS = 0x4000_0000;

  private static final List<String> MASKABLE = List.of("CAS", "AND", "OR", "XOR");

  /** The letters of all spaces. */
  private static final String ANYWHERE = "GSL";

  private AtomicUnit() {}

  /**
   * {@code ATOM [done,] old, [address], [expected,] value}. A generic one may ask whether its space
   * has the operation. Where it has not, ptxas's code goes on to do the work another way.
   */
  static void update(Decoder d) {
    Arguments in = d.operands();
    Steps s = d.steps();
    boolean returns = !d.mnemonic().opcode().equals("RED");
    boolean countsLanes = d.mnemonic().has("POPC");
    String name =
        d.mnemonic()
            .oneOf(
                "ADD", "MIN", "MAX", "INC", "DEC", "AND", "OR", "XOR", "EXCH", "CAS", "CAST",
                "ARRIVE");
    d.mnemonic().ignore("SPIN");
    Type type = type(d);
    Token done = in.optionalPredicate();
    Token target = returns ? in.next() : Token.of("RZ");
    Role role = type.bytes() == 4 && MASKABLE.contains(name) ? Role.MASKABLE : Role.ORDINARY;
    Access access = MemoryUnit.access(d, MemoryUnit.space(d), Operation.ATOMIC, type.bytes(), role);
    int expected = name.startsWith("CAS") ? value(d, type) : s.constant(0);
    int value = countsLanes || name.equals("ARRIVE") ? s.constant(1) : value(d, type);
    boolean inShared = !type.isFloat() && (type.bytes() == 4 || name.matches("CAS|EXCH"));
    String spaces = Arguments.isDiscarded(done) ? ANYWHERE : inShared ? "GS" : "G";
    int old =
        apply(d, access, function(d, countsLanes ? "ADD" : name, type), value, expected, spaces);
    if (!Arguments.isDiscarded(done)) {
      int address = s.ofLane((_, r, lane) -> access.address(r, lane));
      in.setPredicate(done, s.test(address, address, (generic, _) -> isIn(spaces, generic)));
    }
    // CAST gives whether it stored.
    int result =
        name.equals("CAST") ? s.map(old, expected, (a, b) -> type.extend(a ^ b) == 0 ? 1 : 0) : old;
    in.set(target, result, type.bits());
  }

  /**
   * {@code ARRIVES.LDGSTSBAR} arrives at an mbarrier once a lane's copies are done, as they are.
   */
  static void arriveAfterCopies(Decoder d) {
    d.mnemonic().oneOf("LDGSTSBAR");
    d.mnemonic().oneOf("64");
    Access access = MemoryUnit.access(d, Space.SHARED, Operation.ATOMIC, Long.BYTES, Role.ORDINARY);
    int zero = d.steps().constant(0);
    apply(d, access, (old, _, _) -> arrive(old), zero, zero, ANYWHERE);
  }

  /** Adds the step that updates memory, and returns the slot of the old values. */
  private static int apply(
      Decoder d, Access access, Lanewise.Ternary function, int value, int expected, String spaces) {
    int old = d.steps().temporary();
    int bytes = access.site().bytes();
    d.steps()
        .run((warp, r, lanes) -> {
          Port port = access.begin(warp);
          for (int rest = lanes; rest != 0; rest &= rest - 1) {
            int lane = Lanes.first(rest);
            long address = access.address(r, lane);
            if (isIn(spaces, address)) {
              long index = port.locate(lane, address);
              r[old + lane] = port.load(index, bytes);
              long updated = function.apply(r[old + lane], r[value + lane], r[expected + lane]);
              port.report(
                  index, AtomicOps.changedBytes(access.site(), port.store(index, bytes, updated)));
            }
          }
        });
    return old;
  }

  /** Returns the new value as a function of the old one, the operand, and the expected one. */
  private static Lanewise.Ternary function(Decoder d, String name, Type type) {
    if (type.isFloat() && name.equals("ADD")) {
      FloatForm form = FloatUnit.form(d, FloatForm.formatOf(type));
      Arithmetic arithmetic = new Arithmetic(form.format(), d.mnemonic().rounding());
      return Lanewise.packed(
          type, (old, b, _) -> form.write(arithmetic.add(form.read(old), form.read(b))));
    }
    if (type.isFloat()) {
      throw new Unsupported("floating-point ." + name);
    }
    return switch (name) {
      case "CAS", "CAST" -> (old, b, expected) -> type.extend(old ^ expected) == 0 ? b : old;
      case "ARRIVE" -> (old, _, _) -> arrive(old);
      default -> AtomicOps.integerUpdate(name.toLowerCase(Locale.ROOT), type);
    };
  }

  /** The high word counts up to its top bit, which is the phase, and then starts again. */
  private static long arrive(long mbarrier) {
    int count = (int) (mbarrier >>> Integer.SIZE) + 1;
    if ((count & Integer.MAX_VALUE) == 0) {
      count |= ((int) mbarrier - EXPECTED_BIAS) & Integer.MAX_VALUE;
    }
    return join(mbarrier, count);
  }

  private static boolean isIn(String spaces, long generic) {
    return spaces.contains(MemoryUnit.letterOf(generic));
  }

  private static int value(Decoder d, Type type) {
    return type.bits() == Long.SIZE ? d.operands().pair() : d.operands().word();
  }

  private static Type type(Decoder d) {
    return switch (d.mnemonic().either("32", "64", "S32", "S64", "F32", "F64", "F16x2")) {
      case "", "32" -> Type.U32;
      case "64" -> Type.U64;
      case String name -> Type.valueOf(name.toUpperCase(Locale.ROOT));
    };
  }
}
