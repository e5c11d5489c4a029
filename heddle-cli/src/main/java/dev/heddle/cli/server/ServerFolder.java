package dev.heddle.cli.server;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/** Where one installation's server and its clients meet, inside the user's home for all servers. */
final class ServerFolder {
  /** After this, a server that was to start is taken to have failed. */
  private static final Duration LONGEST_START = Duration.ofSeconds(10);

  private static final int TYPE_AND_OTHERS_RIGHTS = 0170077;
  private static final int PRIVATE_FOLDER = 0040000;

  final Path path;

  /** A link by which a client knows its own installation's folder. */
  final Path installation;

  /** The named pipe that is the server's standard input. */
  final Path requests;

  /** Exists from when a caller decides to start a server until that takes requests. */
  final Path starting;

  /** Holds the server's process id. */
  final Path pid;

  /** Holds the number of jobs that it has answered. */
  final Path jobs;

  /** What the server printed, which is nothing unless it failed. */
  final Path log;

  /** The {@link FolderWatch}'s file, alone in a folder. */
  final Path marker;

  ServerFolder(Path path) {
    this.path = path;
    installation = path.resolve("installation");
    requests = path.resolve("requests");
    starting = path.resolve("starting");
    pid = path.resolve("pid");
    jobs = path.resolve("jobs");
    marker = path.resolve("watch/marker");
    log = path.resolve("log");
  }

  static ServerFolder of(Launcher launcher) {
    String name = Integer.toHexString(launcher.root().toString().hashCode());
    return new ServerFolder(launcher.home().resolve(name));
  }

  Path home() {
    return requireNonNull(path.getParent());
  }

  Path ticket(long client) {
    return path.resolve("ticket-" + client);
  }

  /** Makes the folder and the home, and throws unless both are this user's alone. */
  void create() throws IOException {
    var mode = PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------"));
    for (Path folder : new Path[] {home(), path}) {
      Files.createDirectories(folder, mode);
      if (!isPrivate(folder)) {
        throw new IOException(folder + " is not this user's alone");
      }
    }
  }

  boolean isPrivate() {
    return isPrivate(home()) && isPrivate(path);
  }

  private static boolean isPrivate(Path folder) {
    try {
      Map<String, Object> found = Files.readAttributes(folder, "unix:uid,mode", NOFOLLOW_LINKS);
      return Files.getAttribute(Path.of("/proc/self"), "unix:uid").equals(found.get("uid"))
          && found.get("mode") instanceof Integer mode
          && (mode & TYPE_AND_OTHERS_RIGHTS) == PRIVATE_FOLDER;
    } catch (IOException _) {
      return false;
    }
  }

  /** The file that a server keeps locked for as long as it runs. */
  FileChannel openLock() throws IOException {
    return FileChannel.open(path.resolve("lock"), CREATE, WRITE);
  }

  /** Whether a server runs, even one that this process cannot see. */
  boolean isLocked() throws IOException {
    try (FileChannel lock = openLock()) {
      return lock.tryLock() == null;
    }
  }

  boolean isStarting() {
    try {
      Instant since = Files.getLastModifiedTime(starting).toInstant();
      return Duration.between(since, Instant.now()).abs().compareTo(LONGEST_START) < 0;
    } catch (IOException _) {
      return false;
    }
  }

  /** The server, if it runs and this process can see it. */
  Optional<ProcessHandle> server() {
    try {
      String id = Files.readString(pid).strip();
      return ProcessHandle.of(Long.parseLong(id)).filter(_ -> new Proc(id).holds(0, requests));
    } catch (IOException | NumberFormatException _) {
      return Optional.empty();
    }
  }

  /** Deletes the tickets of earlier servers, and the folders of installations that have gone. */
  void sweep() throws IOException {
    deleteFiles("ticket-*");
    try (DirectoryStream<Path> folders = Files.newDirectoryStream(home())) {
      for (Path folder : folders) {
        new ServerFolder(folder).deleteIfAbandoned();
      }
    }
  }

  private void deleteIfAbandoned() {
    try {
      if (Files.isSymbolicLink(installation) && !Files.exists(installation) && !isLocked()) {
        Files.deleteIfExists(marker);
        deleteFiles("*");
        Files.delete(path);
      }
    } catch (IOException _) {
      // Another server is deleting it too.
    }
  }

  private void deleteFiles(String glob) throws IOException {
    try (DirectoryStream<Path> files = Files.newDirectoryStream(path, glob)) {
      for (Path file : files) {
        Files.deleteIfExists(file);
      }
    }
  }
}
