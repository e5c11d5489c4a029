package dev.heddle.run;

import dev.heddle.run.Declarations.Variable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** PTX that a {@link Device} has loaded. Its variables keep their values between launches. */
public final class PtxModule implements AutoCloseable {
  private static final int NAMES_SHOWN = 10;

  private final Device device;
  private final String name;
  private final String ptx;
  private final LoadedModule loaded;
  private final Declarations declarations;
  private final Map<String, Buffer> variables = new HashMap<>();
  private boolean launched;

  PtxModule(Device device, String name, String ptx, LoadedModule loaded) {
    this.device = device;
    this.name = name;
    this.ptx = ptx;
    this.loaded = loaded;
    this.declarations = loaded.declarations();
  }

  /** Returns the names of the kernels. */
  public List<String> kernelNames() {
    return List.copyOf(declarations.kernels().keySet());
  }

  /** Returns the names of the {@code .global} and {@code .const} variables. */
  public List<String> variableNames() {
    return declarations.variables().stream().map(Variable::name).toList();
  }

  /** Returns a kernel, by its name in the PTX. */
  public Kernel kernel(String kernel) {
    List<Parameter> parameters = declarations.kernels().get(kernel);
    if (parameters == null) {
      throw missing("kernel", kernel, kernelNames());
    }
    return new Kernel(device, this, kernel, parameters);
  }

  /**
   * Returns the kernel with a name in the PTX, or else the only one whose C++ name is or contains
   * {@code wanted}, such as {@code scale<float>}.
   */
  public Kernel findKernel(String wanted) {
    List<String> found = KernelNames.matching(kernelNames(), wanted);
    if (found.size() > 1) {
      throw new IllegalArgumentException(
          name + " has " + found.size() + " kernels that fit '" + wanted + "': " + some(found));
    }
    return kernel(found.isEmpty() ? wanted : found.getFirst());
  }

  /** Returns a variable's memory, which lives as long as this module. */
  public Buffer variable(String variable) {
    synchronized (device) {
      checkOpen();
      Buffer whole = variables.computeIfAbsent(variable, this::locate);
      return whole.as(whole.type());
    }
  }

  /** Frees the code and the variables. */
  @Override
  public void close() {
    synchronized (device) {
      if (device.forget(this)) {
        variables.values().forEach(Buffer::close);
        loaded.close();
      }
    }
  }

  /** Returns the device's module for a launch, which may change its variables. */
  LoadedModule forLaunch() {
    checkOpen();
    launched = true;
    return loaded;
  }

  KernelNeeds needsOf(String kernel) {
    checkOpen();
    return loaded.needsOf(kernel);
  }

  /** Returns what a recording of the next launch needs to know. */
  Subject forRecording() {
    boolean asLoaded = !launched && variables.isEmpty();
    return new Subject(
        device.backend(), device.schedule(), device.hasWeakMemory(), ptx, forLaunch(), asLoaded);
  }

  private Buffer locate(String wanted) {
    for (Variable variable : declarations.variables()) {
      if (variable.name().equals(wanted)) {
        long address = loaded.addressOf(wanted);
        return device.adopt(
            new Buffer(device, wanted, variable.elementType(), address, variable.bytes(), false));
      }
    }
    throw missing("variable", wanted, variableNames());
  }

  private void checkOpen() {
    if (!device.holds(this)) {
      throw new IllegalStateException("module " + name + " is closed");
    }
  }

  private IllegalArgumentException missing(String what, String wanted, List<String> known) {
    return new IllegalArgumentException(
        name + " has no " + what + " '" + wanted + "'; it has " + some(known));
  }

  private static String some(List<String> names) {
    List<String> shown = names.stream().limit(NAMES_SHOWN).map(KernelNames::describe).toList();
    String rest = names.size() > NAMES_SHOWN ? ", ..." : "";
    return names.isEmpty() ? "none" : String.join(", ", shown) + rest;
  }
}
