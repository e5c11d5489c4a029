package dev.heddle.run;

import dev.heddle.run.Manifest.Saved;
import dev.heddle.run.Verification.Difference;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Puts a recording's memory on a device, runs its launch once, and compares what that leaves. */
final class Replayer implements AutoCloseable {
  /**
   * A recorded region at its new address.
   *
   * @param initial its contents as this module was loaded, where no file says what to expect
   */
  private record Placed(Saved saved, RecordedRegion region, @Nullable MemorySegment initial) {}

  private final Folder folder;
  private final Manifest manifest;
  private final Backend backend;
  private final String moduleName;
  private final LoadedModule module;
  private final Arena initialValues = Arena.ofConfined();
  private final Relocation relocation = new Relocation();
  private final List<Placed> placed = new ArrayList<>();
  private final List<Long> allocations = new ArrayList<>();
  private final List<String> uncompared = new ArrayList<>();

  /** Loads the PTX that is to run, which need not be the recorded one. */
  Replayer(Folder folder, Manifest manifest, Backend backend, String moduleName, String ptx) {
    this.folder = folder;
    this.manifest = manifest;
    this.backend = backend;
    this.moduleName = moduleName;
    this.module = backend.load(ptx, moduleName);
  }

  /** Restores the memory and runs the launch. */
  LaunchResult run() {
    RecordedCall call = manifest.call();
    checkSignature(call);
    manifest.limits().forEach(this::raise);
    manifest.buffers().forEach(this::placeBuffer);
    Map<String, RecordedRegion> variables = RecordedRegion.variablesOf(module);
    for (Saved saved : manifest.variables()) {
      placeVariable(saved, variables.get(saved.region().name()));
    }
    relocation.moveFunctions(manifest.functions(), module.functionAddresses());
    placed.forEach(this::restore);
    List<byte[]> arguments = new ArrayList<>();
    for (byte[] recorded : call.arguments()) {
      MemorySegment argument = relocation.apply(MemorySegment.ofArray(recorded.clone()));
      arguments.add(argument.toArray(ValueLayout.JAVA_BYTE));
    }
    return manifest.isFromFirstRelease()
        ? module.launchAsFirstRelease(call.kernel(), call.launch(), arguments)
        : module.launch(call.kernel(), call.launch(), arguments);
  }

  /** Compares memory after {@link #run} with the recording. */
  List<Difference> differences(Tolerance tolerance) {
    List<Difference> differences = new ArrayList<>();
    for (Placed one : placed) {
      try (Arena arena = Arena.ofConfined()) {
        MemorySegment actual = one.region().read(backend, arena);
        MemorySegment expected = expected(one, arena);
        if (manifest.isFromFirstRelease()) {
          Relocation.followFirstRelease(expected, actual);
        }
        compare(one.region(), expected, actual, tolerance).ifPresent(differences::add);
      }
    }
    return differences;
  }

  /** Returns the variables that the recorded launch changed, but this module lacks. */
  List<String> uncompared() {
    return uncompared;
  }

  @Override
  public void close() {
    initialValues.close();
    allocations.forEach(backend::free);
    module.close();
  }

  private void checkSignature(RecordedCall call) {
    List<Parameter> parameters = module.declarations().kernels().get(call.kernel());
    if (parameters == null) {
      throw misfit("it has no kernel '" + call.kernel() + "'");
    }
    List<Integer> takes = parameters.stream().map(Parameter::bytes).toList();
    List<Integer> given = call.arguments().stream().map(argument -> argument.length).toList();
    if (!takes.equals(given)) {
      throw misfit("its kernel takes arguments of " + takes + " bytes, not " + given);
    }
  }

  private void raise(Limit limit, long bytes) {
    if (backend.limit(limit) < bytes) {
      backend.setLimit(limit, bytes);
    }
  }

  private void placeBuffer(Saved saved) {
    long address = backend.allocate(saved.region().bytes(), saved.region().name());
    allocations.add(address);
    place(saved, address, null);
  }

  /** Compilers differ in their private variables, so only one that holds input has to be there. */
  private void placeVariable(Saved saved, @Nullable RecordedRegion found) {
    RecordedRegion recorded = saved.region();
    if (found != null && found.bytes() == recorded.bytes()) {
      boolean inFiles = saved.before().isPresent() || saved.after().isPresent();
      place(saved, found.address(), inFiles ? null : found.read(backend, initialValues));
    } else if (saved.before().isPresent()) {
      throw misfit(
          "it has no variable '" + recorded.name() + "' of " + recorded.bytes() + " bytes");
    } else if (saved.after().isPresent()) {
      uncompared.add(recorded.name());
    }
  }

  private void place(Saved saved, long address, @Nullable MemorySegment initial) {
    RecordedRegion region = saved.region().at(address);
    relocation.move(saved.region(), region);
    placed.add(new Placed(saved, region, initial));
  }

  private void restore(Placed one) {
    try (Arena arena = Arena.ofConfined()) {
      one.saved().before().ifPresent(file -> one.region().write(backend, load(one, file, arena)));
    }
  }

  private MemorySegment expected(Placed one, Arena arena) {
    if (one.initial() != null) {
      return one.initial();
    }
    return load(one, one.saved().after().or(one.saved()::before).orElseThrow(), arena);
  }

  private MemorySegment load(Placed one, String file, Arena arena) {
    return relocation.apply(folder.read(file, one.region().bytes(), arena));
  }

  private static Optional<Difference> compare(
      RecordedRegion region, MemorySegment expected, MemorySegment actual, Tolerance tolerance) {
    long start = expected.mismatch(actual);
    if (start < 0) {
      return Optional.empty();
    }
    ElementType type = region.type();
    long count = 0;
    long first = 0;
    for (long at = start - start % type.bytes(); at < region.bytes(); at += type.bytes()) {
      if (!tolerance.accepts(type, type.get(expected, at), type.get(actual, at))) {
        first = count == 0 ? at : first;
        count++;
      }
    }
    long recorded = type.get(expected, first);
    long replayed = type.get(actual, first);
    return count == 0
        ? Optional.empty()
        : Optional.of(
            new Difference(region.name(), count, first / type.bytes(), type, recorded, replayed));
  }

  private RecordingException misfit(String why) {
    return new RecordingException(
        moduleName + " does not fit the recording " + folder + ": " + why);
  }
}
