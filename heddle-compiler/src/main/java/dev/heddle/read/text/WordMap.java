package dev.heddle.read.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import org.jspecify.annotations.Nullable;

/** A fixed table of keywords, which looks up a lexer's token without making a string of it. */
final class WordMap<T> {
  private final byte[] @Nullable [] words;
  private final int[] hashes;
  private final @Nullable Object[] meanings;

  /** A table for fewer than {@code room} words, which is a power of two. */
  WordMap(int room) {
    words = new byte[room * 4][];
    hashes = new int[room * 4];
    meanings = new Object[room * 4];
  }

  WordMap<T> put(String word, T meaning) {
    byte[] bytes = word.getBytes(ISO_8859_1);
    int hash = Scanner.EMPTY_HASH;
    for (byte c : bytes) {
      hash = Scanner.mix(hash, c);
    }
    int slot = firstSlot(hash);
    while (words[slot] != null) {
      slot = (slot + 1) & (words.length - 1);
    }
    words[slot] = bytes;
    hashes[slot] = hash;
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
    for (int slot = firstSlot(in.hash); ; slot = (slot + 1) & (words.length - 1)) {
      byte[] word = words[slot];
      if (word == null || (hashes[slot] == in.hash && in.isNamed(word))) {
        return (T) meanings[slot];
      }
    }
  }

  private int firstSlot(int hash) {
    return ((hash * 0x9E3779B9) >>> 16) & (words.length - 1);
  }
}
