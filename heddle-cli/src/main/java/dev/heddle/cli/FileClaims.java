package dev.heddle.cli;

import dev.heddle.cli.common.Console;
import dev.heddle.cli.common.FileIdentity;
import dev.heddle.cli.common.UsageException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The files of a batch's unanswered jobs, so that none destroys another's input or result. The
 * files of an answered job are free again, since the client has had its chance to use them.
 */
final class FileClaims {
  private static final FileIdentity NULL_DEVICE = FileIdentity.of(Path.of("/dev/null"));

  /** One job's hold on its files. */
  final class Claim {
    private final List<String> words;
    private final List<Use> uses = new ArrayList<>();
    private volatile @Nullable String objection;

    private Claim(List<String> words) {
      this.words = words;
    }

    /** Throws if the job must not write its output. A job that comes later can be the reason. */
    void check() {
      String reason = objection;
      if (reason != null) {
        throw new UsageException(reason);
      }
    }

    void release() {
      synchronized (FileClaims.this) {
        uses.forEach(FileClaims.this::remove);
      }
    }
  }

  private static final class Use {
    final Claim claim;
    final FileIdentity file;
    final boolean writes;

    Use(Claim claim, FileIdentity file, boolean writes) {
      this.claim = claim;
      this.file = file;
      this.writes = writes;
    }
  }

  private record Reserved(FileIdentity file, String role) {}

  private final List<Reserved> reserved = new ArrayList<>();

  // By each of a file's keys, oldest first.
  private final Map<Object, Deque<Use>> readers = new HashMap<>();
  private final Map<Object, Deque<Use>> writers = new HashMap<>();

  FileClaims() {
    reserve(Console.STANDARD_INPUT, "standard input");
    reserve(Path.of("/dev/stdout"), "standard output");
    reserve(Path.of("/dev/stderr"), "standard error");
  }

  /** Keeps every job from a file that the batch itself uses. */
  void reserve(Path name, String role) {
    FileIdentity file = FileIdentity.of(name);
    if (!file.isSameFile(NULL_DEVICE)) {
      reserved.add(new Reserved(file, role));
    }
  }

  /** Takes note of a job's files, or throws if they are the batch's own. */
  synchronized Claim claim(List<String> words, List<Path> inputs, @Nullable Path output) {
    var claim = new Claim(words);
    List<FileIdentity> read = inputs.stream().map(this::unreserved).toList();
    FileIdentity written = output == null ? null : unreserved(output);
    if (written != null && written.holdsData()) {
      write(claim, written);
    }
    read.forEach(file -> read(claim, file));
    return claim;
  }

  private FileIdentity unreserved(Path name) {
    FileIdentity file = FileIdentity.of(name);
    for (Reserved own : reserved) {
      if (own.file.isSameFile(file)) {
        throw new UsageException("a job cannot use '" + name + "', the batch's " + own.role);
      }
    }
    return file;
  }

  private void write(Claim claim, FileIdentity file) {
    Use writer = oldest(writers, file);
    if (oldest(readers, file) != null) {
      claim.objection = isAnInput(file);
    } else if (writer != null && !writer.claim.words.equals(claim.words)) {
      // A line that is merely repeated writes the same bytes again.
      claim.objection = "an earlier job writes '" + file.name() + "' too; name another file";
    } else {
      add(new Use(claim, file, true));
    }
  }

  private void read(Claim claim, FileIdentity file) {
    for (Use writer = oldest(writers, file); writer != null; writer = oldest(writers, file)) {
      writer.claim.objection = isAnInput(writer.file);
      remove(writer);
    }
    add(new Use(claim, file, false));
  }

  private static String isAnInput(FileIdentity output) {
    return "the output '" + output.name() + "' is an input of the batch; name another file";
  }

  private static @Nullable Use oldest(Map<Object, Deque<Use>> uses, FileIdentity file) {
    for (Object key : file.keys()) {
      Deque<Use> some = uses.get(key);
      if (some != null && some.getFirst().file.isSameFile(file)) {
        return some.getFirst();
      }
    }
    return null;
  }

  private void add(Use use) {
    use.claim.uses.add(use);
    for (Object key : use.file.keys()) {
      (use.writes ? writers : readers).computeIfAbsent(key, _ -> new ArrayDeque<>(1)).add(use);
    }
  }

  private void remove(Use use) {
    for (Object key : use.file.keys()) {
      (use.writes ? writers : readers)
          .computeIfPresent(key, (_, some) -> some.remove(use) && some.isEmpty() ? null : some);
    }
  }
}
