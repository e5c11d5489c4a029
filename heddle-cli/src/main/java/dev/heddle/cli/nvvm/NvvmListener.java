package dev.heddle.cli.nvvm;

import dev.heddle.Options;
import dev.heddle.cli.common.Console;
import dev.heddle.cli.common.FileErrors;
import dev.heddle.cli.common.UsageException;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A socket in a private folder, which answers one request on each connection until the JVM ends.
 */
final class NvvmListener {
  private static final int WAITING_CONNECTIONS = 1024;

  private final NvvmCompiler compiler;
  private final Path socket;
  private final ServerSocketChannel channel;
  private final ExecutorService threads =
      Executors.newCachedThreadPool(Thread.ofPlatform().daemon().factory());
  private final AtomicInteger running = new AtomicInteger();
  private volatile long lastAnswer = System.nanoTime();

  private NvvmListener(Options options) throws IOException {
    compiler = new NvvmCompiler(options);
    Path folder = Files.createTempDirectory("heddle-nvvm");
    socket = folder.resolve("socket");
    folder.toFile().deleteOnExit();
    socket.toFile().deleteOnExit();
    channel = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    channel.bind(UnixDomainSocketAddress.of(socket), WAITING_CONNECTIONS);
  }

  /** Starts to listen. NVIDIA's defaults and each request's options override these. */
  static NvvmListener open(Options options) {
    try {
      var listener = new NvvmListener(options);
      listener.threads.execute(listener::serveNext);
      return listener;
    } catch (IOException e) {
      throw new UsageException("cannot serve libnvvm: " + FileErrors.reason(e));
    }
  }

  /** Tells the library where to connect. */
  void introduce(Console console) {
    console.print(socket + "\0");
  }

  /** Someone may have tidied the temporary folder. */
  boolean isReachable() {
    return channel.isOpen() && Files.exists(socket);
  }

  boolean hasWorkedWithin(Duration time) {
    return running.get() > 0 || System.nanoTime() - lastAnswer < time.toNanos();
  }

  /** The thread that accepts a connection serves it, so a request waits for no second thread. */
  private void serveNext() {
    SocketChannel connection = accept();
    if (connection == null) {
      return;
    }
    running.incrementAndGet();
    try (connection) {
      threads.execute(this::serveNext);
      answer(connection).write(connection);
    } catch (IOException _) {
      // The program that asked has ended.
    } finally {
      lastAnswer = System.nanoTime();
      running.decrementAndGet();
    }
  }

  /** A failure closes the socket, so that its callers start anew and do not wait for ever. */
  private @Nullable SocketChannel accept() {
    try {
      return channel.accept();
    } catch (IOException _) {
      try {
        channel.close();
      } catch (IOException _) {
        // It is closed all the same.
      }
      return null;
    }
  }

  private NvvmReply answer(SocketChannel connection) throws IOException {
    try {
      return compiler.answer(NvvmRequest.read(connection));
    } catch (OutOfMemoryError e) {
      return NvvmCompiler.failure(e);
    }
  }
}
