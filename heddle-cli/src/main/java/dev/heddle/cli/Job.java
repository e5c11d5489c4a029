package dev.heddle.cli;

import dev.heddle.Heddle;
import dev.heddle.Source;
import dev.heddle.cli.common.Arguments;
import dev.heddle.cli.common.CompileFlags;
import dev.heddle.cli.common.Console;
import dev.heddle.cli.common.FileErrors;
import dev.heddle.cli.common.OutputFile;
import dev.heddle.cli.common.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One compilation as a command line describes it: an input, an output and options. */
final class Job {
  private static final String STANDARD_STREAM = "-";

  private final CompileFlags flags;
  private @Nullable String input;
  private @Nullable String output;
  private @Nullable FileType askedType;

  Job(CompileFlags flags) {
    this.flags = flags;
  }

  /** A job that starts with this one's options, and has files of its own. */
  Job derive() {
    var job = new Job(flags.forJob());
    job.askedType = askedType;
    return job;
  }

  void acceptAll(List<String> words) {
    for (var arguments = new Arguments(words); arguments.advance(); ) {
      accept(arguments);
    }
  }

  /** Takes a file's lines as arguments. An empty one counts only as an option's value. */
  void acceptFile(String name) {
    List<String> lines;
    try {
      String text = Files.readString(flags.protect(name));
      lines = Arguments.withoutByteOrderMark(text).lines().toList();
    } catch (IOException e) {
      throw FileErrors.cannotRead(name, e);
    }
    for (var arguments = new Arguments(lines); arguments.advance(); ) {
      if (!arguments.word().isBlank()) {
        accept(arguments);
      }
    }
  }

  /** Takes the option or the operand at the cursor. */
  void accept(Arguments argument) {
    if (!argument.isOption()) {
      if (input != null) {
        throw new UsageException(
            "two inputs, '" + input + "' and '" + argument.word() + "'; add a module with --link");
      }
      input = argument.word();
      return;
    }
    switch (argument.name()) {
      case "o" -> output = argument.value();
      case "filetype" -> askedType = FileType.of(argument);
      default -> flags.accept(argument);
    }
  }

  boolean namesFiles() {
    return input != null || output != null;
  }

  /** Does the whole job, with the standard streams at its disposal. */
  void run(Heddle heddle, Console console) {
    Path file = outputFile();
    if (file != null) {
      flags.checkOutput(file, input());
    }
    Source source = input().equals(STANDARD_STREAM) ? console.source() : flags.source(input());
    OutputFile.Contents result = type().make(heddle, source, flags, console.err()::print);
    if (writesStandardOutput()) {
      console.write(result);
    } else {
      save(result);
    }
  }

  /** Refuses the standard streams, which in a batch carry the jobs and the answers. */
  void checkForBatch() {
    if (input().equals(STANDARD_STREAM) || writesStandardOutput()) {
      throw new UsageException(
          "a job in a batch needs an input file, and cannot write to standard output");
    }
  }

  OutputFile.Contents compileInBatch(Heddle heddle, Consumer<String> log) {
    return type().make(heddle, flags.source(input()), flags, log);
  }

  /** Writes the output file. */
  void save(OutputFile.Contents result) {
    Path file = outputFile();
    if (file != null) {
      flags.caller().confirm();
      OutputFile.write(file, result);
    }
  }

  List<Path> inputFiles() {
    return flags.inputFiles(input());
  }

  /** Null if the result goes to standard output, or nowhere. */
  @Nullable Path outputFile() {
    return type() == FileType.NULL || writesStandardOutput()
        ? null
        : flags.caller().output(OutputFile.named(output()));
  }

  private boolean writesStandardOutput() {
    return type() != FileType.NULL && output().equals(STANDARD_STREAM);
  }

  private FileType type() {
    return FileType.forOutput(output == null ? "" : output, askedType);
  }

  private String input() {
    return input == null ? STANDARD_STREAM : input;
  }

  /** As in llc, foo.ll and foo.bc give foo.s, and standard input gives standard output. */
  private String output() {
    if (output != null) {
      return output;
    }
    String name = input();
    if (name.equals(STANDARD_STREAM)) {
      return name;
    }
    boolean knownExtension = name.endsWith(".ll") || name.endsWith(".bc");
    return (knownExtension ? name.substring(0, name.length() - ".ll".length()) : name)
        + type().extension;
  }
}
