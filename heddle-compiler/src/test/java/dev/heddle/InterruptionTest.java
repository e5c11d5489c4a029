package dev.heddle;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.util.Interruption;
import dev.heddle.util.Workers;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class InterruptionTest {
  private static final Source KERNEL =
      Source.of("k", "define ptx_kernel void @k(ptr %p) { store i32 1, ptr %p\n ret void }");

  private final Heddle heddle = new Heddle();

  @Test
  void anInterruptedThreadStaysSoAndTheCompilerStaysUsable() {
    Thread.currentThread().interrupt();
    assertCancelled(() -> heddle.compile(KERNEL, Options.defaults()));
    assertEquals(1, heddle.compile(KERNEL, Options.defaults()).kernels().size());
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 5, 15})
  void noPassStartsAfterAnInterrupt(int passes) {
    var finished = new AtomicInteger();
    var listener =
        new PassListener() {
          @Override
          public void passFinished(String pass, Duration time) {
            if (finished.incrementAndGet() == passes) {
              Thread.currentThread().interrupt();
            }
          }
        };
    assertCancelled(() -> heddle.compile(KERNEL, Options.defaults(), listener));
    assertEquals(passes, finished.get());
  }

  @Test
  void workerThreadsEndBeforeTheCallerReturns() {
    Thread caller = Thread.currentThread();
    var allStarted = new Phaser(3);
    var ended = new AtomicInteger();
    try (var workers = new Workers(3)) {
      assertCancelled(() ->
          workers.forEach(
              List.of(1, 2, 3),
              _ -> {
                allStarted.arriveAndAwaitAdvance();
                if (caller.equals(Thread.currentThread())) {
                  caller.interrupt();
                }
                try {
                  while (true) {
                    Interruption.check();
                    Thread.onSpinWait();
                  }
                } finally {
                  ended.incrementAndGet();
                }
              }));
    }
    assertEquals(3, ended.get());
  }

  private static void assertCancelled(Runnable work) {
    try {
      assertThrows(CancellationException.class, work::run);
    } finally {
      assertTrue(Thread.interrupted());
    }
  }
}
