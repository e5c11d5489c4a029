package dev.heddle.read.bitcode;

import dev.heddle.frontend.Constant;
import dev.heddle.frontend.Unsupported;
import dev.heddle.ir.InlineAssembly;
import dev.heddle.ir.Limits;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * The symbols and constants of a module by their ids, and after them those of the function that is
 * being read. Each is made from its record when it is first used.
 */
final class ConstantTable {
  private static final int NULL = 2;
  private static final int UNDEF = 3;
  private static final int INTEGER = 4;
  private static final int WIDE_INTEGER = 5;
  private static final int FLOAT = 6;
  private static final int AGGREGATE = 7;
  private static final int STRING = 8;
  private static final int C_STRING = 9;
  private static final int BINARY = 10;
  private static final int CAST = 11;
  private static final int OLD_ADDRESS = 12;
  private static final int SELECT = 13;
  private static final int EXTRACT_LANE = 14;
  private static final int INSERT_LANE = 15;
  private static final int SHUFFLE = 16;
  private static final int COMPARE = 17;
  private static final int RESIZING_SHUFFLE = 19;
  private static final int OLD_INBOUNDS_ADDRESS = 20;
  private static final int BLOCK_ADDRESS = 21;
  private static final int DATA = 22;
  private static final int OLDER_ASSEMBLY = 23;
  private static final int OLD_RANGED_ADDRESS = 24;
  private static final int NEGATION = 25;
  private static final int POISON = 26;
  private static final int LOCAL_EQUIVALENT = 27;
  private static final int OLD_ASSEMBLY = 28;
  private static final int NO_CFI = 29;
  private static final int ASSEMBLY = 30;
  private static final int RANGED_ADDRESS = 31;
  private static final int ADDRESS = 32;

  private final ModuleIndex index;
  private final Symbols symbols;
  private final @Nullable Constant[] ofModule;
  private ValueRecords localRecords = new ValueRecords();
  private @Nullable Constant[] ofFunction = {};
  private int firstLocal;
  private int depth;

  ConstantTable(ModuleIndex index, Symbols symbols) {
    this.index = index;
    this.symbols = symbols;
    ofModule = new Constant[index.values.size()];
  }

  /** Replaces the constants of a function, whose ids start at the given one. */
  void setLocals(ValueRecords records, int firstId) {
    localRecords = records;
    ofFunction = new Constant[records.size()];
    firstLocal = firstId;
  }

  /** Whether an id that is not negative names a symbol or constant. */
  boolean has(long id) {
    return id < ofModule.length || (id >= firstLocal && id - firstLocal < ofFunction.length);
  }

  Constant get(long id) {
    boolean isLocal = id >= ofModule.length;
    @Nullable Constant[] made = isLocal ? ofFunction : ofModule;
    int at = Damage.index(isLocal ? id - firstLocal : id, made.length, "constant");
    Constant constant = made[at];
    if (constant == null) {
      if (++depth > Limits.NESTING) {
        throw Constant.tooDeep();
      }
      ValueRecords records = isLocal ? localRecords : index.values;
      constant =
          records.typeId(at) == ValueRecords.SYMBOL
              ? Constant.address(symbols.global(at))
              : make(records.record(at), index.types.get(records.typeId(at)));
      made[at] = constant;
      depth--;
    }
    return constant;
  }

  /** The inline assembly that an id names, or null if it names anything else. */
  @Nullable InlineAssembly assembly(int id) {
    if (!has(id)) {
      return null;
    }
    BitcodeRecord record =
        id < ofModule.length ? index.values.record(id) : localRecords.record(id - firstLocal);
    if (record.code != ASSEMBLY && record.code != OLD_ASSEMBLY && record.code != OLDER_ASSEMBLY) {
      return null;
    }
    int flags = record.code == ASSEMBLY ? 1 : 0;
    String text = record.text(flags + 2, flags + 2 + record.get(flags + 1));
    int next = flags + 2 + text.length();
    String constraints = record.text(next + 1, next + 1 + record.get(next));
    return new InlineAssembly(text, constraints, (record.get(flags) & 1) != 0);
  }

  private Constant make(BitcodeRecord record, Type type) {
    return switch (record.code) {
      case NULL -> Constant.zero(type);
      case UNDEF, POISON -> Constant.undef(type);
      case INTEGER, WIDE_INTEGER, FLOAT -> {
        Constant number = number(record, type.lane());
        yield type.isVector() ? Constant.splat(type, number) : number;
      }
      case AGGREGATE -> Constant.aggregate(type, operands(record, 0, 1, record.size()));
      case STRING, C_STRING, DATA -> data(record, type);
      case LOCAL_EQUIVALENT, NO_CFI -> get(record.get(1));
      case BLOCK_ADDRESS -> throw Unsupported.blockAddress("blockaddress");
      default -> expression(record, type);
    };
  }

  private Constant expression(BitcodeRecord record, Type type) {
    return switch (record.code) {
      case CAST -> Constant.cast(Opcodes.cast(record.get(0)), at(record, 2), type);
      case NEGATION -> Constant.expression(Op.FNEG, type, at(record, 1));
      case BINARY ->
          Constant.expression(Opcodes.binary(record.get(0), type), type, operands(record, 1, 1, 2));
      case SELECT -> Constant.expression(Op.SELECT, type, operands(record, 0, 1, 3));
      case EXTRACT_LANE -> Constant.expression(Op.EXTRACT_LANE, type, operands(record, 1, 2, 2));
      case INSERT_LANE ->
          Constant.expression(Op.INSERT_LANE, type, at(record, 0), at(record, 1), at(record, 3));
      case SHUFFLE -> Constant.shuffle(type, at(record, 0), at(record, 1), at(record, 2));
      case RESIZING_SHUFFLE -> Constant.shuffle(type, at(record, 1), at(record, 2), at(record, 3));
      case COMPARE ->
          Constant.comparison(Opcodes.condition(record.get(3)), at(record, 1), at(record, 2));
      case OLD_ADDRESS -> address(record, type, 0, 1);
      case OLD_INBOUNDS_ADDRESS -> address(record, type, 1, 1);
      case OLD_RANGED_ADDRESS -> address(record, type, record.get(1) & 1, 2);
      case ADDRESS -> address(record, type, record.get(1), 2);
      case RANGED_ADDRESS ->
          address(record, type, record.get(1), AttributeList.endOfRanges(record, 2, 1));
      default -> throw Damage.unknown("kind of constant", record.code, index.producer);
    };
  }

  private static Constant number(BitcodeRecord record, Type type) {
    if (type.bits() <= 64 || record.code == INTEGER) {
      return Constant.scalar(type, record.code == FLOAT ? record.get(0) : record.signed(0));
    }
    byte[] bigEndian = new byte[Math.ceilDiv(type.bits(), Long.SIZE) * Long.BYTES];
    for (int i = 0; i < bigEndian.length && i / Long.BYTES < record.size(); i++) {
      long word = record.code == FLOAT ? record.get(i / Long.BYTES) : record.signed(i / Long.BYTES);
      bigEndian[bigEndian.length - 1 - i] = (byte) (word >> (8 * (i % Long.BYTES)));
    }
    return Constant.scalar(type, new BigInteger(1, bigEndian));
  }

  private static Constant data(BitcodeRecord record, Type type) {
    int count = record.size() + (record.code == C_STRING ? 1 : 0);
    if (!Constant.fitsData(type)
        || count != type.count()
        || type.size() > Limits.INITIALIZED_BYTES) {
      throw Constant.wrongCount(type, count);
    }
    int width = type.element(0).bits() / 8;
    byte[] bytes = new byte[count * width];
    for (int i = 0; i < record.size(); i++) {
      Constant.put(bytes, i * width, width, record.get(i));
    }
    return Constant.data(type, bytes);
  }

  /** A getelementptr, with pairs of a type and a value from the given operand on. */
  private Constant address(BitcodeRecord record, Type type, long flags, int first) {
    Type source = index.types.get(record.get(0));
    Constant[] operands = operands(record, first + 1, 2, Math.max(record.size() - first, 0) / 2);
    return Constant.elementAddress(type, source, Opcodes.flags(Op.PTR_ADD, flags), operands);
  }

  private Constant[] operands(BitcodeRecord record, int first, int step, int count) {
    Constant[] operands = new Constant[count];
    for (int i = 0; i < count; i++) {
      operands[i] = at(record, first + i * step);
    }
    return operands;
  }

  private Constant at(BitcodeRecord record, int operand) {
    return get(record.get(operand));
  }
}
