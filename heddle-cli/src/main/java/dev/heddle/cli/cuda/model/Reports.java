package dev.heddle.cli.cuda.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.cli.common.FileErrors;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

/** Where faults and errors go: to standard error, or to a caller that collects them. */
public final class Reports extends OutputStream {
  /** The variable that names a file to make when the run has failed. */
  public static final String FAILURE_VARIABLE = "HEDDLE_FAILURE_FILE";

  /** How things went, from best to worst. */
  public enum Verdict {
    SOUND,
    /** A kernel stopped itself, by an assertion or a trap, as a test may want it to. */
    STOPPED,
    DEFECT
  }

  private final ByteArrayOutputStream collected = new ByteArrayOutputStream();
  private final PrintStream printer = new PrintStream(this, false, UTF_8);
  private final Set<Object> told = new HashSet<>();
  private boolean collecting;
  private Verdict verdict = Verdict.SOUND;

  /**
   * Keeps all reports from now on for {@link #take}, even those of calls that a GPU refuses too.
   */
  public void collect() {
    collecting = true;
  }

  /** Returns what has been collected since the last time. */
  public String take() {
    String text = collected.toString(UTF_8);
    collected.reset();
    told.clear();
    return text;
  }

  /** Returns the worst that has happened since the last time. */
  public Verdict takeVerdict() {
    Verdict worst = verdict;
    verdict = Verdict.SOUND;
    return worst;
  }

  /** Reports a call's failure, if it is worth that. */
  public void refused(String call, CudaException failure) {
    if (failure.gravity() != CudaException.Gravity.QUIET || collecting) {
      tell("heddle: error: " + call + ": " + failure.getMessage());
    }
    if (failure.gravity() == CudaException.Gravity.FATAL) {
      failRun(Verdict.DEFECT);
    }
  }

  /** Prints a line, but not again and again. */
  void tell(String line) {
    if (isNew(line)) {
      printer.print(line + "\n");
    }
  }

  /** Returns true the first time that it is asked about something. */
  boolean isNew(Object subject) {
    return told.add(subject);
  }

  /** Makes {@code heddle exec} fail in the end. */
  public void failRun(Verdict cause) {
    verdict = cause.compareTo(verdict) > 0 ? cause : verdict;
    String file = System.getenv(FAILURE_VARIABLE);
    try {
      if (file != null) {
        Files.write(Path.of(file), new byte[0]);
      }
    } catch (IOException e) {
      tell("heddle: error: cannot note the failure in " + file + ": " + FileErrors.reason(e));
    }
  }

  public PrintStream printer() {
    return printer;
  }

  @Override
  public void write(int b) {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    if (collecting) {
      collected.write(bytes, offset, length);
    } else {
      System.err.write(bytes, offset, length);
    }
  }
}
