package dev.heddle.read.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import org.jspecify.annotations.Nullable;

/** A fixed table of keywords, which looks up a lexer's token without making a string of it. */
final class WordMap<T> {
  private final byte[] @Nullable [] words;
  private final long[] tails;
  private final @Nullable Object[] meanings;

  /** A table for fewer than {@code room} words, which is a power of two. */
  WordMap(int room) {
    words = new byte[room * 4][];
    tails = new long[room * 4];
    meanings = new Object[room * 4];
  }

  WordMap<T> put(String word, T meaning) {
    byte[] bytes = word.getBytes(ISO_8859_1);
    long tail = Scanner.tailOf(bytes, 0, bytes.length);
    int slot = firstSlot(tail);
    while (words[slot] != null) {
      slot = (slot + 1) & (words.length - 1);
    }
    words[slot] = bytes;
    tails[slot] = tail;
    meanings[slot] = meaning;
    return this;
  }

  /** Gives one meaning to several words, which blanks separate. */
  WordMap<T> putAll(String listed, T meaning) {
    for (String word : listed.split(" ", -1)) {
      put(word, meaning);
    }
    return this;
  }

  /** The meaning of the token if it is one of the words, else null. */
  @Nullable T find(Lexer in) {
    return in.kind == Token.WORD ? findName(in) : null;
  }

  /** Like {@link #find}, and steps over the word. */
  @Nullable T accept(Lexer in) {
    T meaning = find(in);
    if (meaning != null) {
      in.next();
    }
    return meaning;
  }

  /** Like {@link #accept}, where nothing else may stand. */
  T expect(Lexer in, String what) {
    T meaning = accept(in);
    if (meaning == null) {
      throw in.expected(what);
    }
    return meaning;
  }

  /** The meaning of the token's name, whatever its kind, or null. */
  @SuppressWarnings("unchecked") // Only put() stores meanings.
  @Nullable T findName(Lexer in) {
    for (int slot = firstSlot(in.tail); ; slot = (slot + 1) & (words.length - 1)) {
      byte[] word = words[slot];
      if (word == null || (tails[slot] == in.tail && in.isNamedBesidesTail(word))) {
        return (T) meanings[slot];
      }
    }
  }

  private int firstSlot(long tail) {
    return (int) ((tail * 0x9E3779B97F4A7C15L) >>> 48) & (words.length - 1);
  }
}
