package dev.heddle.bench.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.bench.common.Processes;
import dev.heddle.bench.common.Workload;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;

/** One {@code heddle --batch -} process on one thread. */
final class OpenBatch implements AutoCloseable {
  private final Process process;
  private final Path output;

  OpenBatch(String heddle, Path output) throws IOException {
    this.output = output;
    process =
        new ProcessBuilder(heddle, "--batch", "-", "--threads", "1")
            .redirectError(Redirect.DISCARD)
            .start();
  }

  /** The wall time from a request to its answer, which includes reading and writing the files. */
  double compile(Workload workload) throws IOException {
    Files.deleteIfExists(output);
    String job = workload.job(output);
    long start = System.nanoTime();
    process.outputWriter(UTF_8).append(job).flush();
    String answer = process.inputReader(UTF_8).readLine();
    long elapsed = System.nanoTime() - start;
    if (!"ok".equals(answer)) {
      throw new IOException(workload.file() + ": the batch answers " + answer);
    }
    return elapsed / 1e9;
  }

  /** The resident size now, as Linux reports it. */
  long residentMebibytes() throws IOException {
    for (String line : Files.readAllLines(Path.of("/proc/" + process.pid() + "/status"))) {
      if (line.startsWith("VmRSS:")) {
        return Long.parseLong(line.replaceAll("\\D", "")) / 1024;
      }
    }
    throw new IOException("the batch has ended");
  }

  @Override
  public void close() throws IOException {
    process.outputWriter(UTF_8).close();
    Processes.await(process);
  }
}
