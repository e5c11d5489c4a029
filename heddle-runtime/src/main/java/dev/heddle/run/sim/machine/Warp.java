package dev.heddle.run.sim.machine;

import dev.heddle.run.Fault;
import dev.heddle.run.Limit;
import dev.heddle.run.Place;
import dev.heddle.run.sim.memory.Fingerprint;
import dev.heddle.run.sim.ptx.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Up to 32 threads, and the loop that interprets them. */
public final class Warp {
  /**
   * What a look at memory that another thread may be about to change counts as, in instructions.
   */
  private static final int POLL_COST = 64;

  /** How many instructions, and how many polls, parked lanes wait for before they go on alone. */
  private static final int PATIENCE = 1 << 20;

  private static final int POLL_IMPATIENCE = PATIENCE / 256;

  /** The patience at a place where it has run out before. */
  private static final int SHORT_PATIENCE = PATIENCE / 32;

  private final Grid grid;
  private final Block block;
  private final int index;
  private final Paths paths;
  private final Gathering gathering = new Gathering(this);
  private final @Nullable ThreadStack[] stacks;
  private final AsyncCopies copies = new AsyncCopies(this);
  private @Nullable Wait held;
  private int budget;
  private int impatience;
  private int carries;

  Warp(Grid grid, Block block, int index, Routine kernel) {
    this.grid = grid;
    this.block = block;
    this.index = index;
    stacks = new ThreadStack[grid.width()];
    long threads = Math.min(grid.launch().block().count() - firstThread(), Lanes.WARP_SIZE);
    int lanes = (int) ((1L << threads) - 1);
    Frame frame = new Frame(kernel, null, List.of(), lanes);
    paths = new Paths(this, frame, lanes);
    try {
      frame.enter(this, List.of());
    } catch (Halt halt) {
      throw halt.at(this, kernel.statement(0));
    }
  }

  public Grid grid() {
    return grid;
  }

  public Block block() {
    return block;
  }

  /** Returns the warp's number in its block. */
  public int index() {
    return index;
  }

  /** Returns lane 0's number in its block. */
  public int firstThread() {
    return index * Lanes.WARP_SIZE;
  }

  public Paths paths() {
    return paths;
  }

  public Gathering gathering() {
    return gathering;
  }

  public AsyncCopies copies() {
    return copies;
  }

  public ThreadStack stack(int lane) {
    ThreadStack stack = stacks[lane];
    if (stack == null) {
      stack = new ThreadStack(grid.garbage(), lane, grid.image().memory().limit(Limit.STACK));
      stacks[lane] = stack;
    }
    return stack;
  }

  /** Returns the lanes whose carry flag is set. */
  public int carries() {
    return carries;
  }

  public void setCarries(int lanes, int values) {
    carries = (carries & ~lanes) | (values & lanes);
  }

  /** Notes that the running lanes may be spinning, so that other threads get a turn sooner. */
  public void poll() {
    budget -= POLL_COST;
    impatience += POLL_IMPATIENCE;
    grid.polled = true;
  }

  /** Stops the whole warp, all of whose lanes have gathered, until a wait is over. */
  public void hold(Wait wait) {
    held = wait;
  }

  /** Ends some threads of the running path. What waited only for them goes on. */
  public void exit(int lanes) {
    paths.exit(lanes);
    grid.changed = true;
    block.cluster().barrier().exited(this, lanes);
    gathering.retry();
    if (paths.live() == 0) {
      block.warpExited();
    }
  }

  Place place(int lane, Statement statement) {
    return grid.place(block.number(), firstThread() + lane, statement);
  }

  /** Runs about so many instructions, and returns whether it could run at all. */
  boolean run(int instructions, int pathChoice) {
    budget = instructions;
    boolean ran = false;
    while (budget > 0 && (held == null || held.tryFinish())) {
      held = null;
      Path path = paths.next();
      if (path == null) {
        break;
      }
      ran = true;
      interpret(path);
    }
    if (ran && !grid.isLockstep()) {
      takeTurns(instructions, pathChoice);
    }
    return ran;
  }

  /** Returns the fault of a warp that cannot get further. */
  Halt deadlock() {
    Path path = paths.stuck();
    Wait wait = held != null ? held : path.wait;
    String cause =
        wait != null
            ? "deadlock: the thread waits " + wait.describe() + ", and no thread can end the wait"
            : "deadlock: the thread is in a loop that no thread can end";
    if (wait == null && grid.isLockstep() && path.lanes != paths.live()) {
      cause += "; before sm_70 the rest of its warp cannot run until it leaves the loop";
    }
    Statement statement = path.frame.routine.statement(wait != null ? path.pc - 1 : path.pc);
    return new Halt(Fault.Kind.DEADLOCK, Lanes.first(path.lanes), cause).at(this, statement);
  }

  boolean isWaiting() {
    return held != null || paths.stuck().wait != null;
  }

  long fingerprint() {
    long digest = Fingerprint.of(paths.fingerprint(), grid.isLockstep() ? 0 : impatience);
    for (ThreadStack stack : stacks) {
      digest = stack == null ? digest : Fingerprint.of(digest, stack.regions().fingerprint());
    }
    return digest;
  }

  /** From sm_70 on every thread makes progress, even one that the rest of its warp spins for. */
  private void takeTurns(int instructions, int pathChoice) {
    impatience = paths.hasParked() ? impatience + instructions : 0;
    if (impatience > (paths.isParkedInVain() ? SHORT_PATIENCE : PATIENCE)) {
      paths.giveUp();
      impatience = 0;
    }
    paths.rotate(pathChoice);
  }

  /** Runs a path until it splits, joins, calls or waits, or the budget is spent. */
  private void interpret(Path path) {
    Routine routine = path.frame.routine;
    Instruction[] code = routine.code;
    long[] registers = path.frame.registers;
    int active = path.lanes;
    int arrival = path.join.arrivalPc;
    boolean counting = grid.counters() != null;
    int pc = path.pc;
    try {
      while (pc != arrival && budget-- > 0) {
        Instruction instruction = code[pc];
        int lanes = active & ((int) registers[instruction.guard] ^ instruction.guardFlip);
        if (counting) {
          instruction.executions += Integer.bitCount(lanes);
        }
        if (lanes == 0) {
          pc++;
        } else if (!instruction.redirects) {
          instruction.execute(this, registers, lanes);
          pc++;
        } else if (lanes == active && instruction.target >= 0) {
          pc = instruction.target;
        } else {
          path.pc = pc + 1;
          instruction.execute(this, registers, lanes);
          return;
        }
      }
    } catch (Halt halt) {
      throw halt.at(this, routine.statement(pc));
    }
    path.pc = pc;
    if (pc == arrival) {
      paths.arrive(path);
    }
  }
}
