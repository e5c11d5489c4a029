package dev.heddle.read.bitcode;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A cursor over the records and inner blocks of one block of a bitstream. */
final class Block {
  /** Where a block lies, and what is needed to read it. It can be read any number of times. */
  @SuppressWarnings("ArrayRecordComponent") // The file is shared, and never compared.
  record Extent(
      int id, byte[] bytes, int start, int end, int codeWidth, List<Abbreviation> inherited) {
    Block open(Map<Integer, List<Abbreviation>> blockInfo) {
      return new Block(this, blockInfo);
    }
  }

  // The ids of blocks.
  static final int BLOCK_INFO = 0;
  static final int MODULE = 8;
  static final int ATTRIBUTE_LISTS = 9;
  static final int ATTRIBUTE_GROUPS = 10;
  static final int CONSTANTS = 11;
  static final int FUNCTION = 12;
  static final int IDENTIFICATION = 13;
  static final int SYMBOL_NAMES = 14;
  static final int METADATA = 15;
  static final int ATTACHMENTS = 16;
  static final int TYPES = 17;
  static final int BUNDLE_TAGS = 21;
  static final int METADATA_KINDS = 22;
  static final int STRING_TABLE = 23;
  static final int SYNC_SCOPES = 26;

  // The ids that stand before each entry of a block.
  private static final int END = 0;
  private static final int INNER_BLOCK = 1;
  private static final int DEFINITION = 2;
  private static final int UNABBREVIATED = 3;
  private static final int FIRST_ABBREVIATION = 4;

  private static final int SET_BLOCK_ID = 1;

  /** The latest record. */
  final BitcodeRecord record = new BitcodeRecord(16);

  private final BitReader bits;
  private final int codeWidth;
  private final Map<Integer, List<Abbreviation>> blockInfo;
  private List<Abbreviation> abbreviations;
  private boolean ownsAbbreviations;
  private @Nullable Extent inner;

  private Block(Extent extent, Map<Integer, List<Abbreviation>> blockInfo) {
    bits = new BitReader(extent.bytes, extent.start, extent.end);
    codeWidth = extent.codeWidth;
    abbreviations = extent.inherited;
    this.blockInfo = blockInfo;
  }

  /** Moves to the next record or inner block, and tells whether there is one. */
  boolean next() {
    inner = null;
    while (true) {
      long id = bits.fixed(codeWidth);
      if (id >= FIRST_ABBREVIATION) {
        int index = Damage.index(id - FIRST_ABBREVIATION, abbreviations.size(), "abbreviation");
        abbreviations.get(index).read(bits, record);
      } else if (id == UNABBREVIATED) {
        readUnabbreviated();
      } else if (id == INNER_BLOCK) {
        inner = stepOverBlock();
      } else if (id == DEFINITION) {
        define();
        continue;
      }
      return id != END;
    }
  }

  /** Moves to the next record, past any inner blocks. */
  boolean nextRecord() {
    while (next()) {
      if (inner == null) {
        return true;
      }
    }
    return false;
  }

  /** The inner block that {@link #next} stepped over, or null if it read a record. */
  @Nullable Extent inner() {
    return inner;
  }

  Block open(Extent extent) {
    return extent.open(blockInfo);
  }

  boolean hasBitsLeft() {
    return bits.remaining() > 0;
  }

  /** Reads a block of abbreviations for other blocks, and adds them to those that are known. */
  void readBlockInfo() {
    abbreviations = new ArrayList<>();
    ownsAbbreviations = true;
    while (nextRecord()) {
      if (record.code == SET_BLOCK_ID) {
        abbreviations = new ArrayList<>(blockInfo.getOrDefault((int) record.get(0), List.of()));
        blockInfo.put((int) record.get(0), abbreviations);
      }
    }
  }

  private void define() {
    if (!ownsAbbreviations) {
      abbreviations = new ArrayList<>(abbreviations);
      ownsAbbreviations = true;
    }
    abbreviations.add(new Abbreviation(bits));
  }

  private void readUnabbreviated() {
    record.code = (int) bits.variable(6);
    int size = BitcodeRecord.checkedLength(bits.variable(6), bits);
    long[] operands = record.resize(size);
    for (int i = 0; i < size; i++) {
      operands[i] = bits.variable(6);
    }
  }

  private Extent stepOverBlock() {
    int id = (int) bits.variable(8);
    int width = Damage.index(bits.variable(4), BitReader.WORD + 1, "abbreviation width");
    bits.align();
    long length = bits.fixed(BitReader.WORD) * 4;
    int start = bits.align();
    bits.skip(length);
    return new Extent(
        id, bits.bytes, start, start + (int) length, width, blockInfo.getOrDefault(id, List.of()));
  }
}
