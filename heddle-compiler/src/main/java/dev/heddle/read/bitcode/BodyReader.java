package dev.heddle.read.bitcode;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.diag.CompileError;
import dev.heddle.frontend.Attachment;
import dev.heddle.frontend.BodyBuilder;
import dev.heddle.frontend.Unsupported;
import dev.heddle.ir.Body;
import dev.heddle.ir.Condition;
import dev.heddle.ir.Function;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.util.IntList;
import java.util.List;

/** Reads the block of one function. */
final class BodyReader {
  // The codes of records
  private static final int BLOCK_COUNT = 1;
  private static final int BINARY = 2;
  private static final int CAST = 3;
  private static final int EXTRACT_LANE = 6;
  private static final int INSERT_LANE = 7;
  private static final int SHUFFLE = 8;
  private static final int RETURN = 10;
  private static final int BRANCH = 11;
  private static final int SWITCH = 12;
  private static final int INVOKE = 13;
  private static final int UNREACHABLE = 15;
  private static final int PHI = 16;
  private static final int ALLOCA = 19;
  private static final int LOAD = 20;
  private static final int VA_ARG = 23;
  private static final int EXTRACT_VALUE = 26;
  private static final int INSERT_VALUE = 27;
  private static final int COMPARE = 28;
  private static final int SELECT = 29;
  private static final int INDIRECT_BRANCH = 31;
  private static final int CALL = 34;
  private static final int FENCE = 36;
  private static final int OLD_ATOMIC_UPDATE = 38;
  private static final int RESUME = 39;
  private static final int ATOMIC_LOAD = 41;
  private static final int ELEMENT_ADDRESS = 43;
  private static final int STORE = 44;
  private static final int ATOMIC_STORE = 45;
  private static final int COMPARE_EXCHANGE = 46;
  private static final int LANDING_PAD = 47;
  private static final int CATCH_SWITCH = 52;
  private static final int OPERAND_BUNDLE = 55;
  private static final int NEGATION = 56;
  private static final int CALL_BRANCH = 57;
  private static final int FREEZE = 58;
  private static final int ATOMIC_UPDATE = 59;
  private static final int BLOCK_ADDRESS_USERS = 60;

  /** About how many bytes a value takes, to size the tables. */
  private static final int BYTES_PER_VALUE = 6;

  private final BitcodeModule module;
  private final Block block;
  private final BodyBuilder builder;
  private final OperandCursor operands;
  private final MemoryReader memory;
  private final DebugReader debug;
  private final CallReader calls;
  private final IntList list = new IntList();

  /** For each of LLVM's instructions, the last of the IR's that it made, or none. */
  private final IntList instructions;

  private int nextLabel;

  private BodyReader(BitcodeModule module, Function function, Block.Extent extent) {
    int bytes = extent.end() - extent.start();
    this.module = module;
    block = extent.open(module.index.blockInfo);
    builder = new BodyBuilder(function, 4 + bytes / BYTES_PER_VALUE);
    operands = new OperandCursor(module, builder, block.record, bytes * 8L);
    memory = new MemoryReader(module.index, operands, builder);
    debug = new DebugReader(module, operands, builder);
    calls = new CallReader(module, operands, builder, debug);
    instructions = new IntList(bytes / BYTES_PER_VALUE);
  }

  static Body read(BitcodeModule module, Function function, Block.Extent extent) {
    try {
      return new BodyReader(module, function, extent).read();
    } catch (CompileError error) {
      throw error.at(module.position, function.name());
    }
  }

  private Body read() {
    module.metadata.setLocals(List.of());
    while (block.next()) {
      Block.Extent inner = block.inner();
      if (inner == null) {
        readRecord(block.record.code);
      } else {
        readBlock(inner);
      }
    }
    operands.checkAllDefined();
    module.symbols.complete();
    return builder.finish();
  }

  private void readBlock(Block.Extent extent) {
    switch (extent.id()) {
      case Block.CONSTANTS -> {
        var records = new ValueRecords();
        records.addConstants(block.open(extent));
        operands.addConstants(records);
      }
      case Block.METADATA -> {
        var metadata = new MetadataRecords();
        metadata.read(block.open(extent), module.index.bytes);
        module.metadata.setLocals(metadata.records);
      }
      case Block.ATTACHMENTS -> {
        for (Block attachments = block.open(extent); attachments.nextRecord(); ) {
          attach(attachments.record);
        }
      }
      default -> {}
    }
  }

  /** Applies pairs of a kind and a node to the instruction before them, or else the function. */
  private void attach(BitcodeRecord record) {
    if (record.size() % 2 == 0) {
      module.describe(builder.body().function(), record, 0);
      return;
    }
    AttachmentKinds kinds = module.index.kinds;
    int instruction =
        instructions.get(Damage.index(record.get(0), instructions.size(), "instruction"));
    for (int at = 1; at < record.size(); at += 2) {
      Attachment kind = kinds.numbered(record.get(at));
      if (kind != null) {
        builder.attach(instruction, kind, module.metadata.node(record.get(at + 1)));
      }
    }
  }

  private void readRecord(int code) {
    operands.rewind();
    if (DebugReader.reads(code)) {
      debug.read(code);
    } else if (code == OPERAND_BUNDLE) {
      calls.bundle();
    } else if (code != BLOCK_COUNT && code != BLOCK_ADDRESS_USERS) {
      if (!builder.inBlock()) {
        builder.beginBlock(nextLabel++);
      }
      builder.beginInstruction(module.position);
      debug.beginInstruction();
      int value = instruction(code);
      if (!builder.body().type(value).isVoid()) {
        operands.define(value);
      }
      instructions.add(builder.endInstruction());
    }
  }

  private int instruction(int code) {
    return switch (code) {
      case BINARY -> binary();
      case NEGATION -> negation();
      case FREEZE -> builder.unary(Op.FREEZE, operands.typed());
      case CAST -> cast();
      case COMPARE -> compare();
      case SELECT -> select();
      case PHI -> phi();
      case ELEMENT_ADDRESS -> elementAddress();
      case EXTRACT_VALUE -> builder.extractAt(operands.typed(), path());
      case INSERT_VALUE -> builder.insertAt(operands.typed(), operands.typed(), path());
      case EXTRACT_LANE -> builder.extractLane(operands.typed(), operands.typed());
      case INSERT_LANE -> insertLane();
      case SHUFFLE -> shuffle();
      case ALLOCA -> memory.alloca();
      case LOAD, ATOMIC_LOAD -> memory.load(code == ATOMIC_LOAD);
      case STORE, ATOMIC_STORE -> memory.store(code == ATOMIC_STORE);
      case ATOMIC_UPDATE, OLD_ATOMIC_UPDATE -> memory.atomicUpdate(code == ATOMIC_UPDATE);
      case COMPARE_EXCHANGE -> memory.compareExchange();
      case FENCE -> memory.fence();
      case CALL -> calls.call();
      case VA_ARG -> variadicArgument();
      default -> terminator(code);
    };
  }

  private int terminator(int code) {
    switch (code) {
      case BRANCH -> branch();
      case SWITCH -> switchOn();
      case RETURN -> builder.returnValue(operands.remaining() == 0 ? NONE : operands.typed());
      case UNREACHABLE -> builder.unreachable();
      case INVOKE -> throw Unsupported.exceptions("invoke");
      case RESUME -> throw Unsupported.exceptions("resume");
      case INDIRECT_BRANCH -> throw Unsupported.blockAddress("indirectbr");
      case CALL_BRANCH -> throw Unsupported.blockAddress("callbr");
      default ->
          throw code >= LANDING_PAD && code <= CATCH_SWITCH
              ? Unsupported.exceptions("landingpad")
              : Damage.unknown("instruction", code, module.index.producer);
    }
    return NONE;
  }

  private int binary() {
    int a = operands.typed();
    Type type = builder.body().type(a);
    int b = operands.of(type);
    Op op = Opcodes.binary(operands.number(), type);
    return builder.binary(op, a, b, Opcodes.flags(op, operands.optional()));
  }

  private int negation() {
    int value = operands.typed();
    Damage.index(operands.number(), 1, "unary operation");
    return builder.unary(Op.FNEG, value, Opcodes.fastMath(operands.optional()));
  }

  private int cast() {
    int value = operands.typed();
    Type to = operands.type();
    Op op = Opcodes.cast(operands.number());
    return builder.convert(op, value, to, Opcodes.flags(op, operands.optional()));
  }

  private int compare() {
    int a = operands.typed();
    int b = operands.of(builder.body().type(a));
    Condition condition = Opcodes.condition(operands.number());
    return builder.compare(
        condition, a, b, condition.isFloat() ? Opcodes.fastMath(operands.optional()) : 0);
  }

  /** The condition comes last in the record, but is built first, as it is from text. */
  private int select() {
    int trueId = operands.id();
    Type trueType = operands.typeIfAhead(trueId);
    int falseId = operands.id();
    int condition = operands.typed();
    int ifTrue = operands.value(trueId, trueType);
    int ifFalse = operands.value(falseId, builder.body().type(ifTrue));
    return builder.select(condition, ifTrue, ifFalse, Opcodes.fastMath(operands.optional()));
  }

  private int phi() {
    Type type = operands.type();
    int edges = operands.remaining() / 2;
    int phi = builder.phi(type, Opcodes.fastMath(block.record.optional(1 + edges * 2)), edges);
    for (int i = 0; i < edges; i++) {
      int id = operands.signedId();
      if (module.constants.has(id)) {
        builder.addIncoming(phi, module.constants.get(id), operands.label());
      } else {
        builder.addIncoming(phi, operands.value(id, type), operands.label());
      }
    }
    return phi;
  }

  private int elementAddress() {
    int flags = Opcodes.flags(Op.PTR_ADD, operands.number());
    Type source = operands.type();
    list.clear();
    do {
      list.add(operands.typed());
    } while (operands.remaining() > 0);
    return builder.elementAddress(source, list, flags);
  }

  private IntList path() {
    list.clear();
    do {
      list.add(Math.clamp(operands.number(), -1, Integer.MAX_VALUE));
    } while (operands.remaining() > 0);
    return list;
  }

  private int insertLane() {
    int vector = operands.typed();
    return builder.insertLane(
        vector, operands.of(builder.body().type(vector).lane()), operands.typed());
  }

  private int shuffle() {
    int a = operands.typed();
    return builder.shuffle(
        a, operands.of(builder.body().type(a)), module.constants.get(operands.id()));
  }

  private int variadicArgument() {
    int arguments = operands.of(operands.type());
    return builder.instruction(Op.VA_ARG, operands.type(), 0, 0, null, arguments);
  }

  private void branch() {
    int ifTrue = operands.label();
    if (operands.remaining() == 0) {
      builder.jump(ifTrue);
    } else {
      int ifFalse = operands.label();
      builder.branch(operands.of(Type.I1), ifTrue, ifFalse);
    }
  }

  private void switchOn() {
    int value = operands.of(operands.type());
    int terminator = builder.switchOn(value, operands.label(), operands.remaining() / 2);
    while (operands.remaining() > 0) {
      builder.addCase(terminator, module.constants.get(operands.number()), operands.label());
    }
  }
}
