package dev.heddle.target;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertNotNull;

import dev.heddle.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Asks ptxas, in one run, which of many statements a target lacks. They may use registers such as
 * {@code %b32_7}; {@code %b1_0} is a predicate.
 */
public final class PtxasVerdicts {
  private static final int FIRST_LINE = 6;
  private static final Pattern ERROR = Pattern.compile("line (\\d+); (?:error|fatal) *: (.*)");

  private PtxasVerdicts() {}

  /** The first objection to each rejected statement, by its index. Each statement is one line. */
  public static Map<Integer, String> objections(
      Gpu gpu, int ptx, String options, List<String> statements, Path folder) throws IOException {
    String module =
        """
        .version %s
        .target %s
        .address_size 64
        .func f() {
        .reg .pred %%b1_<130>; .reg .b16 %%b16_<130>; .reg .b32 %%b32_<130>; .reg .b64 %%b64_<130>;
        %s
        no_such_instruction.b32 %%b32_0;
        }
        """
            .formatted(PtxVersions.format(ptx), gpu + options, String.join("\n", statements));
    Files.writeString(folder.resolve("m.ptx"), module);
    String arch = gpu.sm() < 75 ? "sm_75" : gpu.toString().replace("sm_101", "sm_110");
    Process ptxas =
        new ProcessBuilder(Tools.program("ptxas").toString(), "-c", "-arch=" + arch, "m.ptx")
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    String output = new String(ptxas.getInputStream().readAllBytes(), UTF_8);
    Map<Integer, String> errors = new HashMap<>();
    ERROR
        .matcher(output)
        .results()
        .forEach(e -> errors.putIfAbsent(Integer.parseInt(e.group(1)) - FIRST_LINE, e.group(2)));
    // The last error shows that ptxas read to the end, and spares it from generating code.
    assertNotNull(errors.remove(statements.size()), output);
    return errors;
  }
}
