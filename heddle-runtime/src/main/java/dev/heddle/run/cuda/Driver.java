package dev.heddle.run.cuda;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.heddle.run.DeviceException;
import dev.heddle.run.Fault;
import dev.heddle.run.KernelException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;

/** The CUDA driver's library. Every argument is given as a {@code long}, and narrowed as needed. */
@SuppressWarnings("restricted") // Calling native code is this class's job.
final class Driver {
  static final int SUCCESS = 0;

  /** The results that mean a kernel went wrong. Any later call in the context may return them. */
  private static final Map<Integer, Fault.Kind> FAULTS =
      Map.of(
          700, Fault.Kind.OUT_OF_BOUNDS, // CUDA_ERROR_ILLEGAL_ADDRESS
          702, Fault.Kind.OTHER, // CUDA_ERROR_LAUNCH_TIMEOUT
          710, Fault.Kind.ASSERTION, // CUDA_ERROR_ASSERT
          714, Fault.Kind.OTHER, // CUDA_ERROR_HARDWARE_STACK_ERROR
          715, Fault.Kind.OTHER, // CUDA_ERROR_ILLEGAL_INSTRUCTION
          716, Fault.Kind.MISALIGNED, // CUDA_ERROR_MISALIGNED_ADDRESS
          717, Fault.Kind.OUT_OF_BOUNDS, // CUDA_ERROR_INVALID_ADDRESS_SPACE
          718, Fault.Kind.OTHER, // CUDA_ERROR_INVALID_PC
          719, Fault.Kind.OTHER, // CUDA_ERROR_LAUNCH_FAILED
          721, Fault.Kind.OTHER); // CUDA_ERROR_TENSOR_MEMORY_LEAK

  private final Linker linker = Linker.nativeLinker();
  private final Map<DriverFunction, MethodHandle> functions = new EnumMap<>(DriverFunction.class);
  private final MethodHandle fflush =
      bind(
          linker.defaultLookup().findOrThrow("fflush"), FunctionDescriptor.of(JAVA_INT, JAVA_LONG));

  Driver(String library) {
    SymbolLookup symbols = open(library);
    for (DriverFunction function : DriverFunction.values()) {
      Optional<MemorySegment> address = symbols.find(function.symbol);
      if (address.isPresent()) {
        functions.put(function, bind(address.get(), function.descriptor()));
      } else if (function != DriverFunction.TENSOR_MAP_ENCODE) {
        throw tooOld(library, function, "11.8");
      }
    }
  }

  /** Calls a function and returns its {@code CUresult}. */
  int status(DriverFunction function, long... arguments) {
    MethodHandle handle = functions.get(function);
    if (handle == null) {
      throw tooOld("the driver", function, "12.0");
    }
    return invoke(handle, arguments);
  }

  /** Calls a function that has to succeed. */
  void call(DriverFunction function, long... arguments) {
    check(function, status(function, arguments));
  }

  /** Returns what a function stores through its first parameter; the arguments are the others. */
  long get(DriverFunction function, long... arguments) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment result = arena.allocate(JAVA_LONG);
      long[] all = new long[arguments.length + 1];
      all[0] = result.address();
      System.arraycopy(arguments, 0, all, 1, arguments.length);
      call(function, all);
      return result.get(JAVA_LONG, 0);
    }
  }

  static boolean isFault(int status) {
    return FAULTS.containsKey(status);
  }

  /** Throws a kernel's fault as a {@link KernelException}, and any other failure as the call's. */
  void check(DriverFunction function, int status) {
    Fault.Kind kind = FAULTS.get(status);
    if (kind != null) {
      throw new KernelException(
          new Fault(kind, describe(status), Optional.empty(), Optional.empty()));
    }
    if (status != SUCCESS) {
      throw new DeviceException(function.symbol + " failed: " + describe(status));
    }
  }

  /** Returns a result's name, and the driver's words for it. */
  String describe(int status) {
    return text(DriverFunction.GET_ERROR_NAME, status, "CUDA error " + status)
        + " ("
        + text(DriverFunction.GET_ERROR_STRING, status, "no description")
        + ")";
  }

  /** Device {@code printf} goes to C's buffers, which Java's own output would overtake. */
  void flushOutput() {
    invoke(fflush, 0);
  }

  private String text(DriverFunction function, int status, String unknown) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment text = arena.allocate(ADDRESS);
      return status(function, status, text.address()) == SUCCESS
          ? text.get(ADDRESS, 0).reinterpret(Long.MAX_VALUE).getString(0)
          : unknown;
    }
  }

  private MethodHandle bind(MemorySegment address, FunctionDescriptor descriptor) {
    int count = descriptor.argumentLayouts().size();
    MethodType allLongs = MethodType.methodType(int.class, Collections.nCopies(count, long.class));
    return MethodHandles.explicitCastArguments(linker.downcallHandle(address, descriptor), allLongs)
        .asSpreader(long[].class, count);
  }

  private static int invoke(MethodHandle function, long... arguments) {
    try {
      return (int) function.invokeExact(arguments);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new IllegalStateException("native code throws no checked exception", e);
    }
  }

  /** The driver has threads of its own, so it is never unloaded. */
  private static SymbolLookup open(String library) {
    try {
      return SymbolLookup.libraryLookup(library, Arena.global());
    } catch (IllegalArgumentException e) {
      throw new DeviceException(
          "no NVIDIA driver is installed: cannot load " + library + "; the simulator needs none",
          e);
    }
  }

  private static DeviceException tooOld(String library, DriverFunction missing, String version) {
    return new DeviceException(
        library
            + " lacks "
            + missing.symbol
            + "; install a driver for CUDA "
            + version
            + " or newer");
  }
}
