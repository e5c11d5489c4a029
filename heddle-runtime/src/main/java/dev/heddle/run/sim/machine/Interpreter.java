package dev.heddle.run.sim.machine;

import dev.heddle.run.Fault;
import dev.heddle.run.Place;
import dev.heddle.run.sim.memory.Fingerprint;
import dev.heddle.run.sim.ptx.Statement;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs one warp's routines, in any instruction set. */
public final class Interpreter {
  /** How many instructions, and how many polls, parked lanes wait for before they go on alone. */
  private static final int PATIENCE = 1 << 20;

  private static final int POLL_IMPATIENCE = PATIENCE / 256;

  /** The patience at a place where it has run out before. */
  private static final int SHORT_PATIENCE = PATIENCE / 32;

  final Paths paths;
  final Gathering gathering;
  private final Warp warp;
  private @Nullable Wait held;
  private int impatience;
  private int carries;

  /** Puts a warp at the start of a kernel. */
  Interpreter(Warp warp, Routine kernel) {
    this.warp = warp;
    gathering = new Gathering(warp);
    Frame frame = new Frame(warp.worker(), kernel, null, List.of(), warp.lanes());
    paths = new Paths(warp, frame, warp.lanes());
    try {
      frame.enter(warp, List.of());
    } catch (Halt halt) {
      throw halt.at(warp, kernel.statement(0));
    }
  }

  /** Visits the registers of the running function and of all that it was called from. */
  public void forEachFrame(Consumer<long[]> action) {
    for (Frame frame = paths.running().frame; frame != null; frame = frame.caller()) {
      action.accept(frame.registers);
    }
  }

  /** Returns the lanes whose carry flag is set. */
  public int carries() {
    return carries;
  }

  public void setCarries(int lanes, int values) {
    carries = (carries & ~lanes) | (values & lanes);
  }

  /** Stops the whole warp, all of whose lanes have gathered, until a wait is over. */
  public void hold(Wait wait) {
    held = wait;
  }

  /** Ends some threads of the running path. What waited only for them goes on. */
  public void exit(int lanes) {
    paths.exit(lanes);
    warp.exited(lanes);
    gathering.retry();
  }

  /**
   * Runs until the warp's turn is over, and returns whether it could run at all.
   *
   * @param pathChoice which side of a divided warp runs next; 0 takes them in order
   */
  boolean run(int pathChoice) {
    boolean ran = false;
    while (warp.hasTurn() && (held == null || held.tryFinish())) {
      held = null;
      Path path = paths.next();
      if (path == null) {
        break;
      }
      ran = true;
      interpret(path);
    }
    if (ran && !warp.grid().isLockstep()) {
      takeTurns(pathChoice);
    }
    return ran;
  }

  int live() {
    return paths.live();
  }

  boolean isWaiting() {
    return held != null || paths.stuck().wait != null;
  }

  /** Returns the fault of a warp that cannot get further. */
  Halt deadlock() {
    Path path = paths.stuck();
    Wait wait = held != null ? held : path.wait;
    String cause =
        wait != null
            ? "deadlock: the thread waits " + wait.describe() + ", and no thread can end the wait"
            : "deadlock: the thread is in a loop that no thread can end";
    if (wait == null && warp.grid().isLockstep() && path.lanes != paths.live()) {
      cause += "; before sm_70 the rest of its warp cannot run until it leaves the loop";
    }
    return new Halt(Fault.Kind.DEADLOCK, cause, place());
  }

  private Place place() {
    Path path = paths.stuck();
    Statement statement = path.frame.routine.statement(isWaiting() ? path.pc - 1 : path.pc);
    return warp.place(Lanes.first(path.lanes), statement);
  }

  long fingerprint() {
    return Fingerprint.of(paths.fingerprint(), impatience);
  }

  List<Whereabouts.Group> groups() {
    return paths.groups(held);
  }

  /** From sm_70 on every thread makes progress, even one that the rest of its warp spins for. */
  private void takeTurns(int pathChoice) {
    impatience = paths.hasParked() ? impatience + warp.turn() + POLL_IMPATIENCE * warp.polls() : 0;
    if (impatience > (paths.isParkedInVain() ? SHORT_PATIENCE : PATIENCE)) {
      paths.giveUp();
      impatience = 0;
    }
    paths.rotate(pathChoice);
  }

  /**
   * Runs a path until it splits, joins, calls or waits, or the turn is over. A turn ends only at a
   * jump, unless the launch has exact turns.
   */
  private void interpret(Path path) {
    Routine routine = path.frame.routine;
    long[] registers = path.frame.registers;
    int active = path.lanes;
    int arrival = path.join.arrivalPc;
    boolean exact = warp.grid().hasExactTurns();
    Counters counters = warp.worker().counters();
    boolean fuses = !exact && counters == null && !warp.grid().options().checkRaces();
    long[] executions = counters == null ? null : counters.executionsOf(routine.statements);
    int pc = path.pc;
    for (boolean goesOn = true; goesOn && pc != arrival; goesOn &= !exact || warp.hasTurn()) {
      Run run = routine.runs[pc];
      if (run != null && fuses) {
        pc = execute(run, routine, pc, registers, active);
        continue;
      }
      Instruction instruction = routine.code[pc];
      int lanes = instruction.enabled(registers, active);
      warp.spend(1);
      if (executions != null) {
        executions[pc] += Integer.bitCount(lanes);
      }
      if (lanes == active && instruction.target >= 0) {
        pc = instruction.target;
        goesOn = warp.hasTurn();
      } else if (lanes != 0 && instruction.redirects) {
        path.pc = pc + 1;
        execute(routine, pc, registers, lanes);
        return;
      } else {
        execute(routine, pc++, registers, lanes);
      }
    }
    path.pc = pc;
    if (pc == arrival) {
      paths.arrive(path);
    }
  }

  /**
   * Executes a run, one instruction at a time for the lanes that it leaves, and returns its end.
   */
  private int execute(Run run, Routine routine, int start, long[] registers, int lanes) {
    int left = run.attempt(warp, registers, lanes);
    int end = start + run.length();
    for (int pc = start; left != 0 && pc < end; pc++) {
      execute(routine, pc, registers, routine.code[pc].enabled(registers, left));
    }
    warp.spend(end - start);
    return end;
  }

  private void execute(Routine routine, int pc, long[] registers, int lanes) {
    try {
      if (lanes != 0) {
        routine.code[pc].execute(warp, registers, lanes);
      }
    } catch (Halt halt) {
      throw halt.at(warp, routine.statement(pc));
    }
  }
}
