package dev.heddle.toolkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Runs NVIDIA's program that packs the code for several GPUs into one file. */
public final class Fatbinary {
  private static final String OUTPUT = "module.fatbin";

  private final Path program;
  private final Map<String, String> environment;

  public Fatbinary(Path program, Map<String, String> environment) {
    this.program = program;
    this.environment = environment;
  }

  /**
   * Packs cubins, by the names of their GPUs, with PTX for the driver to compile for later ones.
   */
  public Image pack(Map<String, Image> cubins, String ptx, String gpuOfPtx) throws IOException {
    try (var folder = new ToolFolder(environment)) {
      var arguments = new ArrayList<>(List.of("--64", "--create=" + OUTPUT));
      var log = new StringBuilder();
      for (var cubin : cubins.entrySet()) {
        arguments.add(add(folder, "elf", cubin.getKey(), cubin.getValue().bytes()));
        log.append(cubin.getValue().log());
      }
      arguments.add(add(folder, "ptx", gpuOfPtx, ptx.getBytes(UTF_8)));
      ToolFolder.Run run = folder.run(program, arguments);
      if (run.status() != 0) {
        throw new IOException(
            "fatbinary failed with exit status " + run.status() + ": " + run.output().strip());
      }
      return new Image(Files.readAllBytes(folder.file(OUTPUT)), log + run.output());
    }
  }

  /** Writes an input, and returns the argument that names it. */
  private static String add(ToolFolder folder, String kind, String gpu, byte[] contents)
      throws IOException {
    String name = gpu + "." + kind;
    Files.write(folder.file(name), contents);
    return "--image3=kind=" + kind + ",sm=" + gpu.substring("sm_".length()) + ",file=" + name;
  }
}
