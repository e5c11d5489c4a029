package dev.heddle.bench.kernels;

import static dev.heddle.bench.kernels.Measurement.geometricMean;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Checks that kernels of many front ends leave the same memory from both compilers' PTX. */
public final class CorpusCheck {
  private CorpusCheck() {}

  /** Exits with 1 if a kernel faults or memory differs. */
  public static void main(String[] words) {
    System.exit(Command.run(words, List.of("--corpus", "--libdevice"), CorpusCheck::run));
  }

  private static boolean run(Command command) throws IOException {
    Map<String, IrModule> modules =
        readCases(
            Path.of(command.value("--corpus", ".")),
            Path.of(command.value("--libdevice", "libdevice.10.bc")));
    Runner runner = new Runner(command.folder());
    List<Measurement> all = new ArrayList<>();
    for (var entry : command.launches("corpus.txt").entrySet()) {
      IrModule module = modules.get(entry.getKey());
      if (module == null) {
        throw new Failure("the corpus has no module " + entry.getKey());
      }
      List<Measurement> agreed =
          runner.compare(module, entry.getValue(), Runner::countingSimulator);
      print(module.name(), agreed);
      all.addAll(agreed);
    }
    print("optimised", all.stream().filter(m -> !m.module().raw()).toList());
    print("raw", all.stream().filter(m -> m.module().raw()).toList());
    return runner.succeeded();
  }

  /** After its heading, cases.tsv has each module's file, front end, flags, stage and libdevice. */
  private static Map<String, IrModule> readCases(Path corpus, Path libdevice) throws IOException {
    Map<String, IrModule> modules = new HashMap<>();
    for (String line : Files.readAllLines(corpus.resolve("cases.tsv")).stream().skip(1).toList()) {
      String[] row = line.split("\t", -1);
      if (row.length < 5) {
        throw new Failure("a row of cases.tsv needs five columns: " + line);
      }
      String name = row[0].replaceFirst("\\.\\w+$", "");
      Optional<Path> library = row[4].equals("yes") ? Optional.of(libdevice) : Optional.empty();
      modules.put(
          name,
          new IrModule(
              name,
              corpus.resolve(row[0]),
              List.of(row[2].split(" ")),
              row[3].equals("raw"),
              library));
    }
    return modules;
  }

  private static void print(String name, List<Measurement> agreed) {
    if (!agreed.isEmpty()) {
      System.out.printf(
          "%-30s%4d kernels agree, with %.3f of LLVM's instructions and %.3f of its accesses%n",
          name,
          agreed.stream().map(m -> m.module().name() + " " + m.kernel()).distinct().count(),
          geometricMean(agreed, Measurement::instructionRatio),
          geometricMean(agreed, Measurement::accessRatio));
    }
  }
}
