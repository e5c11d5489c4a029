package dev.heddle.run.sass.isa;

import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.machine.Wait;
import dev.heddle.run.sim.machine.Warp;
import java.util.ArrayList;
import java.util.List;

/**
 * A warp's convergence barriers, at which lanes that have parted at a branch wait for each other.
 *
 * <p>In each lane, a barrier's slot holds the lanes that it waits for. Nobody waits for lanes that
 * have exited or that yield, and lanes go on alone when nothing else in the warp can run.
 */
final class Convergence {
  /** Lanes that wait at a barrier. */
  private static final class Party implements Wait {
    final int barrier;
    final int lanes;
    boolean released;

    Party(int barrier, int lanes) {
      this.barrier = barrier;
      this.lanes = lanes;
    }

    int members(long[] r) {
      return (int) r[barrier + Lanes.first(lanes)];
    }

    @Override
    public boolean tryFinish() {
      return released;
    }

    @Override
    public String describe() {
      return "at a convergence barrier";
    }
  }

  private final List<Party> parties = new ArrayList<>();

  static Convergence of(Warp warp) {
    return warp.attachment(Convergence.class, Convergence::new);
  }

  void arrive(Warp warp, long[] r, int barrier, int lanes) {
    for (int rest = lanes; rest != 0; ) {
      int same = Lanes.agreeing(r, barrier, rest);
      if (((int) r[barrier + Lanes.first(same)] & warp.paths().live() & ~same) != 0) {
        Party party = new Party(barrier, same);
        parties.add(party);
        warp.paths().block(same, party);
      }
      rest &= ~same;
    }
    settle(warp, r, 0);
  }

  /** Has a barrier's other members stop waiting for some lanes. */
  static void withdraw(long[] r, int barrier, int lanes) {
    for (int rest = lanes; rest != 0; ) {
      int same = Lanes.agreeing(r, barrier, rest);
      int members = (int) r[barrier + Lanes.first(same)];
      for (int others = members & ~same; others != 0; others &= others - 1) {
        int slot = barrier + Lanes.first(others);
        r[slot] &= (int) r[slot] == members ? ~same : -1;
      }
      rest &= ~same;
    }
  }

  /** Releases the lanes that have nobody left to wait for, but for some that yield. */
  void settle(Warp warp, long[] r, int yielding) {
    int live = warp.paths().live();
    int stopped = warp.gathered();
    for (int i = 0; i < parties.size(); i++) {
      Party party = parties.get(i);
      int present = company(party, r);
      if ((party.members(r) & live & ~present & ~yielding) == 0) {
        release(r, party.barrier, present);
        settle(warp, r, yielding);
        return;
      }
      stopped |= party.lanes;
    }
    if (!parties.isEmpty() && (live & ~stopped) == 0) {
      release(r, parties.getLast().barrier, company(parties.getLast(), r));
    }
  }

  /** Returns the lanes that wait at a party's barrier for the same members. */
  private int company(Party party, long[] r) {
    int lanes = 0;
    for (Party other : parties) {
      if (other.barrier == party.barrier && other.members(r) == party.members(r)) {
        lanes |= other.lanes;
      }
    }
    return lanes;
  }

  private void release(long[] r, int barrier, int lanes) {
    withdraw(r, barrier, lanes);
    for (Party party : parties) {
      party.released = (party.lanes & lanes) != 0;
    }
    parties.removeIf(party -> party.released);
  }
}
