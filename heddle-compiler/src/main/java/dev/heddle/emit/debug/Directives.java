package dev.heddle.emit.debug;

/** The debugging directives of PTX. All strings have one char for each byte. */
public interface Directives {
  /** The sections that can be written. */
  enum Section {
    ABBREVIATIONS,
    INFO,
    LINES,
    LOCATIONS,
    RANGES,
    STRINGS
  }

  void file(int number, String path);

  /** Says where the instructions that follow come from. */
  void location(int file, int line, int column);

  /** The same within an inlined function, whose call an earlier location must have named. */
  void inlinedLocation(
      int file, int line, int column, int name, int callFile, int callLine, int callColumn);

  /** Marks a place in a function's code for {@link #codeAddress}. */
  void codeLabel(int function, int place);

  void beginSection(Section section);

  /** Gives the string that follows a number, by which {@link #inlinedLocation} names it. */
  void nameLabel(int name);

  void bytes(byte[] bytes, int start, int end);

  void codeAddress(int function, int place);

  void symbolAddress(String symbol);

  void sectionOffset(Section section, int offset);

  void endSection();
}
