package dev.heddle.cli.common;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which file a name stands for, however it is spelled or linked, and whether or not it exists yet.
 *
 * @param name the name as it was given
 * @param place its absolute name without symbolic links
 * @param inode what its hard links have in common; null if it does not exist
 * @param holdsData whether a second write replaces the first, as it does not in a device or a pipe
 */
public record FileIdentity(Path name, Path place, @Nullable Object inode, boolean holdsData) {
  public static FileIdentity of(Path name) {
    try {
      BasicFileAttributes file = Files.readAttributes(name, BasicFileAttributes.class);
      return new FileIdentity(name, Links.resolve(name), file.fileKey(), file.isRegularFile());
    } catch (IOException _) {
      return new FileIdentity(name, Links.resolve(name), null, true);
    }
  }

  /** Two names of one file have one of these in common. */
  public List<Object> keys() {
    return inode == null ? List.of(place) : List.of(place, inode);
  }

  public boolean isSameFile(FileIdentity other) {
    try {
      // The number of a deleted file is soon given to a new one, so the disk has the last word.
      return place.equals(other.place)
          || (inode != null && inode.equals(other.inode) && Files.isSameFile(name, other.name));
    } catch (IOException _) {
      return false;
    }
  }
}
