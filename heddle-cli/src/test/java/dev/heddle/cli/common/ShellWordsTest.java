package dev.heddle.cli.common;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.api.Test;

class ShellWordsTest {
  @Property(seed = "1", tries = 300)
  void quotedWordsComeBack(
      @ForAll List<@Chars({'a', 'é', ' ', '\'', '"', '\\', '#', '$', '\r'}) String> words) {
    String line =
        words.stream().map(word -> "'" + word.replace("'", "'\"'\"'") + "'").collect(joining(" "));
    assertEquals(words, ShellWords.split(line));
  }

  @Test
  void backslashesEscapeAsInAShell() {
    assertEquals(List.of("a b", "\"\\n", "\\"), ShellWords.split("a\\ b \"\\\"\\n\" '\\'"));
  }

  @Test
  void onlyAWordCanStartAComment() {
    assertEquals(List.of("a#b"), ShellWords.split("\ta#b # it's ignored\r"));
  }

  @Test
  void anUnfinishedWordIsRefused() {
    assertThrows(UsageException.class, () -> ShellWords.split("'a"));
    assertThrows(UsageException.class, () -> ShellWords.split("a\\"));
  }
}
