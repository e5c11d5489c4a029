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
 * Branches, calls and exits. A call is only a jump: the code itself keeps the return address in
 * registers.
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
    jump(d, condition, d.kernel().target(d.operands().next()));
  }

  /**
   * {@code BRA.CONV mask, label} takes the whole path or none of it. The path is convergent if it
   * has every lane of the mask, and the guard holds in all of its own.
   */
  private static void branchOnConvergence(Decoder d, boolean wanted) {
    Arguments in = d.operands();
    int guard = in.predicate(d.guard());
    int mask = in.remaining() > 1 ? in.word() : d.steps().constant(Lanes.ALL);
    int target = d.kernel().target(in.next());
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

  /**
   * {@code CALL.REL [R] label} adds the register to the label. {@code CALL.ABS} has one of them.
   */
  static void call(Decoder d) {
    Arguments in = d.operands();
    d.mnemonic().oneOf("NOINC");
    boolean absolute = d.mnemonic().oneOf("REL", "ABS").equals("ABS");
    if (in.atPredicate() || (!absolute && in.remaining() == 1)) {
      jump(d, in.predicate(in.optionalPredicate()), d.kernel().target(in.next()));
    } else if (absolute) {
      Token callee = in.next();
      callAt(
          d,
          callee.isRegister() ? in.pair(callee) : d.steps().constant(d.kernel().addressOf(callee)));
    } else {
      jumpBy(d, in.pair(), d.kernel().addressOf(in.next()));
    }
  }

  /** {@code RET.REL R label}, or {@code RET.ABS R 0x0}. */
  static void leave(Decoder d) {
    d.mnemonic().oneOf("REL", "ABS");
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

  private static void jump(Decoder d, int condition, int target) {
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

  /** One of the driver's functions is done at once, and its lanes go on after the call. */
  private static void callAt(Decoder d, int address) {
    int[] arguments = new int[SYSTEM_CALL_ARGUMENTS];
    Arrays.setAll(arguments, i -> d.operands().pair(FIRST_ARGUMENT.plus(2 * i)));
    int[] result = d.operands().targets(FIRST_ARGUMENT, 2);
    Environment environment = d.kernel().environment();
    long next = d.address() + (long) INSTRUCTION_BYTES;
    int destination =
        d.steps()
            .ofLane((warp, r, lane) -> {
              String name = environment.systemCall(r[address + lane]);
              if (name == null) {
                return r[address + lane];
              }
              long[] values = Arrays.stream(arguments).mapToLong(slot -> r[slot + lane]).toArray();
              r[result[0] + lane] = SystemCalls.call(name, warp, lane, values);
              r[result[1] + lane] = r[result[0] + lane] >>> Integer.SIZE;
              return next;
            });
    jumpBy(d, destination, 0);
  }
}
