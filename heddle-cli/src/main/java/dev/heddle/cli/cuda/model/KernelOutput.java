package dev.heddle.cli.cuda.model;

import java.io.ByteArrayOutputStream;

/** What kernels print. As on a GPU, it shows when the program next waits or launches. */
final class KernelOutput extends ByteArrayOutputStream {
  private static final int MOST_BYTES = 1 << 20;

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) {
    super.write(bytes, offset, length);
    if (size() > MOST_BYTES) {
      show();
    }
  }

  void show() {
    if (size() > 0) {
      Libc.print(toByteArray());
      reset();
    }
  }
}
