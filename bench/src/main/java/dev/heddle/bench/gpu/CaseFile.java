package dev.heddle.bench.gpu;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A source file of a suite, whose comments such as {@code // LAUNCH: --grid 4} say how to run it.
 */
record CaseFile(Path path, String text) {
  /** The files of a folder that have an extension, and a name in which a pattern is found. */
  static List<CaseFile> in(Path folder, String extension, String only) throws IOException {
    List<CaseFile> cases = new ArrayList<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.sorted().toList()) {
        String name = file.getFileName().toString();
        if (name.endsWith(extension) && Pattern.compile(only).matcher(name).find()) {
          cases.add(new CaseFile(file, Files.readString(file)));
        }
      }
    }
    return cases;
  }

  /** The file's name without its extension. */
  String name() {
    return path.getFileName().toString().replaceFirst("\\.\\w+$", "");
  }

  /** The words of all the lines with a tag. */
  List<String> words(String tag) {
    return Pattern.compile("(?m)^(?:;|//) " + tag + ":(.*)$")
        .matcher(text)
        .results()
        .flatMap(line -> Stream.of(line.group(1).strip().split(" +")))
        .toList();
  }
}
