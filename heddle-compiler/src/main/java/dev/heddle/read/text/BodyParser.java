package dev.heddle.read.text;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.diag.CompileError;
import dev.heddle.frontend.Attachment;
import dev.heddle.frontend.BodyBuilder;
import dev.heddle.frontend.Constant;
import dev.heddle.frontend.Unsupported;
import dev.heddle.ir.Body;
import dev.heddle.ir.Condition;
import dev.heddle.ir.Function;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.read.text.Keywords.Opcode;
import dev.heddle.read.text.Outline.Symbol;
import dev.heddle.util.IntList;

/** Parses the body of one function. */
final class BodyParser {
  /** About how much text a value takes, to size the tables. */
  private static final int BYTES_PER_VALUE = 56;

  private static final WordMap<Attachment> ATTACHMENTS = attachments();

  private final TextModule module;
  private final Lexer in;
  private final TypeParser types;
  private final BodyBuilder builder;
  private final OperandParser operands;
  private final MemoryParser memory;
  private final CallParser calls;
  private final IntList list = new IntList();

  private BodyParser(TextModule module, Function function, int textBytes) {
    int expectedValues = 4 + textBytes / BYTES_PER_VALUE;
    this.module = module;
    in = module.in;
    types = module.types;
    builder = new BodyBuilder(function, expectedValues);
    operands = new OperandParser(module, builder, expectedValues, textBytes);
    memory = new MemoryParser(module, operands, builder);
    calls = new CallParser(module, operands, builder);
  }

  static Body parse(TextModule module, Symbol symbol, Function function) {
    var parser = new BodyParser(module, function, symbol.end - symbol.contents);
    try {
      parser.builder.setPlace(function.position(), null);
      parser.nameParameters(symbol);
      return parser.blocks(symbol);
    } catch (CompileError error) {
      throw module.withProducer(error.at(parser.builder.position(), function.name()));
    }
  }

  private void nameParameters(Symbol symbol) {
    for (int i = 0; i < symbol.parameterNames.size(); i++) {
      in.seek(symbol.parameterNames.get(i));
      int slot = in.kind == Token.LOCAL ? operands.definedName() : operands.unnamed();
      operands.define(slot, builder.body().parameter(i));
    }
  }

  private Body blocks(Symbol symbol) {
    in.seek(symbol.contents + 1);
    do {
      builder.setPlace(in.position(), null);
      int label = in.kind == Token.LABEL ? operands.definedName() : operands.unnamed();
      in.accept(Token.LABEL);
      operands.beginBlock(label);
      while (builder.inBlock()) {
        statement();
      }
    } while (in.kind != '}' && !in.is("uselistorder"));
    operands.checkAllDefined();
    return builder.finish();
  }

  private void statement() {
    builder.beginInstruction(in.position());
    if (in.kind == Token.HASH) {
      calls.debugRecord();
      return;
    }
    int slot = -1;
    if (in.kind == Token.LOCAL) {
      slot = operands.definedName();
      in.skipAssignee();
    }
    int value = instruction();
    if (!builder.body().type(value).isVoid()) {
      operands.define(slot < 0 ? operands.unnamed() : slot, value);
    } else if (slot >= 0) {
      throw new CompileError("this instruction has no result to name");
    }
    int last = builder.endInstruction();
    while (in.accept(',')) {
      attachment(last);
    }
  }

  private int instruction() {
    Opcode opcode = Keywords.OPCODES.find(in);
    if (opcode == null) {
      boolean atEnd = in.kind == '}' || in.kind == Token.LABEL;
      throw in.expected(atEnd ? "a terminator, such as 'ret' or 'br'" : "an instruction");
    }
    int word = in.start;
    in.next();
    Op op = opcode.op();
    return switch (opcode.syntax()) {
      case BINARY -> binary(op);
      case UNARY -> unary(op);
      case CAST -> cast(op);
      case COMPARE -> compare(op);
      case SELECT -> select();
      case PHI -> phi();
      case ELEMENT_ADDRESS -> elementAddress();
      case EXTRACT_VALUE -> builder.extractAt(operands.typed(), path());
      case INSERT_VALUE -> builder.insertAt(operands.typed(), operands.nextTyped(), path());
      case EXTRACT_LANE -> builder.extractLane(operands.typed(), operands.nextTyped());
      case INSERT_LANE ->
          builder.insertLane(operands.typed(), operands.nextTyped(), operands.nextTyped());
      case SHUFFLE -> builder.shuffle(operands.typed(), operands.nextTyped(), mask());
      case MEMORY -> memory.instruction(op);
      case CALL -> calls.call();
      case TAIL_CALL -> tailCall();
      case VA_ARG -> variadicArgument();
      case TERMINATOR -> terminator(op);
      case EXCEPTION -> throw Unsupported.exceptions(wordAt(word));
      case BLOCK_ADDRESS -> throw Unsupported.blockAddress(wordAt(word));
    };
  }

  private int binary(Op op) {
    int flags = Keywords.flags(in);
    Type type = types.type();
    int a = operands.value(type);
    in.expect(',');
    return builder.binary(op, a, operands.value(type), flags);
  }

  private int unary(Op op) {
    int flags = Keywords.flags(in);
    return builder.unary(op, operands.typed(), flags);
  }

  private int cast(Op op) {
    int flags = Keywords.flags(in);
    int value = operands.typed();
    in.expect("to");
    return builder.convert(op, value, types.type(), flags);
  }

  private int compare(Op op) {
    int flags = Keywords.flags(in);
    Condition condition = Keywords.condition(in, op);
    Type type = types.type();
    int a = operands.value(type);
    in.expect(',');
    return builder.compare(condition, a, operands.value(type), flags);
  }

  private int select() {
    int flags = Keywords.flags(in);
    return builder.select(operands.typed(), operands.nextTyped(), operands.nextTyped(), flags);
  }

  private int phi() {
    int flags = Keywords.flags(in);
    Type type = types.type();
    int phi = builder.phi(type, flags, 2);
    for (boolean more = in.kind == '['; more; more = in.acceptOperandComma()) {
      in.expect('[');
      if (in.kind == Token.LOCAL) {
        builder.addIncoming(phi, operands.value(type), predecessor());
      } else {
        builder.addIncoming(phi, module.constants.constant(type), predecessor());
      }
      in.expect(']');
    }
    return phi;
  }

  private int predecessor() {
    in.expect(',');
    return operands.label();
  }

  private int elementAddress() {
    int flags = Keywords.flags(in);
    Type source = types.type();
    list.clear();
    list.add(operands.nextTyped());
    while (in.acceptOperandComma()) {
      list.add(operands.typed());
    }
    return builder.elementAddress(source, list, flags);
  }

  private IntList path() {
    list.clear();
    in.expect(',');
    do {
      list.add((int) Math.min(in.expectCount(), Integer.MAX_VALUE));
    } while (in.acceptOperandComma());
    return list;
  }

  private Constant mask() {
    in.expect(',');
    return module.constants.typedConstant();
  }

  private int tailCall() {
    in.expect("call");
    builder.noteTailCall();
    return calls.call();
  }

  private int variadicArgument() {
    int arguments = operands.typed();
    in.expect(',');
    return builder.instruction(Op.VA_ARG, types.type(), 0, 0, null, arguments);
  }

  private int terminator(Op op) {
    switch (op) {
      case BRANCH -> branch();
      case SWITCH -> switchOn();
      case RETURN -> {
        Type type = types.type();
        builder.returnValue(type.isVoid() ? NONE : operands.value(type));
      }
      default -> builder.unreachable();
    }
    return NONE;
  }

  private void branch() {
    if (in.is("label")) {
      builder.jump(operands.target());
    } else {
      builder.branch(operands.typed(), nextTarget(), nextTarget());
    }
  }

  private void switchOn() {
    int terminator = builder.switchOn(operands.typed(), nextTarget(), 4);
    in.expect('[');
    while (!in.accept(']')) {
      builder.addCase(terminator, module.constants.typedConstant(), nextTarget());
    }
  }

  private int nextTarget() {
    in.expect(',');
    return operands.target();
  }

  private void attachment(int instruction) {
    if (in.kind != Token.METADATA || in.number != Scanner.NAMED) {
      throw in.expected("the name of a metadata attachment");
    }
    boolean isLocation = in.isNamed("dbg");
    Attachment kind = isLocation ? null : ATTACHMENTS.findName(in);
    in.next();
    if (isLocation && module.builder.hasDebugInfo()) {
      builder.locate(module.location());
    } else if (kind != null) {
      builder.attach(instruction, kind, module.metadata.node());
    } else {
      module.metadata.skipNode();
    }
  }

  private static WordMap<Attachment> attachments() {
    var attachments = new WordMap<Attachment>(16);
    for (Attachment kind : Attachment.ALL) {
      attachments.put(kind.label(), kind);
    }
    return attachments;
  }

  private String wordAt(int offset) {
    in.seek(offset);
    return in.name();
  }
}
