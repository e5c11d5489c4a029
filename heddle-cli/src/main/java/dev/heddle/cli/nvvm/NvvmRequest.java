package dev.heddle.cli.nvvm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.ReadableByteChannel;
import java.util.ArrayList;
import java.util.List;

/**
 * A program to compile.
 *
 * <p>It arrives as a series of fields. Each is a kind and a size, as 32-bit numbers in the
 * machine's order, and then that many bytes. {@code N} names the next module, {@code M} and {@code
 * L} are a module and a lazy one, {@code O} is an option, and {@code E} ends the series.
 */
record NvvmRequest(List<Input> inputs, List<String> options) {
  /** A module. Of a lazy one, only what the others need is compiled. */
  record Input(String name, ByteBuffer contents, boolean lazy) {}

  static NvvmRequest read(ReadableByteChannel channel) throws IOException {
    var inputs = new ArrayList<Input>();
    var options = new ArrayList<String>();
    String name = "";
    while (true) {
      ByteBuffer head = take(channel, 2 * Integer.BYTES).order(ByteOrder.nativeOrder());
      int kind = head.getInt();
      ByteBuffer field = take(channel, head.getInt());
      switch (kind) {
        case 'N' -> name = UTF_8.decode(field).toString();
        case 'M', 'L' -> inputs.add(new Input(name, field, kind == 'L'));
        case 'O' -> options.add(UTF_8.decode(field).toString());
        case 'E' -> {
          return new NvvmRequest(inputs, options);
        }
        default -> throw new IOException("a request has a field of the unknown kind " + kind);
      }
    }
  }

  private static ByteBuffer take(ReadableByteChannel channel, int size) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(size);
    while (bytes.hasRemaining()) {
      if (channel.read(bytes) < 0) {
        throw new EOFException();
      }
    }
    return bytes.flip();
  }
}
