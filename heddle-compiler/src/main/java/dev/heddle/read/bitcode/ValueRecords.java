package dev.heddle.read.bitcode;

import dev.heddle.util.IntList;
import java.util.ArrayList;
import java.util.List;

/** The records of the symbols and constants of a module, or of the constants of a function. */
final class ValueRecords {
  /** The type id of a symbol's record, which tells it from a constant's. */
  static final int SYMBOL = -1;

  private static final int SET_TYPE = 1;

  private final List<BitcodeRecord> records = new ArrayList<>();
  private final IntList typeIds = new IntList();

  void addSymbol(BitcodeRecord record) {
    records.add(record);
    typeIds.add(SYMBOL);
  }

  void addConstants(Block block) {
    int typeId = Integer.MAX_VALUE;
    while (block.nextRecord()) {
      if (block.record.code == SET_TYPE) {
        typeId = Damage.index(block.record.get(0), Integer.MAX_VALUE, "type");
      } else {
        records.add(block.record.copy());
        typeIds.add(typeId);
      }
    }
  }

  int size() {
    return records.size();
  }

  BitcodeRecord record(int index) {
    return records.get(index);
  }

  int typeId(int index) {
    return typeIds.get(index);
  }
}
