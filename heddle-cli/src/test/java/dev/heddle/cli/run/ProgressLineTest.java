package dev.heddle.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class ProgressLineTest {
  private final ByteArrayOutputStream screen = new ByteArrayOutputStream();
  private long millis = 5000;
  private final ProgressLine line =
      new ProgressLine(
          screen, text -> screen.writeBytes(text.getBytes(UTF_8)), () -> millis * 1_000_000);

  @Test
  void aShortRunShowsNothing() {
    reportAfter(0, 0);
    reportAfter(999, 1);
    line.erase();
    assertEquals("", screen.toString(UTF_8));
  }

  @Test
  void showsOnceASecondAndNeverOverwritesOutput() throws IOException {
    reportAfter(0, 0);
    reportAfter(1000, 2);
    reportAfter(500, 3);
    line.write("unfinished".getBytes(UTF_8));
    reportAfter(1000, 4);
    String shown = "2 of 9 blocks done after 1 s";
    String erased = "\r" + " ".repeat(shown.length()) + "\r";
    assertEquals("\r" + shown + erased + "unfinished", screen.toString(UTF_8));
  }

  private void reportAfter(long wait, long finished) {
    millis += wait;
    line.report(finished, 9);
  }
}
