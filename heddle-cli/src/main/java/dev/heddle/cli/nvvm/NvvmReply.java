package dev.heddle.cli.nvvm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.WritableByteChannel;

/** The answer to a request: an {@code nvvmResult}, the program's log, and its PTX if it has any. */
record NvvmReply(int result, String log, String ptx) {
  static final int SUCCESS = 0;
  static final int OUT_OF_MEMORY = 1;
  static final int IR_VERSION_MISMATCH = 3;
  static final int INVALID_OPTION = 7;
  static final int NO_MODULE_IN_PROGRAM = 8;
  static final int COMPILATION = 9;

  static NvvmReply failure(int result, String log) {
    return new NvvmReply(result, log, "");
  }

  /** Writes the result and the sizes of both texts, as 32-bit numbers, and then the texts. */
  void write(WritableByteChannel channel) throws IOException {
    byte[] logBytes = log.getBytes(UTF_8);
    byte[] ptxBytes = ptx.getBytes(UTF_8);
    ByteBuffer all = ByteBuffer.allocate(3 * Integer.BYTES + logBytes.length + ptxBytes.length);
    all.order(ByteOrder.nativeOrder()).putInt(result);
    all.putInt(logBytes.length).putInt(ptxBytes.length).put(logBytes).put(ptxBytes).flip();
    while (all.hasRemaining()) {
      channel.write(all);
    }
  }
}
