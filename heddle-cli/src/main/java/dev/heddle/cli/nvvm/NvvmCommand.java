package dev.heddle.cli.nvvm;

import dev.heddle.cli.common.CompileFlags;
import dev.heddle.cli.common.Console;
import dev.heddle.cli.common.FileErrors;
import dev.heddle.cli.common.UsageException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * {@code heddle nvvm}: the process that {@code libnvvm.so} starts for a program. It prints the name
 * of a socket in a private folder, answers one request on each connection, and ends with its
 * standard input.
 */
public final class NvvmCommand {
  private static final int WAITING_CONNECTIONS = 1024;

  private final NvvmCompiler compiler;
  private final ServerSocketChannel listener;
  private final ExecutorService threads =
      Executors.newCachedThreadPool(Thread.ofPlatform().daemon().factory());

  private NvvmCommand(NvvmCompiler compiler, ServerSocketChannel listener) {
    this.compiler = compiler;
    this.listener = listener;
  }

  public static int run(CompileFlags flags, Console console) {
    var compiler = new NvvmCompiler(flags.options());
    try (var listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
      Path folder = Files.createTempDirectory("heddle-nvvm");
      Path socket = folder.resolve("socket");
      folder.toFile().deleteOnExit();
      socket.toFile().deleteOnExit();
      listener.bind(UnixDomainSocketAddress.of(socket), WAITING_CONNECTIONS);
      var command = new NvvmCommand(compiler, listener);
      command.threads.execute(command::serveNext);
      console.print(socket + "\0");
      console.in().transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      throw new UsageException("cannot serve libnvvm: " + FileErrors.reason(e));
    }
    return 0;
  }

  /** The thread that accepts a connection serves it, so a request waits for no second thread. */
  private void serveNext() {
    try (SocketChannel connection = listener.accept()) {
      threads.execute(this::serveNext);
      answer(connection).write(connection);
    } catch (IOException _) {
      // The program has ended, or the thread of it that asked.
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
