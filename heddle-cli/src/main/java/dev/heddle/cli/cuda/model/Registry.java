package dev.heddle.cli.cuda.model;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The device code that is linked into the program. Before {@code main}, it tells which host address
 * stands for each of its kernels and variables.
 */
public final class Registry {
  private record Symbol(Library library, String name) {}

  private final Map<Long, Library> libraries = new HashMap<>();
  private final Map<Long, Library.Entry> kernels = new HashMap<>();
  private final Map<Long, Symbol> variables = new HashMap<>();

  /** The host's pointer to each managed variable, which has to be filled in. */
  private final Map<Pointer, Symbol> managed = new HashMap<>();

  private final Set<Library> withManagedInUse = new HashSet<>();

  /** Adds a fat binary, whose wrapper's address is its handle from then on. */
  public void add(Pointer wrapper) {
    String name = Libc.fileOf(wrapper.address());
    libraries.put(wrapper.address(), Library.registered(name, wrapper));
  }

  public void addKernel(long handle, long host, String name) {
    kernels.put(host, library(handle).entry(name));
  }

  public void addVariable(long handle, long host, String name) {
    variables.put(host, new Symbol(library(handle), name));
  }

  public void addManagedVariable(long handle, Pointer host, String name) {
    managed.put(host, new Symbol(library(handle), name));
  }

  /** Forgets a fat binary, and returns its code. */
  public Library remove(long handle) {
    Library library = library(handle);
    libraries.remove(handle);
    kernels.values().removeIf(entry -> entry.library().equals(library));
    variables.values().removeIf(symbol -> symbol.library.equals(library));
    managed.values().removeIf(symbol -> symbol.library.equals(library));
    withManagedInUse.remove(library);
    return library;
  }

  public Library.Entry kernel(long host) {
    Library.Entry entry = kernels.get(host);
    if (entry == null) {
      throw new CudaException(Result.INVALID_FUNCTION, "the function is no kernel");
    }
    return entry;
  }

  /** Returns the variable for a host address, if the program has registered one. */
  public Optional<Allocation> variable(long host, Context context) {
    return Optional.ofNullable(variables.get(host))
        .map(symbol -> context.load(symbol.library).variable(symbol.name));
  }

  /** Points the host at a fat binary's managed variables, before it first uses one. */
  public void shareManagedVariables(long handle, Context context) {
    withManagedInUse.add(library(handle));
    restoreManagedVariables(context);
  }

  /** The host asks only once, but the variables move when the device is reset. */
  void restoreManagedVariables(Context context) {
    managed.forEach((host, symbol) -> {
      if (withManagedInUse.contains(symbol.library)) {
        host.setLong(context.load(symbol.library).variable(symbol.name).address());
      }
    });
  }

  /** Returns the oldest GPU from sm_80 on that runs all the code so far, or else sm_80. */
  GpuModel suitableGpu() {
    return Arrays.stream(GpuModel.values())
        .filter(gpu -> gpu.architecture >= GpuModel.SM_80.architecture)
        .filter(gpu -> libraries.values().stream().allMatch(library -> library.suits(gpu)))
        .findFirst()
        .orElse(GpuModel.SM_80);
  }

  private Library library(long handle) {
    return requireNonNull(libraries.get(handle), "the fat binary has not been registered");
  }
}
