package dev.heddle.cli.common;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** The process that a command works for: this one, or one that handed its job to the server. */
public interface Caller {
  Caller THIS_PROCESS = new Caller() {};

  default Map<String, String> environment() {
    return System.getenv();
  }

  /** Where this process finds the file that the caller would read by this name. */
  default Path input(Path name) {
    return inWorkingFolder(name);
  }

  /** Where this process finds the file that the caller would write by this name. */
  default Path output(Path name) {
    return inWorkingFolder(name);
  }

  /** A name for the file behind the caller's standard input, to compare with others. */
  default Path standardInput() {
    return Console.STANDARD_INPUT;
  }

  /** Throws if the result is no longer wanted. Call it right before writing a file. */
  default void confirm() {}

  /** Java resolves a name against the working folder's as text, which may not be the real one. */
  private static Path inWorkingFolder(Path name) {
    try {
      return Arguments.hasLostBytes(System.getProperty("user.dir"))
          ? Path.of("/proc/self/cwd").toRealPath().resolve(name)
          : name;
    } catch (IOException _) {
      return name;
    }
  }
}
