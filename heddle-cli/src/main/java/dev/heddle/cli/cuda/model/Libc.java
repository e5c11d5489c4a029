package dev.heddle.cli.cuda.model;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;

/** The program's C library, and the calling of its function pointers. */
@SuppressWarnings("restricted")
public final class Libc {
  private static final int MS_ASYNC = 1;
  private static final int ARGUMENTS = 4;
  private static final int DL_INFO_BYTES = 32;

  /** All of these go in registers, so a function that takes fewer does not notice the rest. */
  private static final MethodHandle CALL =
      Linker.nativeLinker()
          .downcallHandle(
              FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG));

  private static final long MSYNC = find("msync");
  private static final long PAGE = (int) call(find("getpagesize"));

  private Libc() {}

  /** Calls a function of up to four integers or pointers. */
  public static long call(long function, long... arguments) {
    long[] all = Arrays.copyOf(arguments, ARGUMENTS);
    try {
      return (long)
          CALL.invokeExact(MemorySegment.ofAddress(function), all[0], all[1], all[2], all[3]);
    } catch (Throwable e) {
      throw new IllegalStateException("native code throws nothing", e);
    }
  }

  /** Returns zeroed pages with some room after them, so that an overrun faults; or else 0. */
  static long allocate(long bytes) {
    long address = call(find("aligned_alloc"), PAGE, (bytes + 2 * PAGE) & -PAGE);
    if (address != 0) {
      new Pointer(address).bytes(bytes).fill((byte) 0);
    }
    return address;
  }

  static void free(long address) {
    call(find("free"), address);
  }

  /** Returns whether the process has memory at all of these addresses. */
  static boolean isMapped(long address, long bytes) {
    return address > 0
        && bytes >= 0
        && (int) call(MSYNC, address & -PAGE, (address & (PAGE - 1)) + bytes, MS_ASYNC) == 0;
  }

  /** Returns the name of the program or the library that holds an address. */
  static String fileOf(long address) {
    try (Arena arena = Arena.ofConfined()) {
      Pointer info = new Pointer(arena.allocate(DL_INFO_BYTES).address());
      boolean found = (int) call(find("dladdr"), address, info.address()) != 0;
      String path = found ? info.pointerAt(0).string() : "the program";
      return path.substring(path.lastIndexOf('/') + 1);
    }
  }

  /** Writes through C's {@code stdout}, after what the program itself has printed. */
  static void print(byte[] text) {
    long stdout = new Pointer(find("stdout")).longAt(0);
    try (Arena arena = Arena.ofConfined()) {
      call(find("fwrite"), arena.allocateFrom(JAVA_BYTE, text).address(), 1, text.length, stdout);
    }
    call(find("fflush"), stdout);
  }

  /** Returns the address of a symbol of native/cuda.c. */
  public static long inDriver(String symbol) {
    // The library is loaded already, so its plain name finds ours and not NVIDIA's.
    return SymbolLookup.libraryLookup("libcuda.so.1", Arena.global()).findOrThrow(symbol).address();
  }

  private static long find(String symbol) {
    return Linker.nativeLinker().defaultLookup().findOrThrow(symbol).address();
  }
}
