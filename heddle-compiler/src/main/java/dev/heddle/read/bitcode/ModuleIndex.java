package dev.heddle.read.bitcode;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.heddle.diag.CompileError;
import dev.heddle.frontend.PointerWidth;
import dev.heddle.frontend.Unsupported;
import dev.heddle.util.IntTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one pass over a bitcode file finds: the records outside its functions, and where their
 * bodies lie. It does not change afterwards, so compilations and threads may share it.
 */
public final class ModuleIndex {
  // The codes of the records of symbols. Each starts with its name's offset and length.
  static final int VARIABLE = 7;
  static final int FUNCTION = 8;
  static final int ALIAS = 14;

  private static final int VERSION = 1;
  private static final int TRIPLE = 2;
  private static final int LAYOUT = 3;
  private static final int ASSEMBLY = 4;
  private static final int IFUNC = 15;
  private static final int SOURCE_NAME = 16;
  private static final int VERSION_WITH_STRING_TABLE = 2;
  private static final int IS_DECLARATION = 4;
  private static final int PRODUCER = 1;
  private static final int NAME_OPERANDS = 2;
  private static final int NAME_WITH_OFFSET = 3;

  private static final int MAGIC = 0xDEC04342;
  private static final int WRAPPER_MAGIC = 0x0B17C0DE;
  private static final int WRAPPER_BYTES = 20;
  private static final int OUTER_CODE_WIDTH = 2;

  final byte[] bytes;
  final Map<Integer, List<Abbreviation>> blockInfo = new HashMap<>();
  final ValueRecords values = new ValueRecords();
  final MetadataRecords metadata = new MetadataRecords();
  final List<BitcodeRecord> attributeLists = new ArrayList<>();
  final Map<Long, BitcodeRecord> attributeGroups = new HashMap<>();
  final List<String> syncScopes = new ArrayList<>();
  final List<String> bundleTags = new ArrayList<>();
  final AttachmentKinds kinds = new AttachmentKinds();
  final TypeTable types;
  final boolean shortPointers;
  String producer = "";
  String sourceName = "";
  String triple = "";
  String assembly = "";

  private final List<BitcodeRecord> typeRecords = new ArrayList<>();
  private final List<Block.Extent> bodies = new ArrayList<>();

  /** For the id of each definition, one more than its index in {@link #bodies}. */
  private final IntTable bodyAfterId = new IntTable(16);

  /** Filled on first use, since only a library needs it. */
  private final Map<String, Integer> idsByName = new HashMap<>();

  /** Names by id, in the format before string tables, which libdevice still has. */
  private final Map<Long, String> olderNames = new HashMap<>();

  private boolean hasStringTable;
  private int definitions;
  private String layout = "";
  private String stringTable = "";

  private ModuleIndex(byte[] bytes, PointerWidth width) {
    this.bytes = bytes;
    readFile(outerBlock(bytes).open(blockInfo));
    shortPointers = width.isShort(layout);
    types = new TypeTable(typeRecords, shortPointers, producer);
  }

  public static boolean isBitcode(byte[] bytes) {
    return bytes.length >= 4
        && (BitReader.word(bytes, 0) == MAGIC || BitReader.word(bytes, 0) == WRAPPER_MAGIC);
  }

  /** Indexes bytes that {@link #isBitcode are bitcode}. Errors get the given position. */
  public static ModuleIndex of(byte[] bytes, int position, PointerWidth width) {
    try {
      return new ModuleIndex(bytes, width);
    } catch (CompileError error) {
      throw error.at(position, null);
    }
  }

  /** The name of the symbol with an id, or "". */
  String name(int id) {
    if (!hasStringTable) {
      return olderNames.getOrDefault((long) id, "");
    }
    BitcodeRecord symbol = values.record(id);
    int start = Damage.index(symbol.get(0), stringTable.length() + 1L, "name at");
    int length = Damage.index(symbol.get(1), stringTable.length() - start + 1L, "name of length");
    return stringTable.substring(start, start + length);
  }

  /** The body of the function with an id, or null for a declaration. */
  Block.@Nullable Extent body(int id) {
    return bodyAfterId.get(id) == 0 ? null : bodies.get(bodyAfterId.get(id) - 1);
  }

  /** The id of the symbol of that name, or -1. */
  synchronized int find(String name) {
    if (idsByName.isEmpty()) {
      for (int id = 0; id < values.size(); id++) {
        if (values.typeId(id) == ValueRecords.SYMBOL) {
          idsByName.put(name(id), id);
        }
      }
    }
    return idsByName.getOrDefault(name, -1);
  }

  private static Block.Extent outerBlock(byte[] bytes) {
    long start = 0;
    long end = bytes.length;
    if (BitReader.word(bytes, 0) == WRAPPER_MAGIC && bytes.length >= WRAPPER_BYTES) {
      start = Integer.toUnsignedLong(BitReader.word(bytes, 8));
      end = start + Integer.toUnsignedLong(BitReader.word(bytes, 12));
    }
    if (end > bytes.length || end - start < 4 || BitReader.word(bytes, (int) start) != MAGIC) {
      throw Damage.of("its wrapper holds no module");
    }
    return new Block.Extent(-1, bytes, (int) start + 4, (int) end, OUTER_CODE_WIDTH, List.of());
  }

  /** Reads the first module, and the string table after it. */
  private void readFile(Block file) {
    boolean hasModule = false;
    while (file.hasBitsLeft() && file.next()) {
      Block.Extent extent = file.inner();
      if (extent == null) {
        throw Damage.of("a record stands outside all blocks");
      }
      Block block = file.open(extent);
      if (extent.id() == Block.IDENTIFICATION
          && block.nextRecord()
          && block.record.code == PRODUCER) {
        producer = block.record.text();
      } else if (extent.id() == Block.MODULE && !hasModule) {
        readModule(block);
        hasModule = true;
        if (!hasStringTable) {
          return;
        }
      } else if (extent.id() == Block.STRING_TABLE && hasModule && block.nextRecord()) {
        BitcodeRecord table = block.record;
        stringTable =
            new String(bytes, table.blobStart, table.blobEnd - table.blobStart, ISO_8859_1);
        return;
      }
    }
    throw Damage.of("it ends too early");
  }

  private void readModule(Block module) {
    while (module.next()) {
      Block.Extent extent = module.inner();
      if (extent == null) {
        readRecord(module.record);
      } else if (extent.id() == Block.FUNCTION) {
        bodies.add(extent);
      } else if (extent.id() != Block.SYMBOL_NAMES || !hasStringTable) {
        readBlock(extent.id(), module.open(extent));
      }
    }
    if (bodies.size() != definitions) {
      throw Damage.of("it has " + bodies.size() + " bodies for " + definitions + " functions");
    }
  }

  private void readRecord(BitcodeRecord record) {
    switch (record.code) {
      case VERSION -> {
        hasStringTable = record.get(0) == VERSION_WITH_STRING_TABLE;
        if (!hasStringTable && record.get(0) != VERSION_WITH_STRING_TABLE - 1) {
          throw new CompileError(
              "bitcode format "
                  + record.get(0)
                  + " is not that of LLVM 7 to 22; convert the file with llvm-dis");
        }
      }
      case TRIPLE -> triple = record.text();
      case LAYOUT -> layout = record.text();
      case ASSEMBLY -> assembly = record.text();
      case VARIABLE, FUNCTION, ALIAS -> addSymbol(record.copy(hasStringTable ? 0 : NAME_OPERANDS));
      case IFUNC -> {
        // In libdevice's format, the code has another meaning.
        if (hasStringTable) {
          throw Unsupported.onNvptx("an ifunc");
        }
      }
      case SOURCE_NAME -> sourceName = record.text();
      default -> {}
    }
  }

  private void addSymbol(BitcodeRecord record) {
    if (record.code == FUNCTION && record.get(IS_DECLARATION) == 0) {
      bodyAfterId.set(values.size(), ++definitions);
    }
    values.addSymbol(record);
  }

  private void readOlderNames(Block block) {
    while (block.nextRecord()) {
      BitcodeRecord record = block.record;
      olderNames.put(
          record.get(0), record.text(record.code == NAME_WITH_OFFSET ? 2 : 1, record.size()));
    }
  }

  private void readBlock(int id, Block block) {
    switch (id) {
      case Block.BLOCK_INFO -> block.readBlockInfo();
      case Block.SYMBOL_NAMES -> readOlderNames(block);
      case Block.CONSTANTS -> values.addConstants(block);
      case Block.METADATA -> metadata.read(block, bytes);
      case Block.TYPES,
          Block.ATTRIBUTE_LISTS,
          Block.ATTRIBUTE_GROUPS,
          Block.BUNDLE_TAGS,
          Block.METADATA_KINDS,
          Block.SYNC_SCOPES -> {
        while (block.nextRecord()) {
          addToTable(id, block.record);
        }
      }
      default -> {}
    }
  }

  private void addToTable(int blockId, BitcodeRecord record) {
    switch (blockId) {
      case Block.ATTRIBUTE_LISTS -> attributeLists.add(record.copy());
      case Block.ATTRIBUTE_GROUPS -> attributeGroups.put(record.get(0), record.copy());
      case Block.METADATA_KINDS -> kinds.add(record);
      case Block.BUNDLE_TAGS -> bundleTags.add(record.text());
      case Block.SYNC_SCOPES -> syncScopes.add(record.text());
      default -> {
        if (TypeTable.definesType(record)) {
          typeRecords.add(record.copy());
        }
      }
    }
  }
}
