package dev.heddle.testing;

import static org.junit.jupiter.api.Assertions.fail;

import dev.heddle.testing.Check.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.stream.Collectors;

/** Matches a list of checks against a text, in the manner of LLVM's tool of this name. */
public final class FileCheck {
  private static final int LINES_SHOWN = 60;

  private final String text;
  private final Map<String, String> variables = new HashMap<>();
  private final List<Check> forbidden = new ArrayList<>();
  private int position;

  private FileCheck(String text) {
    this.text = text;
  }

  /** Fails the running test unless the text satisfies the checks. */
  public static void verify(List<Check> checks, String text) {
    new FileCheck(text).matchAll(checks);
  }

  private void matchAll(List<Check> checks) {
    int first = 0;
    for (int i = 0; i < checks.size(); i++) {
      if (checks.get(i).kind() == Kind.LABEL) {
        MatchResult label = find(checks.get(i), text.length(), List.of());
        matchSection(checks.subList(first, i), label.start());
        position = label.end();
        first = i + 1;
      }
    }
    matchSection(checks.subList(first, checks.size()), text.length());
  }

  private void matchSection(List<Check> checks, int end) {
    var unordered = new ArrayList<MatchResult>();
    for (Check check : checks) {
      if (check.kind() == Kind.DAG) {
        unordered.add(find(check, end, unordered));
        continue;
      }
      moveOver(unordered);
      unordered.clear();
      if (check.kind() == Kind.NOT) {
        forbidden.add(check);
      } else {
        MatchResult match = find(check, end, List.of());
        checkLine(check, match);
        moveOver(List.of(match));
      }
    }
    moveOver(unordered);
    checkForbidden(end);
  }

  /** The first match from the current position that overlaps none of those taken. */
  private MatchResult find(Check check, int end, List<MatchResult> taken) {
    Matcher matcher = matcher(check, end);
    while (matcher.find()) {
      if (taken.stream()
          .noneMatch(other -> matcher.start() < other.end() && other.start() < matcher.end())) {
        matcher.namedGroups().keySet().forEach(name -> variables.put(name, matcher.group(name)));
        return matcher.toMatchResult();
      }
    }
    return fail(failure(check, "is not found in", position, end));
  }

  private void checkLine(Check check, MatchResult match) {
    long breaks = text.substring(position, match.start()).chars().filter(c -> c == '\n').count();
    if ((check.kind() == Kind.NEXT && breaks != 1) || (check.kind() == Kind.SAME && breaks != 0)) {
      fail(
          failure(
              check,
              "is found " + breaks + " lines after the previous match, in",
              position,
              match.end()));
    }
  }

  private void moveOver(List<MatchResult> matches) {
    if (!matches.isEmpty()) {
      checkForbidden(matches.stream().mapToInt(MatchResult::start).min().orElseThrow());
      position = matches.stream().mapToInt(MatchResult::end).max().orElseThrow();
    }
  }

  private void checkForbidden(int end) {
    for (Check check : forbidden) {
      Matcher matcher = matcher(check, end);
      if (matcher.find()) {
        fail(failure(check, "is found at", matcher.start(), end));
      }
    }
    forbidden.clear();
  }

  private Matcher matcher(Check check, int end) {
    return check
        .pattern(variables)
        .matcher(text)
        .region(position, end)
        .useAnchoringBounds(false)
        .useTransparentBounds(true);
  }

  private String failure(Check check, String verdict, int start, int end) {
    int lineStart = text.lastIndexOf('\n', start - 1) + 1;
    String excerpt =
        text.substring(lineStart, end).lines().limit(LINES_SHOWN).collect(Collectors.joining("\n"));
    return check + "\n" + verdict + ":\n" + excerpt;
  }
}
