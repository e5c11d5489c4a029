package dev.heddle.run.sim;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.run.Launch;
import dev.heddle.run.LaunchResult;
import dev.heddle.run.LoadedModule;
import dev.heddle.run.SimulatorOptions;
import dev.heddle.testing.Tools;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the simulator and its tests against NVIDIA's own tools. */
final class ToolkitTest {
  @TempDir Path folder;

  @Test
  void theInstructionTableIsLegalPtx() throws IOException {
    StringBuilder body = new StringBuilder();
    for (String row : InstructionTest.rows()) {
      body.append(row, 0, row.indexOf("=>")).append('\n');
    }
    String text = new TestKernel(body.toString()).on("sm_100a").ptx();
    Path ptx = Files.writeString(folder.resolve("rows.ptx"), text);
    Tools.run(Tools.program("ptxas"), "-arch=sm_100a", ptx, "-o", folder.resolve("rows.cubin"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"-O3", "-G"})
  void nvccsCodeRunsWithoutFaultOrRace(String level) throws IOException {
    Path source = folder.resolve("library.cu");
    try (InputStream text = ToolkitTest.class.getResourceAsStream("library.cu")) {
      Files.copy(text, source);
    }
    String ptx =
        Tools.run(Tools.program("nvcc"), "-w", "-arch=sm_80", level, "-ptx", source, "-o", "-");
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    try (Simulator simulator =
            new Simulator(SimulatorOptions.defaults().withCheckRaces(true).withOutput(printed));
        LoadedModule module = simulator.load(ptx, "library.ptx")) {
      LaunchResult result = module.launch("test", Launch.of(1, 64), List.of());
      assertTrue(result.succeeded(), result.toString());
      assertEquals("done\n", printed.toString(StandardCharsets.UTF_8));
    }
  }
}
