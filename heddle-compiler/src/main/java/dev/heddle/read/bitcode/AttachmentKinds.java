package dev.heddle.read.bitcode;

import dev.heddle.frontend.Attachment;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The numbers that a module gives to the metadata attachments that matter. */
final class AttachmentKinds {
  long debug;
  private final Map<Long, Attachment> others = new HashMap<>();

  /** Takes note of a number and its name. */
  void add(BitcodeRecord record) {
    String name = record.text(1, record.size());
    if (name.equals("dbg")) {
      debug = record.get(0);
    }
    for (Attachment kind : Attachment.ALL) {
      if (kind.label().equals(name)) {
        others.put(record.get(0), kind);
      }
    }
  }

  @Nullable Attachment numbered(long number) {
    return others.get(number);
  }
}
