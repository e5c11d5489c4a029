package dev.heddle.read.bitcode;

/** The numbers that a module gives to the metadata attachments that matter. */
final class AttachmentKinds {
  long debug;
  long invariantLoad = -1;
  long nonNull = -1;
  long noUndef = -1;
  long loop = -1;
  long callAlignment = -1;

  /** Takes note of a number and its name. */
  void add(BitcodeRecord record) {
    long number = record.get(0);
    switch (record.text(1, record.size())) {
      case "dbg" -> debug = number;
      case "invariant.load" -> invariantLoad = number;
      case "nonnull" -> nonNull = number;
      case "noundef" -> noUndef = number;
      case "llvm.loop" -> loop = number;
      case "callalign" -> callAlignment = number;
      default -> {}
    }
  }
}
