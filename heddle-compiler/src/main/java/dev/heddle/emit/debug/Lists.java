package dev.heddle.emit.debug;

import dev.heddle.emit.debug.Directives.Section;

/** A section of location lists or range lists. */
final class Lists {
  private final Section section;
  private final Data data = new Data();

  Lists(Section section) {
    this.section = section;
  }

  /** Starts a list that an attribute names. The caller appends the items to the result. */
  Data begin(Die die, int attribute) {
    if (data.size() == 0) {
      // In a cubin that is not linked yet, a tool that knows no CUDA reads every offset as 0.
      end();
    }
    die.attribute(attribute, Die.DATA4).offset(section, data.size());
    return data;
  }

  void end() {
    data.fixed(0, Data.ADDRESS_SIZE).fixed(0, Data.ADDRESS_SIZE);
  }

  void write(Directives out) {
    data.write(section, out);
  }
}
