package dev.heddle.util;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WorkersTest {
  private static final List<Integer> ITEMS = IntStream.range(0, 1000).boxed().toList();

  @Test
  void everyItemRunsOnce() {
    AtomicInteger sum = new AtomicInteger();
    try (Workers workers = new Workers(4)) {
      workers.forEach(ITEMS, sum::addAndGet);
    }
    assertEquals(499_500, sum.get());
  }

  @Test
  void theEarliestFailureIsThrown() {
    try (Workers workers = new Workers(4)) {
      var thrown =
          assertThrows(
              IllegalStateException.class, () -> workers.forEach(ITEMS, WorkersTest::failFrom500));
      assertEquals("500", thrown.getMessage());
    }
  }

  private static void failFrom500(int item) {
    if (item >= 500) {
      throw new IllegalStateException(String.valueOf(item));
    }
  }
}
