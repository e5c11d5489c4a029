package dev.heddle.run.sim.machine;

import dev.heddle.run.DeviceException;
import dev.heddle.run.Dim3;
import dev.heddle.run.Launch;
import dev.heddle.run.Limit;
import dev.heddle.run.Place;
import dev.heddle.run.SimulatorOptions;
import dev.heddle.run.sim.memory.ModuleImage;
import dev.heddle.run.sim.memory.Region;
import dev.heddle.run.sim.memory.RegionMap;
import dev.heddle.run.sim.ptx.Space;
import dev.heddle.run.sim.ptx.Statement;
import dev.heddle.run.sim.ptx.Variable;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.Set;

/** One launch: its shape, and what all its threads share. */
public final class Grid {
  private static final Dim3 ONE = Dim3.of(1);
  private static final int WORKSPACE_BYTES = 8;

  private final ModuleImage image;
  private final Launch launch;
  private final Dim3 clusterSize;
  private final Dim3[] threads;
  private final int width;
  private final boolean lockstep;
  private final boolean mapped;
  private final RegionMap parameters = RegionMap.of(Space.PARAM);
  private final IdentityHashMap<Variable, Region> arguments = new IdentityHashMap<>();
  private final SharedLayout sharedLayout;
  private final SimulatorOptions options;
  private final Rules rules;
  private final OutputStream output;
  private final IdentityHashMap<Routine, long[]> templates = new IdentityHashMap<>();
  private final Region workspace;
  private Monitor monitor = Monitor.NONE;
  private boolean watched;

  /** Where lanes have waited in vain for the rest of their warp, as they do with a lock. */
  final Set<Instruction> waitedInVain = new HashSet<>();

  /** Makes a launch whose cluster size, if it has clusters, is given. */
  public Grid(ModuleImage image, Launch launch, SimulatorOptions options, Rules rules) {
    this.image = image;
    this.launch = launch;
    clusterSize = launch.cluster().orElse(ONE);
    threads = new Dim3[(int) launch.block().count()];
    Arrays.setAll(threads, thread -> coordinates(thread, launch.block()));
    width = (int) Math.min(launch.block().count(), Lanes.WARP_SIZE);
    mapped = image.memory().hasMappedMemory();
    lockstep = image.isLockstep();
    sharedLayout = new SharedLayout(image.module(), launch.sharedBytes(), rules);
    this.options = options;
    this.rules = rules;
    output = new BufferedOutputStream(options.output());
    watched = options.statistics();
    workspace =
        launch.cooperative()
            ? regions(Space.GLOBAL).allocate("the grid's barrier", WORKSPACE_BYTES, Long.BYTES)
            : Region.NONE;
  }

  /** Frees what the launch took from the device. */
  public void release() {
    if (launch.cooperative()) {
      regions(Space.GLOBAL).free(workspace);
    }
  }

  /**
   * Returns a {@code %envreg}. Numbers 1 and 2 hold the high and the low half of the address at
   * which cooperative groups keep the grid's barrier, and 0 in an ordinary launch.
   */
  public int environmentRegister(int number) {
    return (int) (number == 1 ? workspace.base() >>> 32 : number == 2 ? workspace.base() : 0);
  }

  /** Returns the coordinates of an element of a shape, with x varying fastest. */
  public static Dim3 coordinates(long number, Dim3 shape) {
    long row = number / shape.x();
    return new Dim3((int) (number % shape.x()), (int) (row % shape.y()), (int) (row / shape.y()));
  }

  /** Gives a kernel's parameter its bytes. */
  public void pass(Variable parameter, byte[] bytes) {
    Region region = parameters.allocate(parameter.name(), parameter.size(), parameter.alignment());
    region.write(0, bytes);
    arguments.put(parameter, region);
  }

  /** Returns the region of one of the kernel's parameters. */
  public Region argument(Variable parameter) {
    return Objects.requireNonNull(arguments.get(parameter));
  }

  /** Adds a monitor, which sees each event after those before it. */
  public void watchWith(Monitor watcher) {
    monitor = monitor.equals(Monitor.NONE) ? watcher : new MonitorPair(monitor, watcher);
    watched = true;
  }

  public ModuleImage image() {
    return image;
  }

  public Launch launch() {
    return launch;
  }

  public Dim3 clusterSize() {
    return clusterSize;
  }

  /** Returns the grid's size in clusters. */
  public Dim3 clusters() {
    Dim3 blocks = launch.grid();
    return new Dim3(
        blocks.x() / clusterSize.x(), blocks.y() / clusterSize.y(), blocks.z() / clusterSize.z());
  }

  /** Returns the coordinates of the block with a {@link Block#number}. */
  public Dim3 blockIndex(long number) {
    Dim3 cluster = coordinates(number / clusterSize.count(), clusters());
    Dim3 within = coordinates(number % clusterSize.count(), clusterSize);
    return new Dim3(
        cluster.x() * clusterSize.x() + within.x(),
        cluster.y() * clusterSize.y() + within.y(),
        cluster.z() * clusterSize.z() + within.z());
  }

  /** Returns the coordinates of a thread with some number in its block. */
  public Dim3 threadIndex(int thread) {
    return threads[thread];
  }

  /** Describes a thread, given by its number in its block, at a statement. */
  public Place place(long block, int thread, Statement statement) {
    return new Place(
        blockIndex(block),
        threadIndex(thread),
        statement.line(),
        image.module().sourceOf(statement));
  }

  public int warpsPerBlock() {
    return (int) Math.ceilDiv(launch.block().count(), Lanes.WARP_SIZE);
  }

  /** Returns how many lanes a register has room for, which is fewer than 32 in small blocks. */
  public int width() {
    return width;
  }

  /** Returns whether a warp runs one side of a branch to its end before the other. */
  public boolean isLockstep() {
    return lockstep;
  }

  /** Returns whether any global memory is the host program's own. */
  public boolean hasMappedMemory() {
    return mapped;
  }

  public SharedLayout sharedLayout() {
    return sharedLayout;
  }

  public SimulatorOptions options() {
    return options;
  }

  /** Returns the size of each thread's stack, or of the heap. */
  public long limit(Limit limit) {
    return Math.max(image.memory().limit(limit), rules.least(limit));
  }

  public Monitor monitor() {
    return monitor;
  }

  /** Returns the registers with which a routine's calls start in this launch. */
  long[] templateOf(Routine routine, Worker worker) {
    long[] template = templates.get(routine);
    if (template == null) {
      worker.needsOrder();
      template = routine.layout().template(this);
      templates.put(routine, template);
    }
    return template;
  }

  void print(byte[] text) {
    try {
      output.write(text);
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  void flush() {
    try {
      output.flush();
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  Rules rules() {
    return rules;
  }

  /** Returns whether a turn may end anywhere, and not only at a jump. */
  boolean hasExactTurns() {
    return options.schedule() != 0 || rules == Rules.FIRST_RELEASE;
  }

  boolean isWatched() {
    return watched;
  }

  /** Returns the global, constant or parameter regions. */
  RegionMap regions(Space space) {
    return space == Space.PARAM ? parameters : image.memory().regions(space);
  }

  private static DeviceException unwritable(IOException cause) {
    return new DeviceException("cannot write the kernel's output: " + cause.getMessage(), cause);
  }
}
