package dev.heddle.run.sass.isa;

import dev.heddle.run.sim.machine.Counters;
import dev.heddle.run.sim.machine.Instruction;
import dev.heddle.run.sim.machine.Warp;
import java.util.List;
import java.util.Objects;

/**
 * The timing model: the step that, before each instruction, moves its warp's clock on.
 *
 * <p>A GPU does not track dependences. ptxas encodes them in each instruction: the scoreboards to
 * wait for before it issues, one to hold until its result is written and one until its operands are
 * read, and the cycles to stall after it.
 */
final class Issue extends Instruction {
  private static final int CONTROL_BITS = 41;
  private static final int NO_SCOREBOARD = 7;

  private final int stall;
  private final int resultBoard;
  private final int operandBoard;
  private final int awaited;
  private final int latency;
  private final int predicate;
  private final int predicateFlip;

  // DEPBAR.LE waits until so few of a scoreboard's instructions are outstanding.
  private final int drainedBoard;
  private final int spared;

  /** Takes the high 64 bits of an instruction's encoding, and its words after the guard. */
  Issue(long encoding, List<String> words, Latency latency, int predicate, boolean negated) {
    int control = (int) (encoding >>> CONTROL_BITS);
    stall = Math.max(control & 0xf, 1);
    resultBoard = (control >>> 5) & 7;
    operandBoard = (control >>> 8) & 7;
    this.latency = latency.cycles();
    this.predicate = predicate;
    predicateFlip = negated ? -1 : 0;
    boolean drains = words.getFirst().equals("DEPBAR.LE");
    drainedBoard = drains ? Integer.parseInt(words.get(1).substring("SB".length())) : NO_SCOREBOARD;
    spared = drains ? Integer.decode(words.get(2)) : 0;
    int listed = 0;
    for (int i = 3; drains && i < words.size(); i++) {
      listed |= 1 << Integer.parseInt(words.get(i));
    }
    awaited = ((control >>> 11) & 0x3f) | listed;
  }

  @Override
  public void execute(Warp warp, long[] registers, int lanes) {
    Scoreboards boards = warp.attachment(Scoreboards.class, Scoreboards::new);
    long start = boards.now();
    for (int rest = awaited; rest != 0; rest &= rest - 1) {
      boards.await(Integer.numberOfTrailingZeros(rest), 0);
    }
    if (drainedBoard != NO_SCOREBOARD) {
      boards.await(drainedBoard, spared);
    }
    // An instruction that no lane executes is issued, but has no result to wait for.
    boolean executes = (((int) registers[predicate] ^ predicateFlip) & lanes) != 0;
    if (executes && resultBoard != NO_SCOREBOARD) {
      boards.hold(resultBoard, latency);
    }
    if (executes && operandBoard != NO_SCOREBOARD) {
      boards.hold(operandBoard, Math.min(latency, Latency.OPERANDS.cycles()));
    }
    boards.stall(stall);
    Counters counters = Objects.requireNonNull(warp.worker().counters());
    counters.issue(boards.now() - start);
  }
}
