package dev.heddle.cli.common;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Words for file errors, of which the JDK tells the commonest by their class alone. */
public final class FileErrors {
  private FileErrors() {}

  /** The error for a file of the command line that cannot be read. */
  public static UsageException cannotRead(Object file, IOException failure) {
    return new UsageException("cannot read '" + file + "': " + reason(failure));
  }

  /** The cause of a failure, without the file's name. */
  public static String reason(IOException failure) {
    return switch (failure) {
      case NoSuchFileException _ -> "No such file or directory";
      case CharacterCodingException _ -> "It is not UTF-8 text";
      case AccessDeniedException _ -> "Permission denied";
      case FileSystemException e when e.getReason() != null -> e.getReason();
      default -> String.valueOf(failure.getMessage());
    };
  }
}
