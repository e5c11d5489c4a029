package dev.heddle.bench.gpu;

import com.google.gson.Gson;
import dev.heddle.Heddle;
import dev.heddle.Source;
import dev.heddle.bench.common.Command;
import dev.heddle.bench.common.Failure;
import dev.heddle.bench.common.Processes;
import dev.heddle.cli.Main;
import dev.heddle.cli.common.CompileFlags;
import dev.heddle.cli.common.ShellWords;
import dev.heddle.run.Device;
import dev.heddle.run.SimulatorOptions;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** Does here all that needs a JDK, LLVM or the CUDA toolkit, and puts the results in one folder. */
public final class KitMaker {
  private static final long MAX_BYTES = 60_000_000;
  private static final String TARGET = "-O3 -mcpu=sm_80 -mattr=+ptx88";

  /** What llc does without being asked. */
  private static final String AS_LLC =
      " --relaxed-atomicrmw -nvptx-allow-ftz-atomics=true -nvvm-reflect-add=__CUDA_PREC_SQRT=0";

  private final Path suites;
  private final Path kit;
  private final Path toolkit = Command.toolkit();
  private final Processes processes;

  private KitMaker(Path suites, Path kit, Processes processes) {
    this.suites = suites;
    this.kit = kit;
    this.processes = processes;
  }

  /** Exits with 1 if the folder is too large. */
  public static void main(String[] words) {
    System.exit(Command.run(words, List.of("folder=", "only="), KitMaker::run));
  }

  private static boolean run(Command command) throws IOException {
    Path kit = Path.of(command.value("folder", Command.project("bench/target/gpu-kit").toString()));
    if (Files.exists(kit)) {
      throw new Failure(kit + " exists; remove it, or name another --folder");
    }
    try (Processes processes = new Processes();
        Device sass = Device.sass(SimulatorOptions.defaults().withStatistics(true))) {
      var maker = new KitMaker(command.folder("suites"), kit, processes);
      maker.addSuites(command.libdevice());
      maker.addHeddle();
      for (CaseFile source :
          CaseFile.in(maker.suites.resolve("kernels"), ".cu", command.value("only", ""))) {
        maker.addKernel(source, sass);
      }
    }
    long bytes = sizeOf(kit);
    System.out.printf("%s has %.1f MB. Copy it, and start ./run there.%n", kit, bytes / 1e6);
    return bytes < MAX_BYTES;
  }

  private void addSuites(Path libdevice) throws IOException {
    copy(Command.project("bench/gpu"), kit);
    for (String part : List.of("yardsticks", "programs", "litmus")) {
      copy(suites.resolve(part), kit.resolve(part));
    }
    copy(libdevice, kit.resolve("cuda/nvvm/libdevice/libdevice.10.bc"));
    Files.createDirectories(kit.resolve("kernels"));
  }

  private void addHeddle() throws IOException {
    for (Class<?> member :
        List.of(KitMaker.class, Main.class, Heddle.class, Device.class, Gson.class)) {
      URI home = URI.create(member.getProtectionDomain().getCodeSource().getLocation().toString());
      copy(Path.of(home), kit.resolve("lib/" + member.getPackageName() + ".jar"));
    }
    String options =
        "--add-modules java.base --compress zip-9 --strip-debug --no-header-files --output";
    ToolProvider jlink = ToolProvider.findFirst("jlink").orElseThrow();
    if (jlink.run(
            System.out, System.err, words(options, kit.resolve("runtime")).toArray(String[]::new))
        != 0) {
      throw new Failure("jlink cannot make the kit's Java runtime");
    }
  }

  private void addKernel(CaseFile original, Device sass) throws IOException {
    System.out.println(original.name());
    Path copied = kit.resolve("kernels").resolve(original.path().getFileName());
    copy(original.path(), copied);
    var source = new CaseFile(copied, original.text());
    boolean fast = !source.words("FAST-MATH").isEmpty();
    Path optimised = frontEnd(original, "optimised.bc", fast ? " -ffast-math" : "");
    Path raw =
        frontEnd(
            original, "raw.bc", (fast ? " -ffast-math" : "") + " -Xclang -disable-llvm-passes");
    for (String compiler : Contestant.COMPILERS) {
      var contestant = new Contestant(source, compiler);
      Path ptx = contestant.ptx();
      switch (compiler) {
        case "llvm" -> execute(words("llc-22 " + TARGET, optimised, "-o", ptx));
        case "nvcc" -> {
          String math = fast ? "--use_fast_math" : "-prec-sqrt=false";
          execute(
              words(
                  "",
                  toolkit.resolve("bin/nvcc"),
                  "-O3",
                  "-arch=sm_80",
                  "-ptx",
                  math,
                  original.path(),
                  "-o",
                  ptx));
        }
        default -> {
          Source ir = Source.of(compiler.equals("raw") ? raw : optimised);
          Files.writeString(
              ptx, new Heddle().compile(ir, CompileFlags.parse(TARGET + AS_LLC).options()).text());
        }
      }
      contestant.recordCycles(sass);
    }
  }

  private Path frontEnd(CaseFile source, String name, String options) throws IOException {
    Path ir = processes.file(name);
    execute(
        words(
            "clang++-22 -x cuda --cuda-device-only --cuda-gpu-arch=sm_80 -std=c++17 -w -O3 -emit-llvm -c"
                + options,
            "--cuda-path=" + toolkit,
            "-I" + suites.resolve("stub"),
            "-I" + toolkit.resolve("include/cccl"),
            source.path(),
            "-o",
            ir));
    return ir;
  }

  private void execute(List<String> command) throws IOException {
    processes.run(List.of(command), Redirect.DISCARD);
  }

  /** Some fixed words, and then others that may hold spaces. */
  private static List<String> words(String fixed, Object... others) {
    List<String> words = new ArrayList<>(ShellWords.split(fixed));
    Stream.of(others).map(Object::toString).forEach(words::add);
    return words;
  }

  /** Copies a file, or a folder with all that is in it. */
  private static void copy(Path from, Path to) throws IOException {
    try (Stream<Path> tree = Files.walk(from)) {
      for (Path file : tree.filter(Files::isRegularFile).toList()) {
        Path copy = to.resolve(from.relativize(file));
        Files.createDirectories(copy.toAbsolutePath().getParent());
        Files.copy(file, copy, StandardCopyOption.COPY_ATTRIBUTES);
      }
    }
  }

  private static long sizeOf(Path folder) throws IOException {
    try (Stream<Path> tree = Files.walk(folder)) {
      return tree.filter(Files::isRegularFile).mapToLong(file -> file.toFile().length()).sum();
    }
  }
}
