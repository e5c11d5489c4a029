package dev.heddle.emit.code;

import static dev.heddle.emit.storage.Variables.NO_VARIABLE;
import static dev.heddle.ir.Body.NONE;

import dev.heddle.diag.CompileError;
import dev.heddle.emit.ptx.ModuleContext;
import dev.heddle.emit.ptx.Needs;
import dev.heddle.emit.ptx.Streamer;
import dev.heddle.emit.ptx.Text;
import dev.heddle.emit.select.NamedValues;
import dev.heddle.emit.select.Selector;
import dev.heddle.emit.storage.BlockOrder;
import dev.heddle.emit.storage.Coalescer;
import dev.heddle.emit.storage.Frame;
import dev.heddle.emit.storage.Registers;
import dev.heddle.emit.storage.Variables;
import dev.heddle.ir.Body;
import dev.heddle.ir.Global;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.target.AddressSpace;
import dev.heddle.target.Feature;

/**
 * Writes the instructions of one function, as in {@code op("add").mod(".s32").reg(v).use(a).use(b)
 * .end()}, and holds what all its printers share.
 */
final class Code {
  private static final int NO_LINE = -1;
  private static final int NOTHING = Text.pack("");
  private static final int BLANK = Text.pack(" ");
  private static final int COMMA = Text.pack(", ");
  private static final int LINE_END = Text.pack(";\n");

  final Body body;
  final Selector selection;
  final ModuleContext module;
  final Needs needs;
  final NamedValues symbols;
  final Variables variables;
  final Frame frame;
  final Text text;
  final Streamer streamer;
  final ValueRegisters registers;
  final ConstantRegisters constants;
  final MovePrinter moves;

  private int lineStart = NO_LINE;
  private int separator = NOTHING;

  Code(Selector selection, BlockOrder layout, ModuleContext module, Needs needs, int function) {
    this.selection = selection;
    this.module = module;
    this.needs = needs;
    body = selection.body();
    symbols = selection.symbols();
    variables = new Variables(selection, layout, symbols, module.target().has(Feature.F32X2));
    frame = new Frame(layout, selection.memory(), function);
    text = new Text(256 + variables.count() * 40);
    streamer = new Streamer(text);
    registers = new ValueRegisters(this, new Registers(Coalescer.leaders(layout, variables)));
    constants = new ConstantRegisters(this);
    moves = new MovePrinter(this);
  }

  // Lines

  Code op(String name) {
    lineStart = text.size();
    text.put('\t').put(name);
    separator = BLANK;
    return this;
  }

  Code mod(String modifier) {
    text.put(modifier);
    return this;
  }

  /** Starts the next operand, for the caller to spell. */
  Text next() {
    text.putPacked(separator);
    separator = COMMA;
    return text;
  }

  Code open(char bracket) {
    next().put(bracket);
    separator = NOTHING;
    return this;
  }

  Code close(char bracket) {
    text.put(bracket);
    separator = COMMA;
    return this;
  }

  void end() {
    text.putPacked(LINE_END);
    lineStart = NO_LINE;
  }

  /** Ends text that has its own semicolons. */
  void endText() {
    text.put('\n');
    lineStart = NO_LINE;
  }

  /** Writes whole lines before the one that is being written, if there is one. */
  void beforeLine(Runnable lines) {
    boolean lineOpen = lineStart != NO_LINE;
    int pendingSeparator = separator;
    Text pending = text.cut(lineOpen ? lineStart : text.size());
    lineStart = NO_LINE;
    lines.run();
    lineStart = lineOpen ? text.size() : NO_LINE;
    text.put(pending);
    separator = pendingSeparator;
  }

  // Operands

  Code register(int register) {
    next();
    putRegister(register);
    return this;
  }

  /** A value in a register, be it a result or an operand. */
  Code reg(int value) {
    return register(registers.of(value));
  }

  /** An operand of a typed instruction: a literal if PTX has one of its type. */
  Code use(int value) {
    next();
    putValue(value);
    return this;
  }

  /** An operand of an instruction that only moves bits, where every constant has a literal. */
  Code bits(int value) {
    if (!isConstant(value) || body.type(value).bits() > 64) {
      return reg(value);
    }
    next();
    putLiteral(value);
    return this;
  }

  Code number(long number) {
    next().decimal(number);
    return this;
  }

  /** Continues an address with a constant. */
  Code offset(long offset) {
    if (offset != 0) {
      text.put('+').decimal(offset);
    }
    return this;
  }

  /** A value to store or the registers to load, in braces if it is a tuple. */
  Code data(int value) {
    Type type = body.type(value);
    if (!variables.isSplit(type)) {
      return bits(value);
    }
    open('{');
    for (int i = 0; i < type.lanes(); i++) {
      if (body.is(value, Op.BUILD)) {
        bits(body.operand(value, i));
      } else if (isConstant(value)) {
        number(0);
      } else {
        register(registers.field(value, i));
      }
    }
    return close('}');
  }

  void putRegister(int register) {
    text.putPacked(Registers.classOf(register).packedPrefix).decimal(Registers.numberOf(register));
  }

  void putValue(int value) {
    if (variables.of(value) == NO_VARIABLE && hasLiterals(body.type(value)) && isConstant(value)) {
      putLiteral(value);
    } else {
      putRegister(registers.of(value));
    }
  }

  private static boolean hasLiterals(Type type) {
    return type.isScalar() && type.bits() > (type.isFloat() ? 16 : 1) && type.bits() <= 64;
  }

  void putLiteral(int constant) {
    Type type = body.type(constant);
    if (type == Type.FLOAT) {
      text.put("0f").hex(body.immediate(constant), 8);
    } else if (type == Type.DOUBLE) {
      text.put("0d").hex(body.immediate(constant), 16);
    } else {
      boolean signed = type.isInteger() && type.bits() > 8;
      text.decimal(signed ? body.signed(constant) : body.immediate(constant));
    }
  }

  /** A pointer as it stands in brackets, for an access in a space. */
  void putAddress(int pointer, AddressSpace space) {
    int symbol = symbols.of(pointer);

    if (symbol != NONE && space != AddressSpace.GENERIC && space == symbols.home(symbol)) {
      putSymbol(symbol);
    } else {
      putRegister(registers.of(pointer));
    }
  }

  void putAddress(int pointer) {
    putAddress(pointer, body.type(pointer).space());
  }

  void putSymbol(int symbol) {
    switch (body.op(symbol)) {
      case ALLOCA -> text.put(frame.nameOf(symbol));
      case PARAM_ADDRESS -> putParameter((int) body.immediate(body.operand(symbol, 0)));
      case PARAM -> putParameter((int) body.immediate(symbol));
      default -> {
        Global global = body.payload(symbol, Global.class);
        needs.symbol(global);
        text.put(module.names().of(global));
      }
    }
  }

  void putParameter(int index) {
    streamer.parameterName(module.names().of(body.function()), index);
  }

  // State spaces

  /** The modifier of a state space, which may need a newer PTX. */
  String space(AddressSpace space) {
    if (space == AddressSpace.SHARED_CLUSTER) {
      needs.feature(Feature.CLUSTERS, "address space 7 (shared::cluster)");
    } else if (space == AddressSpace.TENSOR) {
      throw new CompileError("only the tcgen05 intrinsics can use tensor memory (address space 6)");
    } else if (space == AddressSpace.FOREIGN) {
      throw new CompileError(
          "a pointer into an address space that NVPTX lacks can be neither accessed nor cast to"
              + " another; use 0, 1, 3, 4, 5, 6, 7 or 101");
    }
    return space.suffix();
  }

  /** Starts a conversion from an address in a space to a generic one, or back. */
  Code cvta(String name, AddressSpace space) {
    if (space == AddressSpace.PARAM) {
      needs.feature(Feature.CVTA_PARAM, "the generic address of a parameter");
    }
    return op(name).mod(space(space)).mod(".u64");
  }

  /** Undef counts as zero, so that no register is read before it is written. */
  boolean isConstant(int value) {
    return body.isConstant(value) || body.is(value, Op.UNDEF) || body.is(value, Op.ZERO);
  }
}
