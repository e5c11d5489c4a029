package dev.heddle.emit.debug;

import dev.heddle.emit.debug.Directives.Section;

/** A section of location lists or range lists. */
final class Lists {
  private final Section section;
  private final boolean labelled;
  private final Data data = new Data();

  /**
   * @param labelled whether lists may have labels. ptxas puts a label's offset in place, and any
   *     other in a relocation, which tools that know no CUDA do not apply.
   */
  Lists(Section section, boolean labelled) {
    this.section = section;
    this.labelled = labelled;
  }

  boolean hasLabels() {
    return labelled && data.size() > 0;
  }

  /** Starts a list that an attribute names. The caller appends the items to the result. */
  Data begin(Die die, int attribute) {
    int offset = data.size();
    Data reference = die.attribute(attribute, Die.DATA4);
    if (!labelled) {
      reference.offset(section, offset);
      return data;
    }
    reference.gap(Data.OFFSET_SIZE, out -> out.labelOffset(section, offset));
    return data.gap(0, out -> out.dataLabel(section, offset));
  }

  void end() {
    data.fixed(0, Data.ADDRESS_SIZE).fixed(0, Data.ADDRESS_SIZE);
  }

  void write(Directives out) {
    data.write(section, out);
  }
}
