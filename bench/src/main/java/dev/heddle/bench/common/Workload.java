package dev.heddle.bench.common;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.heddle.cli.common.ShellWords;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A module, its options, and whether LLVM has to optimise it or link libdevice before llc. */
public record Workload(Path file, List<String> flags, boolean raw, boolean needsLibdevice) {
  /** The modules that the folder's {@code cases.tsv} lists, or else all that it holds. */
  public static List<Workload> in(Path folder) throws IOException {
    Path table = folder.resolve("cases.tsv");
    List<Workload> workloads = new ArrayList<>();
    for (Map<String, String> row : Files.exists(table) ? rows(table) : listing(folder)) {
      workloads.add(of(folder, row));
    }
    return workloads;
  }

  private static List<Map<String, String>> listing(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.endsWith(".ll") || name.endsWith(".bc"))
          .sorted()
          .map(name -> Map.of("file", name))
          .toList();
    }
  }

  private static List<Map<String, String>> rows(Path table) throws IOException {
    List<String[]> lines =
        Files.readAllLines(table).stream()
            .filter(line -> !line.isBlank())
            .map(line -> line.split("\t", -1))
            .toList();
    List<Map<String, String>> rows = new ArrayList<>();
    for (int line = 1; line < lines.size(); line++) {
      Map<String, String> row = new HashMap<>();
      for (int i = 0; i < Math.min(lines.getFirst().length, lines.get(line).length); i++) {
        row.put(lines.getFirst()[i], lines.get(line)[i]);
      }
      rows.add(row);
    }
    return rows;
  }

  private static Workload of(Path folder, Map<String, String> row) throws IOException {
    Path file = folder.resolve(row.getOrDefault("file", ""));
    List<String> flags =
        new ArrayList<>(List.of(row.getOrDefault("flags", "-mcpu=sm_80").trim().split(" +")));
    flags.remove("");
    if (flags.stream().noneMatch(flag -> flag.startsWith("-O"))) {
      flags.addFirst("-O3");
    }
    String stated = row.get("libdevice");
    boolean needsLibdevice = stated == null ? callsLibdevice(file) : stated.equals("yes");
    return new Workload(file, flags, "raw".equals(row.get("stage")), needsLibdevice);
  }

  private static boolean callsLibdevice(Path file) throws IOException {
    Process printer = new ProcessBuilder("opt-22", "-S", file.toString(), "-o", "-").start();
    try (BufferedReader text = printer.inputReader(ISO_8859_1)) {
      return text.lines().anyMatch(line -> line.startsWith("declare") && line.contains("@__nv_"));
    } finally {
      Processes.await(printer.destroyForcibly());
    }
  }

  public String name() {
    return file.getFileName().toString();
  }

  /** The file's name without its extension. */
  public String stem() {
    return name().replaceFirst("\\.\\w+$", "");
  }

  public boolean needsOnlyLlc() {
    return !raw && !needsLibdevice;
  }

  /** A program with this module's options, and then more arguments. */
  public List<String> command(String program, Object... more) {
    return Stream.of(List.of(program), flags, List.of(more))
        .flatMap(List::stream)
        .map(Object::toString)
        .toList();
  }

  /** Its line in a batch. */
  public String job(Path output) {
    return ShellWords.join(command("-o=" + output, file)) + "\n";
  }
}
