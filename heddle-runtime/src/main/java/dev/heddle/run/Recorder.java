package dev.heddle.run;

import dev.heddle.run.Manifest.Saved;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Runs a launch, and saves the module's variables and every buffer that it can reach. */
final class Recorder {
  private static final String MODULE = "module.ptx";

  private final Draft draft;
  private final Subject subject;
  private final Backend backend;
  private final Map<String, RecordedRegion> variables;
  private final AddressMap<RecordedRegion> known = new AddressMap<>();

  /** The variables, and then the buffers in the order they were reached. */
  private final List<RecordedRegion> regions = new ArrayList<>();

  private final Set<RecordedRegion> reached = new HashSet<>();

  private Recorder(Draft draft, Subject subject, List<RecordedRegion> buffers) {
    this.draft = draft;
    this.subject = subject;
    this.backend = subject.backend();
    this.variables = RecordedRegion.variablesOf(subject.module());
    for (RecordedRegion variable : variables.values()) {
      known.put(variable, variable);
      reach(variable);
    }
    for (RecordedRegion buffer : disjoint(buffers)) {
      RecordedRegion variable = known.targetOf(buffer.address());
      if (variable == null || buffer.end() > variable.end()) {
        known.put(buffer, buffer);
      }
    }
  }

  /**
   * Records one launch in {@code folder}.
   *
   * @param buffers all the memory that the device is known to have, in any order
   */
  static LaunchResult record(
      Path folder, Subject subject, RecordedCall call, List<RecordedRegion> buffers) {
    try (Draft draft = new Draft(folder)) {
      return new Recorder(draft, subject, buffers).run(call);
    } catch (IOException e) {
      throw Folder.failure(folder, e);
    }
  }

  private LaunchResult run(RecordedCall call) throws IOException {
    LoadedModule module = subject.module();
    draft.write(MODULE, subject.ptx());
    backend.synchronize(call.launch().stream());
    reachFromArguments(call);
    saveBefore();
    Set<RecordedRegion> asLoaded =
        subject.asLoaded() ? Set.copyOf(variables.values()) : findAsLoaded();
    Map<Limit, Long> limits = limitsOf(backend);
    LaunchResult result = module.launch(call.kernel(), call.launch(), call.arguments());
    List<Saved> saved = new ArrayList<>();
    for (int i = 0; i < regions.size(); i++) {
      Optional<String> after = result.fault().isEmpty() ? saveAfter(i) : Optional.empty();
      Optional<String> before = keepUnless(asLoaded.contains(regions.get(i)), file(i, "before"));
      saved.add(new Saved(regions.get(i), before, after));
    }
    draft.finish(
        new Manifest(
            MODULE,
            backend.name(),
            subject.schedule(),
            subject.weakMemory(),
            limits,
            call,
            saved.subList(variables.size(), saved.size()),
            saved.subList(0, variables.size()),
            module.functionAddresses(),
            result.fault().map(Fault::toString)));
    return result;
  }

  private void reachFromArguments(RecordedCall call) {
    List<Parameter> parameters =
        Objects.requireNonNull(subject.module().declarations().kernels().get(call.kernel()));
    for (int i = 0; i < parameters.size(); i++) {
      MemorySegment argument = MemorySegment.ofArray(call.arguments().get(i));
      reachFrom(argument);
      long address = parameters.get(i).pointer() ? ElementType.U64.get(argument, 0) : 0;
      if (address != 0 && known.targetOf(address) == null) {
        throw new RecordingException(
            "argument " + i + " points to memory of unknown size; pass it through Device.wrap");
      }
    }
  }

  /** Saving a region may reach more of them, so the list grows under the loop. */
  private void saveBefore() throws IOException {
    for (int i = 0; i < regions.size(); i++) {
      try (Arena arena = Arena.ofConfined()) {
        MemorySegment contents = regions.get(i).read(backend, arena);
        draft.write(file(i, "before"), contents);
        reachFrom(contents);
      }
    }
  }

  private Optional<String> saveAfter(int index) throws IOException {
    String after = file(index, "after");
    try (Arena arena = Arena.ofConfined()) {
      draft.write(after, regions.get(index).read(backend, arena));
    }
    return keepUnless(draft.sameContents(file(index, "before"), after), after);
  }

  private Optional<String> keepUnless(boolean needless, String file) throws IOException {
    if (needless) {
      draft.delete(file);
      return Optional.empty();
    }
    return Optional.of(file);
  }

  /**
   * Finds the variables that equal those of a fresh load. A replay leaves these alone, since
   * another compiler may give its private strings and tables other names and contents.
   */
  private Set<RecordedRegion> findAsLoaded() {
    Set<RecordedRegion> asLoaded = new HashSet<>();
    try (LoadedModule fresh = backend.load(subject.ptx(), MODULE)) {
      Relocation relocation = new Relocation();
      relocation.moveFunctions(fresh.functionAddresses(), subject.module().functionAddresses());
      variables.forEach((name, now) -> relocation.move(now.at(fresh.addressOf(name)), now));
      for (RecordedRegion now : variables.values()) {
        try (Arena arena = Arena.ofConfined()) {
          MemorySegment initial = now.at(fresh.addressOf(now.name())).read(backend, arena);
          if (relocation.apply(initial).mismatch(now.read(backend, arena)) < 0) {
            asLoaded.add(now);
          }
        }
      }
    }
    return asLoaded;
  }

  private void reachFrom(MemorySegment memory) {
    known.scan(memory, (offset, value, target) -> reach(target));
  }

  private void reach(RecordedRegion region) {
    if (reached.add(region)) {
      regions.add(region);
    }
  }

  /** Joins buffers that overlap, as wrapped ones may, so that they alias in a replay too. */
  private static List<RecordedRegion> disjoint(List<RecordedRegion> buffers) {
    List<RecordedRegion> joined = new ArrayList<>();
    for (RecordedRegion next :
        buffers.stream().sorted(Comparator.comparingLong(RecordedRegion::address)).toList()) {
      if (joined.isEmpty() || joined.getLast().end() <= next.address()) {
        joined.add(next);
      } else if (joined.getLast().end() < next.end()) {
        RecordedRegion first = joined.removeLast();
        long bytes = next.end() - first.address();
        ElementType type = bytes % first.type().bytes() == 0 ? first.type() : ElementType.U8;
        joined.add(new RecordedRegion(first.name(), type, first.address(), bytes));
      }
    }
    return joined;
  }

  /** Files are numbered, because a buffer's name is the user's text. */
  private static String file(int index, String when) {
    return index + "." + when + ".bin";
  }

  private static Map<Limit, Long> limitsOf(Backend backend) {
    Map<Limit, Long> limits = new EnumMap<>(Limit.class);
    for (Limit limit : Limit.values()) {
      limits.put(limit, backend.limit(limit));
    }
    return limits;
  }
}
