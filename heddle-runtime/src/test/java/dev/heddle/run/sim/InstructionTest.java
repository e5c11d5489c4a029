package dev.heddle.run.sim;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs each row of {@code instructions.txt}. */
final class InstructionTest {
  static List<String> rows() throws IOException {
    try (InputStream table = InstructionTest.class.getResourceAsStream("instructions.txt")) {
      String text = new String(table.readAllBytes(), StandardCharsets.UTF_8);
      return text.lines().filter(line -> !line.isBlank() && !line.startsWith("#")).toList();
    }
  }

  static TestKernel kernelOf(String row) {
    return new TestKernel(bodyOf(row));
  }

  static String bodyOf(String row) {
    String register = row.substring(row.indexOf("=> ") + 3, row.lastIndexOf(' '));
    int bits = 16 << "hrd".indexOf(register.charAt(1));
    return row.substring(0, row.indexOf("=>"))
        + "st.global.b"
        + bits
        + " [out+64], "
        + register
        + ";";
  }

  @ParameterizedTest
  @MethodSource("rows")
  void givesWhatTheIsaSays(String row) {
    String expected = row.substring(row.lastIndexOf(' ') + 1);
    assertEquals(expected, Long.toHexString(kernelOf(row).run().out().getLong(64)), row);
  }
}
