package dev.heddle.cli.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.heddle.cli.common.HeapKeeper;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.RandomAccessFile;
import java.nio.channels.Channels;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Takes requests from its named pipe, and ends when it is idle, outdated or in any doubt. */
final class Server {
  static final String IDLE_VARIABLE = "HEDDLE_SERVER_IDLE";

  private static final Duration USUAL_IDLE_TIME = Duration.ofMinutes(3);

  /** A cancelled job that runs on for this long can be stopped only with the whole server. */
  private static final Duration CANCEL_TIME = Duration.ofSeconds(5);

  private static final Duration TICK = Duration.ofMillis(100);
  private static final int TICKS_BETWEEN_CHECKS = 50;

  private final ServerFolder folder;
  private final ServedCommand command;
  private final Build build;
  private final String rights = Proc.SELF.rights();
  private final FileChannel requests = new FileInputStream(FileDescriptor.in).getChannel();
  private final HeapKeeper heap = new HeapKeeper();
  private final RandomAccessFile jobsFile;
  private final Duration idleTime = idleTime();

  /** By the client's process id. */
  private final Map<Long, Call> calls = new ConcurrentHashMap<>();

  private long jobs;
  private volatile long lastJob = System.nanoTime();

  private Server(ServerFolder folder, ServedCommand command, List<Path> files) throws IOException {
    this.folder = folder;
    this.command = command;
    build = new Build(files, folder);
    jobsFile = new RandomAccessFile(Files.writeString(folder.jobs, "0").toFile(), "rw");
  }

  private static Duration idleTime() {
    String seconds = System.getenv().getOrDefault(IDLE_VARIABLE, "");
    return seconds.matches("\\d{1,9}")
        ? Duration.ofSeconds(Long.parseLong(seconds))
        : USUAL_IDLE_TIME;
  }

  /**
   * Serves until it is time to end, unless another server has the folder.
   *
   * @param files the trees whose change would make this build an old one
   */
  static void run(ServerFolder folder, ServedCommand command, List<Path> files) throws IOException {
    try (FileChannel lock = folder.openLock()) {
      if (lock.tryLock() != null) {
        new Server(folder, command, files).serve();
      }
    }
  }

  private void serve() throws IOException {
    Thread.setDefaultUncaughtExceptionHandler((_, _) -> abort());
    Runtime.getRuntime().addShutdownHook(new Thread(this::endCalls));
    Thread.ofPlatform().daemon().name("watch").start(this::watch);
    folder.sweep();
    Files.writeString(folder.pid, ProcessHandle.current().pid() + "\n");
    Files.deleteIfExists(folder.starting);
    var lines =
        new BufferedReader(new InputStreamReader(Channels.newInputStream(requests), ISO_8859_1));
    try {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        Request request = Request.parse(line);
        if (request != null) {
          take(request);
        }
      }
    } catch (ClosedChannelException _) {
      // It has retired.
    }
  }

  private void take(Request request) throws IOException {
    Call call = request.starts() ? open(request) : calls.get(request.client());
    ProcessHandle sleeper = request.findSleeper();
    boolean waits = call != null && call.wakeLater(sleeper);
    // A client that is neither served nor woken must not be told to go on waiting.
    if (waits || sleeper != null) {
      Files.deleteIfExists(folder.ticket(request.client()));
    }
    if (call != null && request.starts()) {
      call.start();
      // This can take milliseconds, so the job runs meanwhile.
      if (isFit()) {
        call.approve();
      } else {
        retire();
      }
    } else if (!waits && sleeper != null) {
      sleeper.destroyForcibly();
    }
  }

  private @Nullable Call open(Request request) {
    try {
      var call = new Call(this, request, folder.ticket(request.client()));
      Call earlier = calls.put(request.client(), call);
      if (earlier != null) {
        earlier.cancel();
      }
      return call;
    } catch (IOException _) {
      return null;
    }
  }

  private boolean isFit() {
    return folder.isPrivate() && build.isCurrent();
  }

  private void watch() {
    try {
      for (long tick = 1; !hasIdled(); tick++) {
        Thread.sleep(TICK);
        List<Call> abandoned = calls.values().stream().filter(call -> !call.isAwaited()).toList();
        boolean checks = tick % TICKS_BETWEEN_CHECKS == 0;
        if (!cancel(abandoned, CANCEL_TIME)
            || (checks && !(isFit() && Proc.SELF.holds(0, folder.requests)))) {
          break;
        }
      }
    } catch (InterruptedException _) {
      // Nothing would watch the server any more.
    }
    retire();
  }

  private boolean hasIdled() {
    return calls.isEmpty()
        && System.nanoTime() - lastJob > idleTime.toNanos()
        && !command.hasWorkedWithin(idleTime);
  }

  /** Returns whether they all have ended in time. */
  private static boolean cancel(List<Call> some, Duration time) throws InterruptedException {
    some.forEach(Call::cancel);
    for (Call call : some) {
      if (!call.awaitEnd(time)) {
        return false;
      }
    }
    return true;
  }

  /** Sends the waiting callers to their own processes at once, when the JVM exits. */
  private void endCalls() {
    retire();
    try {
      cancel(List.copyOf(calls.values()), Duration.ofSeconds(1));
    } catch (InterruptedException _) {
      // They will see that the server has gone.
    }
  }

  /** Takes no more requests, which ends the process. */
  void retire() {
    try {
      requests.close();
    } catch (IOException _) {
      abort();
    }
  }

  /** Ends the process at once, as if it were killed. */
  void abort() {
    Runtime.getRuntime().halt(1);
  }

  ServedCommand command() {
    return command;
  }

  long freeSpace() {
    return folder.path.toFile().getUsableSpace();
  }

  /**
   * Declines a caller that may do more with files than the server, or less, or does it otherwise.
   */
  void checkRights(Proc caller) throws IOException {
    String theirs = caller.rights();
    if (!theirs.equals(rights) || caller.isRestricted(theirs)) {
      throw new Declined("the caller has other rights or limits");
    }
  }

  synchronized void countJob() throws IOException {
    lastJob = System.nanoTime();
    jobsFile.seek(0);
    jobsFile.write(Long.toString(++jobs).getBytes(ISO_8859_1));
  }

  void finished(long client, Call call) {
    calls.remove(client, call);
    // A collection among running jobs would hold them all up, and free less.
    if (calls.isEmpty()) {
      synchronized (heap) {
        heap.jobFinished();
      }
    }
  }
}
