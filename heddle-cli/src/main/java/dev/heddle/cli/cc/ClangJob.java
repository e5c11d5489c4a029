package dev.heddle.cli.cc;

import dev.heddle.cli.common.ShellWords;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** One of the programs that clang's driver runs for a command, with its arguments. */
record ClangJob(List<String> words) {
  /** A line of quoted words. A word may hold line breaks. */
  private static final Pattern LISTED =
      Pattern.compile("(?dms)^(?: \"(?:[^\"\\\\]++|\\\\.)*+\")++$");

  /** The jobs in what {@code clang -###} prints. */
  static List<ClangJob> parse(String listing) {
    return LISTED
        .matcher(listing)
        .results()
        .map(line -> new ClangJob(ShellWords.split(line.group())))
        .toList();
  }

  String program() {
    return words.getFirst();
  }

  /** The program's name without its folder. */
  String tool() {
    return program().substring(program().lastIndexOf('/') + 1);
  }

  /** Whether this is clang itself, which explains its own failures. */
  boolean isCompiler() {
    return words.size() > 1 && words.get(1).startsWith("-cc1");
  }

  boolean isForDevice() {
    return isCompiler() && valueOf("-triple").startsWith("nvptx");
  }

  /** Whether LLVM's back end would write PTX here. */
  boolean writesPtx() {
    return isForDevice() && words.contains("-S") && !words.contains("-emit-llvm");
  }

  /** The word after each use of an option. */
  List<String> valuesOf(String option) {
    var values = new ArrayList<String>();
    for (int i = 1; i + 1 < words.size(); i++) {
      if (words.get(i).equals(option)) {
        values.add(words.get(++i));
      }
    }
    return values;
  }

  /** The word after an option's last use, or else an empty one. */
  String valueOf(String option) {
    List<String> values = valuesOf(option);
    return values.isEmpty() ? "" : values.getLast();
  }

  /** The rest of the last word that has a prefix. */
  String after(String prefix, String otherwise) {
    for (String word : words.reversed()) {
      if (word.startsWith(prefix)) {
        return word.substring(prefix.length());
      }
    }
    return otherwise;
  }
}
