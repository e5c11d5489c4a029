package dev.heddle.run.sass.isa;

import dev.heddle.run.sim.isa.BarrierOps;
import dev.heddle.run.sim.isa.Lanewise;
import dev.heddle.run.sim.machine.Collective;
import dev.heddle.run.sim.machine.Gathering;
import dev.heddle.run.sim.machine.Instruction;
import dev.heddle.run.sim.machine.Warp;
import java.util.Locale;

/** Convergence barriers, and the barriers of warps and blocks. */
final class BarrierUnit {
  /** The register that {@code BAR.RED} leaves for {@code B2R}: the count, or the predicate. */
  private static final String COUNT = "barrier count";

  private static final String VERDICT = "barrier verdict";

  private BarrierUnit() {}

  /** {@code BSSY B, label} makes the running lanes a barrier's members. The label is a comment. */
  static void enlist(Decoder d) {
    int barrier = barrier(d, d.operands().next());
    d.operands().next();
    d.steps().run((_, r, lanes) -> WarpUnit.fill(r, barrier, lanes, lanes));
  }

  static void converge(Decoder d) {
    d.kernel().endExclusive();
    int barrier = barrier(d, d.operands().next());
    d.steps()
        .add(
            Lanewise.control(
                (warp, r, lanes) -> Convergence.of(warp).arrive(warp, r, barrier, lanes)));
  }

  /** {@code BREAK [p,] B}. */
  static void withdraw(Decoder d) {
    int condition = d.operands().predicate(d.operands().optionalPredicate());
    int barrier = barrier(d, d.operands().next());
    d.steps()
        .run((warp, r, lanes) -> {
          int leaving = lanes & (int) r[condition];
          Convergence.withdraw(r, barrier, leaving);
          WarpUnit.fill(r, barrier, leaving, 0);
          Convergence.of(warp).settle(warp, r, 0);
        });
  }

  /** {@code BMOV} saves a barrier in a register around a call, or restores it. */
  static void move(Decoder d) {
    Arguments in = d.operands();
    d.mnemonic().oneOf("32");
    Token target = in.next();
    if (!target.isRegister()) {
      d.steps().assign(barrier(d, target), in.word());
      return;
    }
    int barrier = barrier(d, in.next());
    in.set(target, barrier);
    if (d.mnemonic().has("CLEAR")) {
      d.steps().assign(barrier, d.steps().constant(0));
    }
  }

  /**
   * Lanes that may be spinning let those go on that wait for them, and that may hold their lock.
   */
  static void giveWay(Decoder d) {
    if (d.mnemonic().opcode().equals("NANOSLEEP")) {
      d.operands().word();
    }
    d.steps()
        .run((warp, r, lanes) -> {
          warp.poll();
          Convergence.of(warp).settle(warp, r, lanes);
        });
  }

  /** {@code .EXCLUSIVE} keeps lanes with different masks apart until the next {@code BSYNC}. */
  static void synchronizeWarp(Decoder d) {
    int mask = d.operands().word();
    if (d.mnemonic().has("EXCLUSIVE")) {
      d.steps().assign(d.kernel().beginExclusive(), mask);
    }
    gather(
        d,
        new Collective("WARPSYNC", mask, false) {
          @Override
          protected void perform(Warp warp, Gathering gathering, int lanes) {}
        });
  }

  /** {@code BAR id, [threads,] [vote]}. One register for both has the threads in its high half. */
  static void synchronizeBlock(Decoder d) {
    Arguments in = d.operands();
    Steps s = d.steps();
    d.mnemonic().ignore("DEFER_BLOCKING");
    String kind = d.mnemonic().oneOf("SYNC", "ARV", "RED");
    String reduction = kind.equals("RED") ? d.mnemonic().oneOf("POPC", "AND", "OR") : "";
    Token first = in.next();
    int id = in.word(first);
    int threads = s.constant(0);
    if (in.remaining() > 0 && !in.atPredicate()) {
      Token second = in.next();
      boolean packed = first.isRegister() && second.equals(first);
      threads = packed ? s.map(id, bits -> (bits >>> 16) & 0xfff) : in.word(second);
    }
    id = s.map(id, bits -> bits & 0xf);
    int vote = kind.equals("RED") ? in.predicate() : Instruction.ALWAYS;
    int result = d.kernel().file().target(reduction.equals("POPC") ? COUNT : VERDICT);
    String name = kind.equals("ARV") ? "arrive" : kind.toLowerCase(Locale.ROOT);
    gather(
        d, BarrierOps.arrival(name, reduction.toLowerCase(Locale.ROOT), id, threads, vote, result));
  }

  /** {@code B2R.RESULT count[, verdict]}. */
  static void readResult(Decoder d) {
    Arguments in = d.operands();
    d.mnemonic().oneOf("RESULT");
    in.set(in.next(), d.kernel().file().source(COUNT));
    in.setPredicate(in.optionalPredicate(), d.kernel().file().source(VERDICT));
  }

  /** Lanes that stop at a collective may be the last that could run. */
  private static void gather(Decoder d, Collective collective) {
    d.steps()
        .add(
            Lanewise.control((warp, r, lanes) -> {
              collective.execute(warp, r, lanes);
              Convergence.of(warp).settle(warp, r, 0);
            }));
  }

  private static int barrier(Decoder d, Token token) {
    if (!token.name().matches("B\\d+")) {
      throw new Unsupported("barrier " + token.name());
    }
    return d.kernel().file().target(token.name());
  }
}
