package dev.heddle.cli.cuda.model;

import dev.heddle.cli.common.Console;
import dev.heddle.cli.common.FileErrors;
import dev.heddle.cli.common.UsageException;
import dev.heddle.run.Buffer;
import dev.heddle.run.Device;
import dev.heddle.run.Fault;
import dev.heddle.run.Kernel;
import dev.heddle.run.KernelException;
import dev.heddle.run.Launch;
import dev.heddle.run.LaunchResult;
import dev.heddle.run.Limit;
import dev.heddle.run.Place;
import dev.heddle.run.Race;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The simulator as one GPU with its options, and the running and reporting of a launch. */
public final class Simulation {
  private static final String LINE_ADVICE =
      "heddle: note: for source lines, build with -lineinfo (nvcc) or -gline-tables-only (clang)";

  /** A pair of places, which is reported once however many launches race there. */
  private record RacePlaces(String module, String kernel, int firstLine, int secondLine) {}

  private final KernelOutput output = new KernelOutput();
  private final Reports reports;
  private final CudaOptions options;
  private final Device device;
  private final GpuModel gpu;
  private final Memory memory;
  private final Loans loans;
  private final Map<Limit, Long> firstLimits = new EnumMap<>(Limit.class);
  private int recordings;

  Simulation(String optionLine, Cuda cuda) {
    reports = cuda.reports();
    options =
        new CudaOptions(new Console(InputStream.nullInputStream(), output, reports.printer()));
    options.acceptAll(optionLine);
    device = options.open();
    gpu = options.gpu().orElseGet(cuda.registry()::suitableGpu);
    memory = new Memory(device, gpu.memoryBytes(), options.hostPointers());
    loans = new Loans(memory, cuda.newContext());
    for (Limit limit : Limit.values()) {
      firstLimits.put(limit, device.limit(limit));
    }
  }

  public Device device() {
    return device;
  }

  public Loans loans() {
    return loans;
  }

  GpuModel gpu() {
    return gpu;
  }

  Memory memory() {
    return memory;
  }

  /** Returns the limits of a new context. */
  Map<Limit, Long> firstLimits() {
    return firstLimits;
  }

  public void showOutput() {
    output.show();
  }

  /** Runs a launch and reports on it. A race fails the run, but a GPU would not notice it. */
  Result run(String module, Kernel kernel, Launch launch, Object[] arguments) {
    output.show();
    LaunchResult result = withoutKnownRaces(module, kernel, launch(kernel, launch, arguments));
    if (!result.succeeded()) {
      output.show();
      reports.failRun(verdictOfFailed(result));
    }
    if (result.statistics().isPresent()) {
      reports.printer().print("kernel " + kernel.sourceName() + ":\n");
    }
    options.session().launch(module, kernel.sourceName(), () -> result);
    if (placesOf(result).stream().anyMatch(place -> place.source().isEmpty())) {
      reports.tell(LINE_ADVICE);
    }
    return result.fault().map(fault -> Result.of(fault.kind())).orElse(Result.SUCCESS);
  }

  private LaunchResult launch(Kernel kernel, Launch launch, Object[] arguments) {
    List<Buffer> pages = memory.mapHostPages();
    try {
      return options.recordings().isEmpty()
          ? kernel.launch(launch, arguments)
          : kernel.record(nextRecording(options.recordings().get()), launch, arguments);
    } catch (KernelException e) {
      return e.result();
    } finally {
      pages.forEach(Buffer::close);
    }
  }

  /** Several processes of one run may record, so making the folder claims its number. */
  private Path nextRecording(Path parent) {
    try {
      Files.createDirectories(parent);
      while (true) {
        try {
          return Files.createDirectory(parent.resolve(String.valueOf(++recordings)));
        } catch (FileAlreadyExistsException _) {
          // The next number is tried.
        }
      }
    } catch (IOException e) {
      throw new UsageException("cannot record in '" + parent + "': " + FileErrors.reason(e));
    }
  }

  private LaunchResult withoutKnownRaces(String module, Kernel kernel, LaunchResult result) {
    List<Race> fresh = new ArrayList<>();
    for (Race race : result.races()) {
      int first = race.first().place().ptxLine();
      int second = race.second().place().ptxLine();
      if (reports.isNew(new RacePlaces(module, kernel.name(), first, second))) {
        fresh.add(race);
      }
    }
    return new LaunchResult(result.elapsed(), result.fault(), fresh, result.statistics());
  }

  private static Reports.Verdict verdictOfFailed(LaunchResult result) {
    Fault.Kind kind = result.fault().map(Fault::kind).orElse(Fault.Kind.OTHER);
    boolean stopped = kind == Fault.Kind.ASSERTION || kind == Fault.Kind.TRAP;
    return stopped && result.races().isEmpty() ? Reports.Verdict.STOPPED : Reports.Verdict.DEFECT;
  }

  private static List<Place> placesOf(LaunchResult result) {
    List<Place> places = new ArrayList<>();
    result.fault().flatMap(Fault::place).ifPresent(places::add);
    result.races().forEach(race -> places.add(race.second().place()));
    return places;
  }
}
