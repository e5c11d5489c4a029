package dev.heddle.run.sass.isa;

import static dev.heddle.run.sass.cubin.Listing.INSTRUCTION_BYTES;

import dev.heddle.run.Fault;
import dev.heddle.run.sim.isa.Lanewise;
import dev.heddle.run.sim.isa.SystemCalls;
import dev.heddle.run.sim.machine.Control;
import dev.heddle.run.sim.machine.Halt;
import dev.heddle.run.sim.machine.Instruction;
import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.machine.Warp;
import java.util.Arrays;

/**
 * Branches, calls and exits. An address is an offset in the kernel's code, and a call is only a
 * jump: the code itself keeps the return address in registers.
 */
final class BranchUnit {
  /** A function gets its arguments from this register on, and leaves its result in it. */
  private static final Token FIRST_ARGUMENT = Token.of("R4");

  private static final int SYSTEM_CALL_ARGUMENTS = 4;

  private BranchUnit() {}

  /** Returns whether an instruction moves lanes whose guard is false too. */
  static boolean readsOwnGuard(String mnemonic) {
    return mnemonic.equals("BRA.DIV");
  }

  /** {@code BRA [p,] label}. */
  static void branch(Decoder d) {
    String test = d.mnemonic().either("DIV", "CONV");
    if (!test.isEmpty()) {
      branchOnConvergence(d, test.equals("CONV"));
      return;
    }
    d.mnemonic().ignore("U"); // promises that all lanes agree
    int condition = d.operands().predicate(d.operands().optionalPredicate());
    jump(d, condition, d.kernel().addressOf(d.operands().next()));
  }

  /**
   * {@code BRA.CONV mask, label} takes the whole path or none of it. The path is convergent if it
   * has every lane of the mask, and the guard holds in all of its own.
   */
  private static void branchOnConvergence(Decoder d, boolean wanted) {
    Arguments in = d.operands();
    int guard = in.predicate(d.guard());
    int mask = in.remaining() > 1 ? in.word() : d.steps().constant(Lanes.ALL);
    int target = d.kernel().stepAt(d.kernel().addressOf(in.next()), 0);
    d.steps()
        .add(
            Lanewise.control((warp, r, lanes) -> {
              int members = (int) r[mask + Lanes.first(lanes)] & warp.paths().live();
              int absent = (members | warp.paths().active()) & ~(lanes & (int) r[guard]);
              if ((absent == 0) == wanted) {
                warp.paths().jump(lanes, target);
              }
            }));
  }

  /** {@code BRX R offset} counts from the next instruction. */
  static void branchIndirectly(Decoder d) {
    int distance = d.operands().pair();
    long offset = d.operands().remaining() > 0 ? d.operands().literal() : 0;
    jumpBy(d, distance, d.address() + INSTRUCTION_BYTES + offset);
  }

  /** {@code CALL.REL [R] label} stays in the kernel's code, and {@code CALL.ABS R} leaves it. */
  static void call(Decoder d) {
    Arguments in = d.operands();
    d.mnemonic().oneOf("NOINC");
    if (d.mnemonic().oneOf("REL", "ABS").equals("ABS")) {
      callDriver(d, in.pair());
      return;
    }
    int condition = in.predicate(in.optionalPredicate());
    if (in.remaining() == 1 || condition != Instruction.ALWAYS) {
      jump(d, condition, d.kernel().addressOf(in.next()));
    } else {
      jumpBy(d, in.pair(), d.kernel().addressOf(in.next()));
    }
  }

  /** {@code RET.REL R label}. */
  static void leave(Decoder d) {
    d.mnemonic().oneOf("REL");
    d.mnemonic().oneOf("NODEC");
    jumpBy(d, d.operands().pair(), d.kernel().addressOf(d.operands().next()));
  }

  static void readAddress(Decoder d) {
    d.operands().set(d.operands().next(), d.steps().constant(d.address()), Long.SIZE);
  }

  static void exit(Decoder d) {
    int condition = d.operands().predicate(d.operands().optionalPredicate());
    d.steps()
        .add(
            Lanewise.control((warp, r, lanes) -> {
              if ((lanes & (int) r[condition]) != 0) {
                warp.interpreter().exit(lanes & (int) r[condition]);
                Convergence.of(warp).settle(warp, r, 0);
              }
            }));
  }

  static void trap(Decoder d) {
    d.mnemonic().oneOf("TRAP");
    d.operands().literal();
    d.steps()
        .run((_, _, lanes) -> {
          throw new Halt(Fault.Kind.TRAP, Lanes.first(lanes), "trap");
        });
  }

  private static void jump(Decoder d, int condition, int address) {
    int target = d.kernel().stepAt(address, 0);
    d.steps()
        .add(
            new Control(condition == Instruction.ALWAYS ? target : -1) {
              @Override
              public void execute(Warp warp, long[] r, int lanes) {
                if ((lanes & (int) r[condition]) != 0) {
                  warp.paths().jump(lanes & (int) r[condition], target);
                }
              }
            });
  }

  /** Sends each lane to an origin plus its own distance. */
  private static void jumpBy(Decoder d, int distance, long origin) {
    KernelCode kernel = d.kernel();
    d.steps()
        .add(
            Lanewise.control((warp, r, lanes) -> {
              for (int rest = lanes; rest != 0; ) {
                int lane = Lanes.first(rest);
                int same = Lanes.agreeing(r, distance, rest);
                warp.paths().jump(same, kernel.stepAt(origin + r[distance + lane], lane));
                rest &= ~same;
              }
            }));
  }

  private static void callDriver(Decoder d, int address) {
    int[] arguments = new int[SYSTEM_CALL_ARGUMENTS];
    Arrays.setAll(arguments, i -> d.operands().pair(FIRST_ARGUMENT.plus(2 * i)));
    Environment environment = d.kernel().environment();
    int result =
        d.steps()
            .ofLane((warp, r, lane) -> {
              String name = environment.systemCall(r[address + lane]);
              if (name == null) {
                String where = "0x" + Long.toHexString(r[address + lane]);
                throw new Halt(
                    Fault.Kind.OTHER, lane, "call of " + where + ", which is no function");
              }
              long[] values = new long[arguments.length];
              Arrays.setAll(values, i -> r[arguments[i] + lane]);
              return SystemCalls.call(name, warp, lane, values);
            });
    d.operands().set(FIRST_ARGUMENT, result, Long.SIZE);
  }
}
