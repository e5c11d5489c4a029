package dev.heddle.run.sim.machine;

import dev.heddle.run.Fault;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The lanes of a warp that have reached a {@link Collective}, and their operands. */
public final class Gathering {
  /** Lanes at one instruction with one member mask. */
  private final class Party implements Wait {
    final Collective instruction;
    final long[] registers;
    final int lanes;
    final int members;
    boolean done;

    Party(Collective instruction, long[] registers, int lanes, int members) {
      this.instruction = instruction;
      this.registers = registers;
      this.lanes = lanes;
      this.members = members;
    }

    @Override
    public boolean tryFinish() {
      return done;
    }

    @Override
    public String describe() {
      String absent = Lanes.toString(members & warp.paths().live() & ~lanes);
      return "at " + instruction.name + " for lanes " + absent + " of its warp";
    }
  }

  private final Warp warp;
  private final Party[] parties = new Party[Lanes.WARP_SIZE];
  private int waiting;

  /** The party that is being served, if it had to wait for no other, which is the usual case. */
  private @Nullable Party alone;

  Gathering(Warp warp) {
    this.warp = warp;
  }

  /** Returns a lane's operand, by its position in {@link Collective}'s list. */
  public long get(int lane, int operand) {
    Party party = partyOf(lane);
    return party.registers[party.instruction.operands[operand] + lane];
  }

  /** Returns an operand of some lanes, by lane. */
  public long[] getAll(int lanes, int operand) {
    if (alone != null && lanes == Lanes.ALL) {
      int slot = alone.instruction.operands[operand];
      return Arrays.copyOfRange(alone.registers, slot, slot + Lanes.WARP_SIZE);
    }
    long[] values = new long[Lanes.WARP_SIZE];
    for (int rest = lanes; rest != 0; rest &= rest - 1) {
      values[Lanes.first(rest)] = get(Lanes.first(rest), operand);
    }
    return values;
  }

  /** Returns those of some lanes in which an operand has the same 32 bits as in the first. */
  public int agreeing(int lanes, int operand) {
    if (alone != null) {
      return Lanes.agreeing(alone.registers, alone.instruction.operands[operand], lanes);
    }
    int same = 0;
    for (int rest = lanes; rest != 0; rest &= rest - 1) {
      boolean equal =
          (int) get(Lanes.first(rest), operand) == (int) get(Lanes.first(lanes), operand);
      same |= equal ? Integer.lowestOneBit(rest) : 0;
    }
    return same;
  }

  /** Sets an operand of some lanes, each to its own value. */
  public void setEach(int lanes, int operand, long[] values) {
    if (alone != null && lanes == Lanes.ALL) {
      System.arraycopy(
          values, 0, alone.registers, alone.instruction.operands[operand], values.length);
      return;
    }
    for (int rest = lanes; rest != 0; rest &= rest - 1) {
      set(Lanes.first(rest), operand, values[Lanes.first(rest)]);
    }
  }

  public void setAll(int lanes, int operand, long value) {
    for (int rest = lanes; rest != 0; rest &= rest - 1) {
      set(Lanes.first(rest), operand, value);
    }
  }

  /** Returns the registers of a whole warp, unless its lanes are in different calls. */
  @SuppressWarnings("ReferenceEquality")
  public long @Nullable [] commonRegisters() {
    if (alone != null) {
      return alone.registers;
    }
    for (Party party : parties) {
      if (party.registers != parties[0].registers) {
        return null;
      }
    }
    return parties[0].registers;
  }

  public void set(int lane, int operand, long value) {
    Party party = partyOf(lane);
    party.registers[party.instruction.operands[operand] + lane] = value;
  }

  /** Returns those of some lanes in which a predicate operand is true. */
  public int getPredicate(int lanes, int operand) {
    int values = 0;
    for (int rest = lanes; rest != 0; ) {
      Party party = partyOf(Lanes.first(rest));
      values |= (int) party.registers[party.instruction.operands[operand]] & party.lanes;
      rest &= ~party.lanes;
    }
    return values;
  }

  public void setPredicate(int lanes, int operand, int values) {
    for (int rest = lanes; rest != 0; ) {
      Party party = partyOf(Lanes.first(rest));
      Lanes.setPredicate(party.registers, party.instruction.operands[operand], party.lanes, values);
      rest &= ~party.lanes;
    }
  }

  int waiting() {
    return waiting;
  }

  void arrive(Collective instruction, long[] registers, int lanes) {
    int slot = instruction.members;
    for (int rest = lanes; rest != 0; ) {
      int same = slot < 0 ? rest : Lanes.agreeing(registers, slot, rest);
      int everyone = slot == Collective.WHOLE_WARP ? Lanes.ALL : lanes;
      int members = slot < 0 ? everyone : (int) registers[slot + Lanes.first(same)];
      if ((same & ~members) != 0) {
        int lane = Lanes.first(same & ~members);
        String cause = "lane " + lane + " is not in its own member mask " + Lanes.toString(members);
        throw new Halt(Fault.Kind.DIVERGENCE, lane, cause);
      }
      gather(new Party(instruction, registers, same, members));
      rest &= ~same;
    }
  }

  /** Completes what was waiting only for lanes that have exited since. */
  void retry() {
    for (int rest = waiting; rest != 0; ) {
      Party party = parties[Lanes.first(rest)];
      tryComplete(party);
      rest &= waiting & ~party.lanes;
    }
  }

  private Party partyOf(int lane) {
    return alone != null ? alone : parties[lane];
  }

  private void gather(Party party) {
    if ((party.members & warp.paths().live()) == party.lanes) {
      alone = party;
      party.instruction.perform(warp, this, party.lanes);
      return;
    }
    for (int rest = party.lanes; rest != 0; rest &= rest - 1) {
      parties[Lanes.first(rest)] = party;
    }
    waiting |= party.lanes;
    tryComplete(party);
    if (!party.done) {
      warp.paths().block(party.lanes, party);
    }
  }

  private void tryComplete(Party party) {
    int lanes = party.members & warp.paths().live();
    if ((lanes & ~waiting) != 0) {
      return;
    }
    for (int rest = lanes; rest != 0; rest &= ~parties[Lanes.first(rest)].lanes) {
      if (!canMeet(party, parties[Lanes.first(rest)])) {
        return;
      }
    }
    for (int rest = lanes; rest != 0; rest &= ~parties[Lanes.first(rest)].lanes) {
      parties[Lanes.first(rest)].done = true;
    }
    waiting &= ~lanes;
    alone = null;
    party.instruction.perform(warp, this, lanes);
  }

  private boolean canMeet(Party party, Party other) {
    if (party.members != other.members) {
      return false;
    }
    Collective ours = party.instruction;
    if (!ours.equals(other.instruction) && (ours.aligned || other.instruction.aligned)) {
      String cause =
          "the warp is split over two aligned instructions: lanes "
              + Lanes.toString(party.lanes)
              + " are at this "
              + ours.name
              + ", and lanes "
              + Lanes.toString(other.lanes)
              + " at another "
              + other.instruction.name;
      throw new Halt(Fault.Kind.DIVERGENCE, Lanes.first(party.lanes), cause);
    }
    return ours.name.equals(other.instruction.name);
  }
}
