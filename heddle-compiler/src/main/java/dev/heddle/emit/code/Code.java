package dev.heddle.emit.code;

import static dev.heddle.emit.storage.Registers.NO_REGISTER;
import static dev.heddle.emit.storage.Variables.NO_VARIABLE;
import static dev.heddle.ir.Body.NONE;

import dev.heddle.diag.CompileError;
import dev.heddle.emit.ptx.ModuleContext;
import dev.heddle.emit.ptx.Needs;
import dev.heddle.emit.ptx.RegisterClass;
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
import dev.heddle.util.LongIntMap;

/**
 * Writes the instructions of one function, as in {@code op("add").mod(".s32").def(v).use(a).use(b)
 * .end()}. If an operand has to be moved to a register first, that move is put before the line.
 */
final class Code {
  private static final int NO_LINE = -1;

  private final Body body;
  private final ModuleContext module;
  private final Needs needs;
  private final NamedValues symbols;
  private final Variables variables;
  private final Registers registers;
  private final Frame frame;
  private final Text text;
  private final Streamer streamer;
  private final LongIntMap blockRegisters = new LongIntMap();

  // Constants and shared addresses that a loop needs in registers are put there at the start.
  private final Text prologue = new Text(0);
  private final LongIntMap prologueRegisters = new LongIntMap();
  private boolean inLoop;

  private int lineStart = NO_LINE;
  private String separator = "";

  Code(Selector selection, BlockOrder layout, ModuleContext module, Needs needs, int function) {
    this.body = selection.body();
    this.module = module;
    this.needs = needs;
    symbols = selection.symbols();
    variables = new Variables(selection, layout, symbols, module.target().has(Feature.F32X2));
    registers = new Registers(Coalescer.leaders(layout, variables));
    frame = new Frame(layout, function);
    text = new Text(256 + variables.count() * 40);
    streamer = new Streamer(text);
  }

  Body body() {
    return body;
  }

  ModuleContext module() {
    return module;
  }

  Needs needs() {
    return needs;
  }

  NamedValues symbols() {
    return symbols;
  }

  Variables variables() {
    return variables;
  }

  Registers registers() {
    return registers;
  }

  String frameName(int slot) {
    return frame.nameOf(slot);
  }

  Text text() {
    return text;
  }

  Streamer streamer() {
    return streamer;
  }

  /** Declares the local memory and the registers that the code so far uses. */
  void declare(Streamer out) {
    frame.declare(out);
    registers.declare(out);
  }

  /** Forgets which registers hold symbols, since control may come from elsewhere. */
  void beginBlock(boolean loops) {
    blockRegisters.clear();
    inLoop = loops;
  }

  /** All the instructions. */
  Text finish() {
    return prologue.size() == 0 ? text : prologue.put(text);
  }

  // Lines

  Code op(String name) {
    lineStart = text.size();
    text.put('\t').put(name);
    separator = " ";
    return this;
  }

  Code mod(String modifier) {
    text.put(modifier);
    return this;
  }

  /** Starts the next operand, for the caller to spell. */
  Text next() {
    text.put(separator);
    separator = ", ";
    return text;
  }

  Code open(char bracket) {
    next().put(bracket);
    separator = "";
    return this;
  }

  Code close(char bracket) {
    text.put(bracket);
    separator = ", ";
    return this;
  }

  void end() {
    text.put(';');
    endText();
  }

  /** Ends text that has its own semicolons. */
  void endText() {
    text.put('\n');
    lineStart = NO_LINE;
  }

  // Operands

  Code register(int register) {
    next();
    putRegister(register);
    return this;
  }

  /** A value in a register, be it a result or an operand. */
  Code reg(int value) {
    return register(registerOf(value));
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
        register(field(value, i));
      }
    }
    return close('}');
  }

  void putRegister(int register) {
    text.put(Registers.classOf(register).prefix).decimal(Registers.numberOf(register));
  }

  void putValue(int value) {
    Type type = body.type(value);
    boolean spelled = type.isFloat() ? type.bits() > 16 : type.isScalar() && type.bits() > 1;
    spelled &= type.bits() <= 64;
    if (variables.of(value) == NO_VARIABLE && spelled && isConstant(value)) {
      putLiteral(value);
    } else {
      putRegister(registerOf(value));
    }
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

  /** A pointer as it stands in brackets, for an access in the pointer's own space. */
  void putAddress(int pointer) {
    int symbol = symbols.of(pointer);
    AddressSpace space = body.type(pointer).space();
    if (symbol != NONE && space != AddressSpace.GENERIC && space == symbols.home(symbol)) {
      putSymbol(symbol);
    } else {
      putRegister(registerOf(pointer));
    }
  }

  void putSymbol(int symbol) {
    switch (body.op(symbol)) {
      case ALLOCA -> text.put(frameName(symbol));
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

  // Registers

  int temporary(RegisterClass kind) {
    if (kind == RegisterClass.B128) {
      needs.feature(Feature.B128_REGISTERS, "a 128-bit operand");
    }
    return registers.fresh(kind);
  }

  int registerOf(int value) {
    int variable = variables.of(value);
    return variable != NO_VARIABLE ? variable(variable, body.type(value)) : materialize(value);
  }

  /** The register of one field or lane of a result, or of the whole if it has no parts. */
  int field(int value, int index) {
    Type type = body.type(value);
    return variable(
        variables.of(value) + index, variables.isSplit(type) ? type.element(index) : type);
  }

  int variable(int variable, Type type) {
    int register = registers.known(variable);
    if (register != NO_REGISTER) {
      return register;
    }
    registers.assign(variable, temporary(RegisterClass.of(type)));
    return registers.known(variable);
  }

  /** Gives a register a value, unless it has it already. */
  void copy(int to, int value) {
    RegisterClass kind = Registers.classOf(to);
    if (variables.of(value) != NO_VARIABLE || RegisterClass.of(body.type(value)) != kind) {
      move(to, registerOf(value));
    } else if (kind == RegisterClass.B128) {
      pack128(to, value);
    } else if (isConstant(value)) {
      op("mov").mod(kind.bits).register(to).bits(value).end();
    } else {
      takeAddress(to, value);
    }
  }

  /** Copies a register, extending with zeros or truncating if the widths differ. */
  void move(int to, int from) {
    RegisterClass target = Registers.classOf(to);
    RegisterClass source = Registers.classOf(from);
    if (target == source) {
      if (to != from) {
        op("mov").mod(target.bits).register(to).register(from).end();
      }
    } else if (target == RegisterClass.B128 || source == RegisterClass.B128) {
      throw new CompileError("the constraint 'q' is for 128-bit values, and the only one for them");
    } else if (source == RegisterClass.PREDICATE) {
      op("selp").mod(target.bits).register(to).number(1).number(0).register(from).end();
    } else if (target == RegisterClass.PREDICATE) {
      op("setp.ne").mod(source.bits).register(to).register(from).number(0).end();
    } else {
      op("cvt").mod(target.unsigned).mod(source.unsigned).register(to).register(from).end();
    }
  }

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

  private int materialize(int value) {
    boolean hoisted =
        (inLoop || prologueRegisters.get(value) != NO_REGISTER) && isLiteralInSass(value);
    LongIntMap known = hoisted ? prologueRegisters : blockRegisters;
    int register = known.get(value);
    if (register != NO_REGISTER) {
      return register;
    }
    register = temporary(RegisterClass.of(body.type(value)));
    known.put(value, register);
    boolean lineOpen = lineStart != NO_LINE;
    String pendingSeparator = separator;
    int start = lineOpen ? lineStart : text.size();
    Text pending = text.cut(start);
    lineStart = NO_LINE;
    copy(register, value);
    if (hoisted) {
      prologue.put(text.cut(start));
    }
    lineStart = lineOpen ? text.size() : NO_LINE;
    text.put(pending);
    separator = pendingSeparator;
    return register;
  }

  /** ptxas keeps any other address in a register, for which a whole function is too long. */
  private boolean isLiteralInSass(int value) {
    return isConstant(value) || body.type(value).space() == AddressSpace.SHARED;
  }

  private void takeAddress(int to, int pointer) {
    int symbol = symbols.of(pointer);
    if (symbol == NONE) {
      throw new IllegalStateException("no register holds " + body.op(pointer));
    }
    AddressSpace home = symbols.home(symbol);
    if (home != AddressSpace.GENERIC && body.type(pointer).space() == AddressSpace.GENERIC) {
      cvta("cvta", home);
    } else {
      op("mov").mod(Registers.classOf(to).unsigned);
    }
    register(to).next();
    putSymbol(symbol);
    end();
  }

  private void pack128(int to, int value) {
    int[] halves = {temporary(RegisterClass.B64), temporary(RegisterClass.B64)};
    for (int half = 0; half < 2; half++) {
      int piece = body.is(value, Op.PIECES) ? Selector.pieceAt(body, value, half * 8L) : NONE;
      if (piece != NONE) {
        copy(halves[half], piece);
      } else {
        boolean wide = body.is(value, Op.WIDE_CONST);
        long bits = wide ? body.unsigned(value).shiftRight(half * 64).longValue() : 0;
        op("mov.b64").register(halves[half]).number(bits).end();
      }
    }
    op("mov.b128").register(to).open('{').register(halves[0]).register(halves[1]).close('}').end();
  }

  /** Undef counts as zero, so that no register is read before it is written. */
  private boolean isConstant(int value) {
    return body.isConstant(value) || body.is(value, Op.UNDEF) || body.is(value, Op.ZERO);
  }
}
