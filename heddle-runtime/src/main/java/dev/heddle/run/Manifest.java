package dev.heddle.run;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a recording's folder holds.
 *
 * @param module the file with the PTX
 * @param device the name of the device that ran the launch
 * @param limits the device's; none if Heddle 0.1.0 made the recording
 * @param functions the address that each device function had
 * @param fault the report of what stopped the launch; then no memory was saved after it
 */
record Manifest(
    String module,
    String device,
    long schedule,
    boolean weakMemory,
    Map<Limit, Long> limits,
    RecordedCall call,
    List<Saved> buffers,
    List<Saved> variables,
    Map<String, Long> functions,
    Optional<String> fault) {

  /**
   * A region with the files of its contents.
   *
   * @param before empty for a variable that had its initial value
   * @param after empty if the launch left the region as it was
   */
  record Saved(RecordedRegion region, Optional<String> before, Optional<String> after) {}

  /** Returns this manifest with another shape. */
  Manifest withLaunch(Launch launch) {
    RecordedCall other = new RecordedCall(call.kernel(), launch, call.arguments());
    return new Manifest(
        module, device, schedule, weakMemory, limits, other, buffers, variables, functions, fault);
  }

  /** Returns this manifest with another type for the buffers and variables of the given name. */
  Manifest withType(String name, ElementType type) {
    if (all().noneMatch(saved -> saved.region().name().equals(name))) {
      throw new IllegalArgumentException("the recording has no buffer or variable '" + name + "'");
    }
    List<Saved> newBuffers = buffers.stream().map(saved -> retype(saved, name, type)).toList();
    List<Saved> newVariables = variables.stream().map(saved -> retype(saved, name, type)).toList();
    return new Manifest(
        module,
        device,
        schedule,
        weakMemory,
        limits,
        call,
        newBuffers,
        newVariables,
        functions,
        fault);
  }

  boolean isFromFirstRelease() {
    return limits.isEmpty();
  }

  Stream<Saved> all() {
    return Stream.concat(buffers.stream(), variables.stream());
  }

  private static Saved retype(Saved saved, String name, ElementType type) {
    RecordedRegion region = saved.region();
    if (!region.name().equals(name)) {
      return saved;
    }
    if (region.bytes() % type.bytes() != 0) {
      throw new IllegalArgumentException(name + " is not a whole number of " + type + " elements");
    }
    RecordedRegion retyped = new RecordedRegion(name, type, region.address(), region.bytes());
    return new Saved(retyped, saved.before(), saved.after());
  }
}
