package dev.heddle.cli.server;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Tells at once that nothing has happened in some folders. Linux reports changes a little later,
 * but in order, so the watch touches a file of its own and waits for the report of that.
 */
final class FolderWatch {
  private final WatchService reports;
  private final File marker;
  private final WatchKey markerKey;
  private boolean quiet = true;

  /** Throws if the user may not watch so many more folders. */
  FolderWatch(List<Path> folders, Path markerFile) throws IOException {
    Path markerFolder = Files.createDirectories(requireNonNull(markerFile.getParent()));
    marker = Files.writeString(markerFile, "").toFile();
    reports = markerFolder.getFileSystem().newWatchService();
    try {
      markerKey = markerFolder.register(reports, ENTRY_MODIFY);
      for (Path folder : folders) {
        folder.register(reports, ENTRY_CREATE, ENTRY_DELETE, ENTRY_MODIFY);
      }
    } catch (IOException e) {
      reports.close();
      throw e;
    }
  }

  /** Whether nothing has been reported so far. Once that is false, it stays so. */
  boolean isQuiet() {
    try {
      quiet =
          quiet
              && marker.setLastModified(System.currentTimeMillis())
              && markerKey.equals(reports.poll(1, TimeUnit.SECONDS))
              && markerKey.pollEvents().stream()
                  .allMatch(event -> event.kind().equals(ENTRY_MODIFY))
              && markerKey.reset();
    } catch (InterruptedException _) {
      quiet = false;
    }
    return quiet;
  }
}
