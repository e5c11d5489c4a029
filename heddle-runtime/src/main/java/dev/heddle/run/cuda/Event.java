package dev.heddle.run.cuda;

import java.time.Duration;

/** A point in a stream, at which the GPU notes the time. */
final class Event implements AutoCloseable {
  private static final double NANOS_PER_MILLI = 1e6;

  private final Driver driver;
  private final Context context;
  private final long handle;

  Event(Driver driver, Context context) {
    this.driver = driver;
    this.context = context;
    this.handle = context.compute(_ -> driver.get(DriverFunction.EVENT_CREATE, 0));
  }

  /** Puts the event at the end of a stream. The context must be current. */
  void record(long stream) {
    driver.call(DriverFunction.EVENT_RECORD, handle, stream);
  }

  /** Returns the time between two events that their stream has passed. */
  Duration since(Event start) {
    long millis =
        context.compute(_ -> driver.get(DriverFunction.EVENT_ELAPSED_TIME, start.handle, handle));
    return Duration.ofNanos(Math.round(Float.intBitsToFloat((int) millis) * NANOS_PER_MILLI));
  }

  @Override
  public void close() {
    context.release(DriverFunction.EVENT_DESTROY, handle);
  }
}
