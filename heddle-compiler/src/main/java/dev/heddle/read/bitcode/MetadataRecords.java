package dev.heddle.read.bitcode;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The records of the metadata of a module or of a function, in the order of their ids. */
final class MetadataRecords {
  /** The code of a string, whose bytes are its blob or else its operands. */
  static final int STRING = 1;

  private static final int NAME = 4;
  private static final int KIND = 6;
  private static final int NAMED_NODE = 10;
  private static final int STRINGS = 35;
  private static final int SYMBOL_ATTACHMENT = 36;
  private static final int INDEX_OFFSET = 38;
  private static final int INDEX = 39;

  final List<BitcodeRecord> records = new ArrayList<>();

  /** The operands of each named metadata. */
  final Map<String, BitcodeRecord> named = new HashMap<>();

  /** Each is a symbol's id, then pairs of a kind and a node. */
  final List<BitcodeRecord> symbolAttachments = new ArrayList<>();

  void read(Block block, byte[] file) {
    String name = "";
    while (block.nextRecord()) {
      BitcodeRecord record = block.record;
      switch (record.code) {
        case NAME -> name = record.text();
        case NAMED_NODE -> named.put(name, record.copy());
        case STRINGS -> addStrings(record, file);
        case SYMBOL_ATTACHMENT -> symbolAttachments.add(record.copy());
        case KIND, INDEX_OFFSET, INDEX -> {}
        default -> records.add(record.copy());
      }
    }
  }

  /** The blob holds the length of each string, then the characters of them all. */
  private void addStrings(BitcodeRecord record, byte[] file) {
    int at =
        record.blobStart
            + Damage.index(record.get(1), record.blobEnd - record.blobStart + 1L, "string at");
    var lengths = new BitReader(file, record.blobStart, at);
    for (long i = record.get(0); i > 0; i--) {
      var string = new BitcodeRecord(0);
      string.code = STRING;
      string.blobStart = at;
      at += Damage.index(lengths.variable(6), record.blobEnd - at + 1L, "string of length");
      string.blobEnd = at;
      records.add(string);
    }
  }
}
