package dev.heddle.bench.gpu;

import dev.heddle.bench.common.Failure;
import dev.heddle.cli.common.Arguments;
import dev.heddle.cli.run.KernelArguments;
import dev.heddle.cli.run.NamedMemory;
import dev.heddle.cli.run.Step;
import dev.heddle.cli.run.Steps;
import dev.heddle.run.Device;
import dev.heddle.run.Kernel;
import dev.heddle.run.LaunchResult;
import dev.heddle.run.PtxModule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** One compiler's PTX for a kernel, and the model's cycles for it, in files beside the source. */
record Contestant(CaseFile source, String compiler) {
  /** Heddle on clang's optimised IR and on its raw IR, llc on the former, and nvcc. */
  static final List<String> COMPILERS = List.of("heddle", "raw", "llvm", "nvcc");

  Path ptx() {
    return file("ptx");
  }

  long cycles() throws IOException {
    return Long.parseLong(Files.readString(file("cycles")));
  }

  /** Runs the machine code, and keeps its cycles for a machine that has no ptxas. */
  void recordCycles(Device sass) throws IOException {
    LaunchResult result = launch(sass, 1).getFirst();
    long cycles = result.statistics().orElseThrow().timing().orElseThrow().cycles();
    Files.writeString(file("cycles"), Long.toString(cycles));
  }

  /** Launches the kernel so many times, each on fresh buffers. */
  List<LaunchResult> launch(Device device, int times) throws IOException {
    Step step = step();
    List<LaunchResult> results = new ArrayList<>();
    try (PtxModule module = device.load(ptx().toString(), Files.readString(ptx()))) {
      Kernel kernel =
          module.kernel(Objects.requireNonNullElse(step.kernel(), module.kernelNames().getFirst()));
      for (int i = 0; i < times; i++) {
        try (var memory = new NamedMemory(device, module)) {
          Object[] arguments = new KernelArguments(memory).parse(kernel, step.arguments());
          results.add(kernel.launch(step.launch(), arguments));
        }
      }
    }
    return results;
  }

  private Step step() {
    var steps = new Steps();
    for (var word = new Arguments(source.words("LAUNCH")); word.advance(); ) {
      if (!steps.accept(word)) {
        throw new Failure(source.path() + ": a launch cannot have " + word.word());
      }
    }
    if (steps.all().size() != 1) {
      throw new Failure(source.path() + " must have one launch");
    }
    return steps.all().getFirst();
  }

  private Path file(String extension) {
    return source.path().resolveSibling(source.name() + "." + compiler + "." + extension);
  }
}
