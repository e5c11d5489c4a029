package dev.heddle.cli.cuda.model;

import dev.heddle.cli.cuda.image.GlobalVariables;
import dev.heddle.cli.cuda.image.Images;
import dev.heddle.cli.cuda.image.PtxImage;
import dev.heddle.run.Device;
import dev.heddle.run.DeviceException;
import dev.heddle.run.PtxModule;
import java.lang.foreign.MemorySegment;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Device code that a program has handed over, and that each context loads for itself. */
public final class Library {
  private static final String NO_PTX =
      " has machine code but no PTX; rebuild it with -arch=sm_NN or code=compute_NN (nvcc),"
          + " or with --no-offload-new-driver --cuda-include-ptx=all (clang)";

  /** A kernel of a library, in no particular context. */
  public record Entry(Library library, String name) {}

  private final String name;
  private final Supplier<List<List<PtxImage>>> units;
  private final CudaException.Gravity gravity;
  private final Map<String, Entry> entries = new HashMap<>();
  private @Nullable List<String> kernelNames;

  private Library(
      String name, Supplier<List<List<PtxImage>>> units, CudaException.Gravity gravity) {
    this.name = name;
    this.units = units;
    this.gravity = gravity;
  }

  /** Returns a program's own code. Launches seldom check for errors, so one here fails the run. */
  static Library registered(String name, Pointer wrapper) {
    return new Library(name, () -> Images.unitsOf(wrapper.onwards()), CudaException.Gravity.FATAL);
  }

  /** Returns a copy of the part of some code that suits a GPU. */
  public static Library copyOf(String name, MemorySegment code, GpuModel gpu) {
    Library given = new Library(name, () -> Images.unitsOf(code), CudaException.Gravity.SHOWN);
    return joining(name, List.of(given.ptxFor(gpu)));
  }

  /** Returns the library whose units are these texts. */
  public static Library joining(String name, List<String> texts) {
    List<List<PtxImage>> units = texts.stream().map(ptx -> List.of(PtxImage.of(ptx))).toList();
    return new Library(name, () -> units, CudaException.Gravity.SHOWN);
  }

  public String name() {
    return name;
  }

  public Entry entry(String kernel) {
    return entries.computeIfAbsent(kernel, _ -> new Entry(this, kernel));
  }

  Collection<Entry> entries() {
    return entries.values();
  }

  /** Returns whether no unit has PTX for newer GPUs only. Damage is left for the load to report. */
  boolean suits(GpuModel gpu) {
    try {
      return units.get().stream().allMatch(unit -> unit.isEmpty() || best(unit, gpu).isPresent());
    } catch (IllegalArgumentException | IndexOutOfBoundsException _) {
      return true;
    }
  }

  /** Returns the newest PTX that a GPU can run, with the units linked. */
  public String ptxFor(GpuModel gpu) {
    try {
      List<String> texts = units.get().stream().map(unit -> choose(unit, gpu)).toList();
      return texts.size() == 1 ? texts.getFirst() : Device.link(name, texts);
    } catch (IllegalArgumentException | IndexOutOfBoundsException _) {
      throw new CudaException(Result.INVALID_IMAGE, name + " has a damaged fat binary", gravity);
    } catch (DeviceException e) {
      throw refusal(e);
    }
  }

  /** Returns the names of the kernels, which needs no context. */
  public List<String> kernelNames(Device device, GpuModel gpu) {
    if (kernelNames == null) {
      try (PtxModule module = load(device, gpu)) {
        kernelNames = module.kernelNames();
      }
    }
    return kernelNames;
  }

  PtxModule load(Device device, GpuModel gpu) {
    try {
      return device.load(name, GlobalVariables.aligned(ptxFor(gpu)));
    } catch (DeviceException e) {
      throw refusal(e);
    }
  }

  private String choose(List<PtxImage> unit, GpuModel gpu) {
    Optional<PtxImage> best = best(unit, gpu);
    if (best.isEmpty()) {
      String other =
          " has PTX for " + unit + ", which " + gpu + " cannot run; choose another --gpu";
      throw new CudaException(
          Result.NO_BINARY_FOR_GPU, name + (unit.isEmpty() ? NO_PTX : other), gravity);
    }
    return best.get().text().get();
  }

  private static Optional<PtxImage> best(List<PtxImage> unit, GpuModel gpu) {
    return unit.stream()
        .filter(image -> image.runsOn(gpu.architecture))
        .max(
            Comparator.comparingInt(PtxImage::architecture)
                .thenComparingInt(image -> List.of("", "f", "a").indexOf(image.suffix())));
  }

  private CudaException refusal(DeviceException cause) {
    String message = String.valueOf(cause.getMessage()).replaceFirst(": error: ", ": ");
    return new CudaException(Result.INVALID_PTX, message, gravity);
  }
}
