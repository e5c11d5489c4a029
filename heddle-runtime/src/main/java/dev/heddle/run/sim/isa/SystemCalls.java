package dev.heddle.run.sim.isa;

import dev.heddle.run.Fault;
import dev.heddle.run.Limit;
import dev.heddle.run.sim.machine.Halt;
import dev.heddle.run.sim.machine.Warp;
import dev.heddle.run.sim.memory.DeviceMemory;
import java.nio.charset.StandardCharsets;

/** The functions that the CUDA driver defines for every module. */
public final class SystemCalls {
  private final String name;
  private final Warp warp;
  private final int lane;
  private final long[] arguments;
  private final ThreadMemory memory;

  private SystemCalls(String name, Warp warp, int lane, long[] arguments) {
    this.name = name;
    this.warp = warp;
    this.lane = lane;
    this.arguments = arguments;
    memory = new ThreadMemory(warp, lane, "read by " + name);
  }

  /** Calls a function that the module only declares, in one lane, and returns its result. */
  public static long call(String name, Warp warp, int lane, long... arguments) {
    warp.worker().needsOrder();
    return new SystemCalls(name, warp, lane, arguments).call();
  }

  private long call() {
    DeviceMemory device = warp.grid().image().memory();
    return switch (name) {
      case "vprintf" -> print();
      case "malloc" ->
          device.malloc(argument(0), warp.grid().limit(Limit.HEAP), warp.worker().garbage());
      case "free" -> {
        if (argument(0) != 0 && !device.free(argument(0))) {
          String block = "0x" + Long.toHexString(argument(0));
          throw new Halt(
              Fault.Kind.OTHER, lane, "free of " + block + ", which is no live block from malloc");
        }
        yield 0;
      }
      case "__assertfail" -> {
        String where = text(1) + ":" + (int) argument(2) + ": " + text(3);
        throw new Halt(Fault.Kind.ASSERTION, lane, where + ": assertion `" + text(0) + "` failed");
      }
      default ->
          throw new Halt(
              Fault.Kind.UNSUPPORTED,
              lane,
              "call of " + name + ", which the module does not define");
    };
  }

  /** Returns the number of arguments, as CUDA's {@code printf} does. */
  private long print() {
    if (argument(0) == 0) {
      return -1;
    }
    Printf printf = new Printf(memory, argument(1));
    warp.worker().print(printf.format(memory.string(argument(0), Integer.MAX_VALUE)));
    return printf.argumentCount();
  }

  private String text(int index) {
    String bytes = argument(index) == 0 ? "" : memory.string(argument(index), Integer.MAX_VALUE);
    return new String(bytes.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8);
  }

  private long argument(int index) {
    if (index >= arguments.length) {
      throw new Halt(Fault.Kind.OTHER, lane, name + " is called with too few arguments");
    }
    return arguments[index];
  }
}
