package dev.heddle.read.text;

import dev.heddle.ir.Type;
import org.jspecify.annotations.Nullable;

/**
 * The latest types in brackets, by their spelling. Triton spells a struct of a hundred fields on
 * each line: comparing its bytes is much quicker than parsing them, and gives one instance.
 */
final class RecentTypes {
  private static final int SIZE = 8;

  private final int[] starts = new int[SIZE];
  private final int[] ends = new int[SIZE];
  private final @Nullable Type[] types = new Type[SIZE];
  private int newest;

  void add(int start, int end, Type type) {
    newest = (newest + 1) % SIZE;
    starts[newest] = start;
    ends[newest] = end;
    types[newest] = type;
  }

  /** Steps over a spelling that is known, and returns its type; else null. */
  @Nullable Type accept(Lexer in) {
    for (int i = newest + SIZE; i > newest; i--) {
      int at = i % SIZE;
      if (types[at] != null && in.repeats(starts[at], ends[at])) {
        in.seek(in.start + ends[at] - starts[at]);
        return types[at];
      }
    }
    return null;
  }
}
