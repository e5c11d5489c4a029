package dev.heddle.builder;

import dev.heddle.ir.Attribute;
import dev.heddle.ir.Function;
import dev.heddle.ir.LaunchBound;
import dev.heddle.ir.Linkage;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Gives a kernel or device function its properties and its body. Each method returns this. */
public final class FunctionBuilder extends Callee {
  private static final int MOST_THREADS = 1024;
  private static final int MOST_REGISTERS = 255;

  private boolean isBeingBuilt;

  FunctionBuilder(ModuleBuilder module, Function function) {
    super(module, function);
  }

  /**
   * Builds the body. One that returns nothing may simply end.
   *
   * @throws BuildException also for what only the whole body shows: a missing return, a label that
   *     is not bound, or a phi that lacks a value
   */
  public FunctionBuilder body(Consumer<CodeBuilder> instructions) {
    require(!isBeingBuilt && function.isDeclaration(), "already has a body");
    OpenBody code = new OpenBody(module, function);
    isBeingBuilt = true;
    try {
      instructions.accept(new CodeBuilder(code));
      code.finish();
    } finally {
      isBeingBuilt = false;
      code.close();
    }
    return this;
  }

  /** Lets other modules call this function, and keeps it in the PTX even if this one does not. */
  public FunctionBuilder exported() {
    module.requireBuilding();
    function.setLinkage(Linkage.EXTERNAL);
    return this;
  }

  /** Has calls of this device function always inlined, or never. The default is by its size. */
  public FunctionBuilder inline(boolean always) {
    require(!function.isKernel(), "is a kernel, which nothing calls");
    int others = function.attributes() & ~(Attribute.ALWAYS_INLINE | Attribute.NO_INLINE);
    function.setAttributes(others | (always ? Attribute.ALWAYS_INLINE : Attribute.NO_INLINE));
    return this;
  }

  /** Promises that this kernel's blocks have at most so many threads. */
  public FunctionBuilder maxThreads(int threads) {
    return bound(LaunchBound.MAX_THREADS, MOST_THREADS, threads);
  }

  /** Demands that this kernel's blocks have exactly this shape. */
  public FunctionBuilder blockSize(int x, int y, int z) {
    return bound(LaunchBound.REQUIRED_THREADS, MOST_THREADS, x, y, z);
  }

  /** Groups this kernel's blocks into clusters of this shape, from sm_90 on. */
  public FunctionBuilder clusterSize(int x, int y, int z) {
    return bound(LaunchBound.CLUSTER_SIZE, Integer.MAX_VALUE, x, y, z);
  }

  /** Asks ptxas to leave room for so many of this kernel's blocks on one multiprocessor. */
  public FunctionBuilder minBlocksPerMultiprocessor(int blocks) {
    return bound(LaunchBound.MIN_BLOCKS_PER_SM, Integer.MAX_VALUE, blocks);
  }

  /** Limits the registers that ptxas gives each thread of this kernel. */
  public FunctionBuilder maxRegisters(int registers) {
    return bound(LaunchBound.MAX_REGISTERS, MOST_REGISTERS, registers);
  }

  private FunctionBuilder bound(LaunchBound bound, int limit, int... numbers) {
    require(function.isKernel(), "is not a kernel, so it has no launch bounds");
    List<Integer> all = new ArrayList<>();
    long product = 1;
    for (int number : numbers) {
      product *= number;
      require(product > 0 && product <= limit, "needs a launch bound from 1 to " + limit);
      all.add(number);
    }
    function.setLaunchBound(bound, List.copyOf(all));
    return this;
  }

  private void require(boolean holds, String problem) {
    module.requireBuilding();
    if (!holds) {
      throw new BuildException("function '" + function.name() + "' " + problem);
    }
  }
}
