package dev.heddle.cli.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.FileInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What Linux tells about a process, in its folder under {@code /proc}. */
final class Proc {
  static final Proc SELF = new Proc("self");

  /** The lines of {@code status} that decide what a process may do with files. */
  private static final List<String> RIGHTS =
      List.of(
          "Umask:",
          "TracerPid:",
          "Uid:",
          "Gid:",
          "Groups:",
          "CapEff:",
          "NoNewPrivs:",
          "Seccomp:",
          "Seccomp_filters:");

  /** The lines of {@code limits} that could end a compilation. */
  private static final List<String> LIMITS =
      List.of("Max cpu time", "Max file size", "Max data size", "Max address space");

  /** The one in which the JVM reads its own arguments. */
  private static final Charset CHARSET = Charset.forName(System.getProperty("native.encoding"));

  private final Path folder;

  Proc(String process) {
    folder = Path.of("/proc", process);
  }

  Path descriptor(int number) {
    return folder.resolve("fd/" + number);
  }

  /** Whether a descriptor of the process is open on a file. It is not if the process has ended. */
  boolean holds(int descriptor, Path file) {
    try {
      return Files.isSameFile(descriptor(descriptor), file);
    } catch (IOException _) {
      return false;
    }
  }

  Path workingFolder() throws IOException {
    Path link = folder.resolve("cwd");
    Path name = Files.readSymbolicLink(link);
    if (!Files.isSameFile(link, name)) {
      throw new IOException("the working folder has lost its name");
    }
    return name;
  }

  List<String> arguments() throws IOException {
    return strings("cmdline");
  }

  /** The environment that it started with. */
  Map<String, String> environment() throws IOException {
    var variables = new HashMap<String, String>();
    for (String variable : strings("environ")) {
      int equals = variable.indexOf('=');
      if (equals > 0) {
        variables.put(variable.substring(0, equals), variable.substring(equals + 1));
      }
    }
    return variables;
  }

  /** A text that is the same for two processes that make and reach files in the same way. */
  String rights() throws IOException {
    return String.join("\n", lines("status", RIGHTS)) + securityLabel();
  }

  /** Whether a limit or a tracer watches it, which work done by another process would escape. */
  boolean isRestricted(String rights) throws IOException {
    for (String line : lines("limits", LIMITS)) {
      if (line.indexOf("unlimited") == line.lastIndexOf("unlimited")) {
        return true;
      }
    }
    return !rights.startsWith("Umask:") || !rights.contains("TracerPid:\t0\n");
  }

  private String securityLabel() {
    try {
      return new String(read("attr/current"), ISO_8859_1);
    } catch (IOException _) {
      // There is neither SELinux nor AppArmor.
      return "";
    }
  }

  private List<String> lines(String file, List<String> starts) throws IOException {
    String text = new String(read(file), ISO_8859_1);
    var lines = new ArrayList<String>();
    for (String start : starts) {
      int at = text.indexOf("\n" + start) + 1;
      if (at > 0) {
        lines.add(text.substring(at, text.indexOf('\n', at)));
      }
    }
    return lines;
  }

  /** The strings of a file in which a zero byte ends each. */
  private List<String> strings(String file) throws IOException {
    String[] strings = new String(read(file), CHARSET).split("\0", -1);
    return List.of(strings).subList(0, strings.length - 1);
  }

  private byte[] read(String file) throws IOException {
    try (var in = new FileInputStream(folder.resolve(file).toFile())) {
      return in.readNBytes(Integer.MAX_VALUE);
    }
  }
}
