package dev.heddle.cli.server;

import java.nio.file.Path;
import java.util.Optional;

/**
 * What {@code bin/heddle} has found out, and passes on in system properties.
 *
 * @param root the checkout or the unpacked archive
 * @param home the folder for all of this user's servers
 * @param obstacle why this caller does without a server; empty if nothing is in the way
 */
record Launcher(Path root, Path home, String obstacle) {
  /** Empty if this JVM was started in another way. */
  static Optional<Launcher> ofThisProcess() {
    String root = System.getProperty("heddle.root");
    return root == null
        ? Optional.empty()
        : Optional.of(
            new Launcher(
                Path.of(root),
                Path.of(System.getProperty("heddle.server.home")),
                System.getProperty("heddle.server.obstacle")));
  }
}
