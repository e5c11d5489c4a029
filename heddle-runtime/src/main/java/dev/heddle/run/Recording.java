package dev.heddle.run;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A launch that {@link Kernel#record} saved, to run again on any device. It is immutable: the
 * {@code with} methods give a variant, and nothing changes the folder.
 */
public final class Recording {
  private final Folder folder;
  private final Manifest manifest;
  private final String moduleName;
  private final String ptx;

  private Recording(Folder folder, Manifest manifest, String moduleName, String ptx) {
    this.folder = folder;
    this.manifest = manifest;
    this.moduleName = moduleName;
    this.ptx = ptx;
  }

  /**
   * Opens the recording in a folder.
   *
   * @throws RecordingException if it is incomplete, damaged, or of a newer format
   */
  public static Recording open(Path path) {
    Folder folder = Folder.open(path);
    Manifest manifest = folder.readManifest();
    String module = manifest.module();
    String ptx = folder.readText(module);
    return new Recording(folder, manifest, path.resolve(module).toString(), ptx);
  }

  /** Returns the PTX that a replay loads. */
  public String ptx() {
    return ptx;
  }

  /** Returns the kernel's name. */
  public String kernel() {
    return manifest.call().kernel();
  }

  /** Returns the shape that a replay launches. */
  public Launch launch() {
    return manifest.call().launch();
  }

  /** Returns the schedule seed that makes a simulator repeat the recorded interleaving. */
  public long schedule() {
    return manifest.schedule();
  }

  /** Returns whether the launch had weak memory, which a simulator needs too to repeat it. */
  public boolean weakMemory() {
    return manifest.weakMemory();
  }

  /** Returns the report of the fault that stopped the recorded launch, if one did. */
  public Optional<String> fault() {
    return manifest.fault();
  }

  /** Returns this recording with other PTX for the same kernel, which errors call {@code name}. */
  public Recording withModule(String name, String otherPtx) {
    return new Recording(folder, manifest, name, otherPtx);
  }

  /** Returns this recording with another shape or stream. */
  public Recording withLaunch(Launch launch) {
    return new Recording(folder, manifest.withLaunch(launch), moduleName, ptx);
  }

  /** Returns this recording with a buffer or variable compared as elements of another type. */
  public Recording withType(String name, ElementType type) {
    return new Recording(folder, manifest.withType(name, type), moduleName, ptx);
  }

  /**
   * Restores the recorded memory in fresh allocations, runs the kernel, and frees them again.
   *
   * @throws KernelException if the kernel faults or races
   * @throws RecordingException if the module does not fit the recording
   */
  public LaunchResult replay(Device device) {
    return replay(device, Optional.empty()).result();
  }

  /**
   * Replays, and compares the memory with what the recorded launch left.
   *
   * @throws KernelException if the kernel faults or races
   * @throws RecordingException if the module does not fit, or the recorded launch faulted
   */
  public Verification verify(Device device, Tolerance tolerance) {
    if (manifest.fault().isPresent()) {
      throw new RecordingException(
          folder + ": the recorded launch faulted, so it left no memory to compare with");
    }
    return replay(device, Optional.of(tolerance));
  }

  private Verification replay(Device device, Optional<Tolerance> tolerance) {
    synchronized (device) {
      try (Replayer replayer = new Replayer(folder, manifest, device.backend(), moduleName, ptx)) {
        LaunchResult result = replayer.run();
        if (!result.succeeded()) {
          throw new KernelException(kernel(), result);
        }
        return tolerance.isPresent()
            ? new Verification(result, replayer.differences(tolerance.get()), replayer.uncompared())
            : new Verification(result, List.of(), List.of());
      }
    }
  }
}
