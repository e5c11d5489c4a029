package dev.heddle.run.sim.machine;

import dev.heddle.run.Limit;
import dev.heddle.run.Place;
import dev.heddle.run.sim.memory.Fingerprint;
import dev.heddle.run.sim.ptx.Statement;
import java.util.IdentityHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Up to 32 threads, and what they own. An {@link Interpreter} runs them. */
public final class Warp {
  /**
   * What a look at memory that another thread may be about to change counts as, in instructions.
   */
  private static final int POLL_COST = 64;

  private final Worker worker;
  private final Grid grid;
  private final Block block;
  private final int index;
  private final @Nullable ThreadStack[] stacks;
  private final AsyncCopies copies = new AsyncCopies(this);
  private final IdentityHashMap<Class<?>, Object> attachments = new IdentityHashMap<>(2);
  private final Interpreter interpreter;

  /** How many instructions this turn may have, has had, and how many of those were polls. */
  private int turn;

  private int executed;
  private int polls;

  Warp(Worker worker, Block block, int index, Routine kernel) {
    this.worker = worker;
    this.block = block;
    this.index = index;
    grid = worker.grid();
    stacks = new ThreadStack[grid.width()];
    interpreter = new Interpreter(this, kernel);
  }

  public Worker worker() {
    return worker;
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

  /** Returns the lanes that the warp starts with. */
  public int lanes() {
    long threads = Math.min(grid.launch().block().count() - firstThread(), Lanes.WARP_SIZE);
    return (int) ((1L << threads) - 1);
  }

  public Interpreter interpreter() {
    return interpreter;
  }

  /** Returns how the lanes are divided. */
  public Paths paths() {
    return interpreter().paths;
  }

  /** Returns state that only some instructions need, which is made when it is first asked for. */
  public <T> T attachment(Class<T> type, Supplier<T> fresh) {
    Object known = attachments.get(type);
    if (known == null) {
      known = fresh.get();
      attachments.put(type, known);
    }
    return type.cast(known);
  }

  /** Returns the lanes that have stopped at a collective instruction, for others to join them. */
  public int gathered() {
    return interpreter().gathering.waiting();
  }

  public AsyncCopies copies() {
    return copies;
  }

  public ThreadStack stack(int lane) {
    ThreadStack stack = stacks[lane];
    if (stack == null) {
      stack = new ThreadStack(worker.garbage(), lane, grid.limit(Limit.STACK));
      stacks[lane] = stack;
    }
    return stack;
  }

  /** Returns whether the warp may go on before others get a turn. */
  boolean hasTurn() {
    return executed + POLL_COST * polls < turn;
  }

  /** Counts instructions that the interpreter has run. */
  void spend(int instructions) {
    executed += instructions;
  }

  /** Notes that the running lanes may be spinning, so that other threads get a turn sooner. */
  public void poll() {
    polls++;
    worker.polled = true;
  }

  /** Notes that the interpreter has ended some threads. What waited only for them goes on. */
  void exited(int lanes) {
    worker.changed();
    block.cluster().barrier().exited(this, lanes);
    if (interpreter.live() == 0) {
      block.warpExited(this);
    }
  }

  /** Describes one of the threads at a statement. */
  public Place place(int lane, Statement statement) {
    return grid.place(block.number(), firstThread() + lane, statement);
  }

  /** Runs about so many instructions, and returns whether it could run at all. */
  boolean run(int instructions, int pathChoice) {
    turn = instructions;
    executed = 0;
    polls = 0;
    return interpreter.run(pathChoice);
  }

  int turn() {
    return turn;
  }

  int executed() {
    return executed;
  }

  int polls() {
    return polls;
  }

  long fingerprint() {
    long digest = interpreter.fingerprint();
    for (ThreadStack stack : stacks) {
      digest = stack == null ? digest : Fingerprint.of(digest, stack.regions().fingerprint());
    }
    return digest;
  }
}
