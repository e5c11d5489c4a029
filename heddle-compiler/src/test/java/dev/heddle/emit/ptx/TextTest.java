package dev.heddle.emit.ptx;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class TextTest {
  @Test
  void decimalsAreWrittenAsJavaWritesThem() {
    LongStream.concat(
            LongStream.rangeClosed(-1_000_100, 1_000_100),
            LongStream.of(Long.MIN_VALUE, Integer.MIN_VALUE, Integer.MAX_VALUE, Long.MAX_VALUE))
        .forEach(n -> assertEquals(Long.toString(n), new Text(0).decimal(n).toString()));
  }

  @Test
  void everyByteIsListedWithoutASign() {
    for (int n = 0; n < 256; n++) {
      byte[] bytes = {9, (byte) n, (byte) n};
      assertEquals(n + "," + n, new Text(0).decimals(bytes, 1, 3).toString());
    }
  }
}
