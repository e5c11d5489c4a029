package dev.heddle.read.text;

import static java.util.Objects.requireNonNull;

import dev.heddle.diag.CompileError;
import dev.heddle.frontend.Constant;
import dev.heddle.frontend.IntrinsicName;
import dev.heddle.frontend.Types;
import dev.heddle.frontend.Unsupported;
import dev.heddle.ir.Condition;
import dev.heddle.ir.Limits;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.read.text.Keywords.Opcode;
import dev.heddle.read.text.Outline.Symbol;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses constants and constant expressions. */
final class ConstantParser {
  private static final int SHORTEST_ELEMENT = "i8 0,".length();

  private final Lexer in;
  private final Outline outline;
  private final TypeParser types;
  private int depth;

  ConstantParser(Lexer in, Outline outline, TypeParser types) {
    this.in = in;
    this.outline = outline;
    this.types = types;
  }

  Constant typedConstant() {
    return constant(types.type());
  }

  /** A constant that must have the given type. */
  Constant constant(Type type) {
    int start = in.start;
    if (++depth > Limits.NESTING) {
      throw Constant.tooDeep().at(in.position(), null);
    }
    try {
      Constant constant = Literals.isNumber(in, type) ? number(type) : other(type);
      if (!constant.type().matches(type)) {
        throw Types.mismatch("this constant", constant.type(), type);
      }
      depth--;
      return constant;
    } catch (CompileError error) {
      throw error.at(in.position(start), null);
    }
  }

  /** The symbol that the token names. Intrinsics need no declaration. */
  Symbol symbol() {
    int index = outline.symbolNames.find(in);
    if (index >= 0) {
      return outline.symbols.get(index);
    }
    var symbol = new Symbol(in.name(), true, in.start);
    symbol.intrinsic = symbol.name.startsWith("llvm.") ? IntrinsicName.of(symbol.name) : null;
    if (symbol.intrinsic == null) {
      throw in.error(in.spelling() + " is neither defined nor declared");
    }
    outline.symbolNames.intern(in);
    outline.symbols.add(symbol);
    return symbol;
  }

  private Constant number(Type type) {
    Constant number =
        type.bits() > 64
            ? Constant.scalar(type, Literals.wideBits(in))
            : Constant.scalar(type, Literals.bits(in, type));
    in.next();
    return number;
  }

  private Constant other(Type type) {
    return switch (in.kind) {
      case Token.GLOBAL -> address();
      case Token.WORD -> word(type);
      case '[' -> elements(type, type.kind() == Type.Kind.ARRAY, ']');
      case '{' -> elements(type, type.kind() == Type.Kind.STRUCT && !type.isPacked(), '}');
      case '<' -> in.following() == '{' ? packedStruct(type) : elements(type, type.isVector(), '>');
      default -> throw expectedValue(type);
    };
  }

  private Constant address() {
    Symbol symbol = symbol();
    if (symbol.global == null) {
      throw requireNonNull(symbol.intrinsic).addressTaken();
    }
    in.next();
    return Constant.address(symbol.global);
  }

  private Constant word(Type type) {
    if (in.accept("poison") || in.accept("undef")) {
      return Constant.undef(type);
    }
    if (in.accept("zeroinitializer")
        || (type.isPointer() && in.accept("null"))
        || (type == Types.EMPTY && in.accept("none"))) {
      return Constant.zero(type);
    }
    if (in.is("true") || in.is("false")) {
      Constant truth = Constant.scalar(Type.I1, in.is("true") ? 1 : 0);
      in.next();
      return truth;
    }
    if (in.accept("c")) {
      return string();
    }
    if (in.accept("splat")) {
      return Constant.splat(type, operands(1)[0]);
    }
    if (in.accept("dso_local_equivalent") || in.accept("no_cfi")) {
      return constant(type);
    }
    Opcode opcode = Keywords.OPCODES.find(in);
    if (opcode != null) {
      return expression(opcode, type);
    }
    BigInteger bits = Literals.word(in, type);
    if (bits == null) {
      throw expectedValue(type);
    }
    in.next();
    return Constant.scalar(type, bits);
  }

  private Constant string() {
    if (in.kind != Token.STRING) {
      throw in.expected("a string");
    }
    byte[] bytes = Arrays.copyOfRange(in.name, in.nameStart, in.nameEnd);
    in.next();
    Type type = Type.array(Type.I8, bytes.length);
    return bytes.length == 0 ? Constant.zero(type) : Constant.data(type, bytes);
  }

  private Constant packedStruct(Type type) {
    in.next();
    Constant struct = elements(type, type.isPacked(), '}');
    in.expect('>');
    return struct;
  }

  private Constant elements(Type type, boolean fitsType, char closing) {
    if (!fitsType) {
      throw expectedValue(type);
    }
    in.next();
    int first = in.start;
    Constant data = Constant.fitsData(type) ? numbers(type, closing) : null;
    if (data != null) {
      return data;
    }
    in.seek(first);
    List<Constant> elements = new ArrayList<>();
    while (in.kind != closing && (elements.isEmpty() || in.accept(','))) {
      elements.add(typedConstant());
    }
    in.expect(closing);
    return Constant.aggregate(type, elements.toArray(new Constant[0]));
  }

  /** A list of plain numbers, without an object for each; null if it is anything else. */
  private @Nullable Constant numbers(Type type, char closing) {
    Type element = type.element(0);
    int width = element.bits() / 8;
    // A count that the text cannot hold must allocate nothing.
    if (type.count() == 0
        || type.count()
            > Math.min(in.remaining() / SHORTEST_ELEMENT, Limits.INITIALIZED_BYTES / width)) {
      return null;
    }
    byte[] bytes = new byte[(int) type.count() * width];
    for (int at = 0; at < bytes.length; at += width) {
      if ((at > 0 && !in.accept(','))
          || in.kind != Token.WORD
          || types.type() != element
          || !Literals.isNumber(in, element)) {
        return null;
      }
      Constant.put(bytes, at, width, Literals.bits(in, element));
      in.next();
    }
    return in.accept(closing) ? Constant.data(type, bytes) : null;
  }

  private Constant expression(Opcode opcode, Type type) {
    Op op = opcode.op();
    String word = in.name();
    in.next();
    int flags = Keywords.flags(in);
    return switch (opcode.syntax()) {
      case CAST -> cast(op);
      case ELEMENT_ADDRESS -> elementAddress(type, flags);
      case UNARY -> Constant.expression(op, type, operands(1));
      case BINARY, EXTRACT_LANE -> Constant.expression(op, type, operands(2));
      case SELECT, INSERT_LANE -> Constant.expression(op, type, operands(3));
      case COMPARE -> {
        Condition condition = Keywords.condition(in, op);
        Constant[] compared = operands(2);
        yield Constant.comparison(condition, compared[0], compared[1]);
      }
      case SHUFFLE -> {
        Constant[] operands = operands(3);
        yield Constant.shuffle(type, operands[0], operands[1], operands[2]);
      }
      case BLOCK_ADDRESS -> throw Unsupported.blockAddress(word);
      default -> throw new CompileError("'" + word + "' cannot be a constant expression");
    };
  }

  private Constant cast(Op op) {
    in.expect('(');
    Constant operand = typedConstant();
    in.expect("to");
    Type to = types.type();
    in.expect(')');
    return Constant.cast(op, operand, to);
  }

  private Constant elementAddress(Type type, int flags) {
    if (in.accept("inrange")) {
      in.skip();
    }
    in.expect('(');
    Type source = types.type();
    List<Constant> operands = new ArrayList<>();
    while (in.accept(',')) {
      in.accept("inrange");
      operands.add(typedConstant());
    }
    in.expect(')');
    return Constant.elementAddress(type, source, flags, operands.toArray(new Constant[0]));
  }

  private Constant[] operands(int count) {
    Constant[] operands = new Constant[count];
    for (int i = 0; i < count; i++) {
      in.expect(i == 0 ? '(' : ',');
      operands[i] = typedConstant();
    }
    in.expect(')');
    return operands;
  }

  private CompileError expectedValue(Type type) {
    return in.expected("a value of type " + type);
  }
}
