package dev.heddle.cli.server;

import dev.heddle.CompileException;
import dev.heddle.cli.common.Console;
import dev.heddle.cli.common.Failure;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** One client's job, on a thread of its own, from the request to the answer. */
final class Call {
  /** The descriptor on which the client keeps its ticket for as long as it waits. */
  static final int TICKET = 8;

  /** A client that cannot spool its standard input has lost it. */
  private static final long ROOM_FOR_INPUT = 4 * RemoteCaller.LARGEST_INPUT;

  private final Server server;
  private final Request request;
  private final Proc client;
  private final RandomAccessFile ticket;
  private final @Nullable Object ticketInode;
  private final Thread thread = new Thread(this::run, "job");
  private final CountDownLatch approved = new CountDownLatch(1);
  private @Nullable ProcessHandle sleeper;
  private boolean finished;

  /** Opens the client's ticket, which shows that the request's process id is the client's. */
  Call(Server server, Request request, Path ticketName) throws IOException {
    this.server = server;
    this.request = request;
    client = new Proc(Long.toString(request.client()));
    ticketInode = inode(ticketName);
    if (!isAwaited()) {
      throw new IOException("the client does not hold its ticket");
    }
    ticket = new RandomAccessFile(ticketName.toFile(), "rw");
  }

  private static @Nullable Object inode(Path file) throws IOException {
    return Files.readAttributes(file, BasicFileAttributes.class).fileKey();
  }

  /** Whether the client still waits. It may have been killed, or have given up. */
  boolean isAwaited() {
    try {
      return Objects.equals(ticketInode, inode(client.descriptor(TICKET)));
    } catch (IOException _) {
      return false;
    }
  }

  /** Starts to compile. Nothing comes of that until it is {@link #approve}d. */
  void start() {
    thread.setDaemon(true);
    thread.start();
  }

  void approve() {
    approved.countDown();
  }

  /** Makes the job end soon, and decline unless it is as good as done. */
  void cancel() {
    thread.interrupt();
  }

  /** Returns whether the job has ended within this time. */
  boolean awaitEnd(Duration time) throws InterruptedException {
    return thread.join(time);
  }

  /** Names the process to kill once the answer is there. Returns false if it is there already. */
  synchronized boolean wakeLater(@Nullable ProcessHandle newSleeper) {
    sleeper = newSleeper;
    return !finished;
  }

  private void run() {
    try (ticket) {
      try {
        answer();
      } catch (IOException | RuntimeException _) {
        // The caller's own process will meet the same trouble, and report it in its own terms.
        ticket.setLength(0);
      } catch (Error _) {
        // Memory may have run out in the middle of making something that all jobs share.
        ticket.setLength(0);
        server.retire();
      }
    } catch (IOException _) {
      // The ticket may hold half an answer, so the client must not be woken.
      server.abort();
    }
    finish();
  }

  private void answer() throws IOException {
    server.checkRights(client);
    var answer = new Answer();
    var out = new FileOutputStream(ticket.getFD());
    Console console = answer.console(request.isSpooled() ? client.descriptor(0) : null);
    try (InputStream _ = console.in()) {
      int status = compile(console);
      confirm();
      answer.writeTo(out, status);
      server.countJob();
    } catch (Declined declined) {
      if (!answer.lacksInput() || server.freeSpace() < ROOM_FOR_INPUT) {
        throw declined;
      }
      answer.askForInput(out);
    }
  }

  private int compile(Console console) throws IOException {
    List<String> words = client.arguments();
    List<String> arguments = words.subList(words.size() - request.argumentCount(), words.size());
    try {
      return server.command().run(arguments, new RemoteCaller(client, this::confirm), console);
    } catch (CompileException e) {
      Failure failure = Failure.of(e);
      console.err().print(failure.report());
      return failure.status();
    }
  }

  private void confirm() {
    try {
      approved.await();
    } catch (InterruptedException _) {
      throw new Declined("the job was cancelled");
    }
    if (!isAwaited()) {
      throw new Declined("the caller has gone");
    }
  }

  private void finish() {
    synchronized (this) {
      finished = true;
      if (sleeper != null) {
        sleeper.destroyForcibly();
      }
    }
    server.finished(request.client(), this);
  }
}
