package dev.heddle.cli.cc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.cli.common.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Lists and runs clang's jobs in a workspace. */
final class Clang {
  /** Longer command lines go into a response file, well before the system's limit. */
  private static final int LONGEST_COMMAND = 100_000;

  private Clang() {}

  /** Runs a job, whose arguments may have come from response files and be too many to pass. */
  static int run(ClangJob job, Workspace workspace) throws IOException {
    if (job.words().stream().mapToInt(String::length).sum() < LONGEST_COMMAND) {
      return workspace.run(job.words());
    }
    Stream<String> lines =
        job.words().stream().skip(1).map(word -> '"' + word.replaceAll("[\"\\\\]", "\\\\$0") + '"');
    Path arguments = Files.write(workspace.file("arguments"), lines.toList());
    return workspace.run(List.of(job.program(), "@" + arguments));
  }

  /** Whether a program takes the option that lists jobs. */
  static boolean listsJobs(String program, Workspace workspace) throws IOException {
    var builder = new ProcessBuilder(program, "-###", "--version").redirectErrorStream(true);
    return workspace.run(builder.redirectOutput(ProcessBuilder.Redirect.DISCARD)) == 0;
  }

  /** The jobs that a {@code -###} command lists, with their temporary files; none if it fails. */
  static List<ClangJob> list(List<String> command, Workspace workspace) throws IOException {
    var builder = new ProcessBuilder(command);
    builder.environment().put("TMPDIR", workspace.folder().toString());
    Path listing = workspace.file("jobs");
    builder.redirectErrorStream(true).redirectOutput(listing.toFile());
    return workspace.run(builder) == 0
        ? ClangJob.parse(new String(Files.readAllBytes(listing), UTF_8))
        : List.of();
  }
}
