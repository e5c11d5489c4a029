package dev.heddle.emit.debug;

import dev.heddle.emit.debug.Homes.Symbol;
import dev.heddle.ir.Body;
import dev.heddle.ir.DebugBinding;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.target.AddressSpace;
import org.jspecify.annotations.Nullable;

/** Where a debugger finds a variable, or a part of one: a DWARF expression and an address class. */
final class Location {
  // The address classes of CUDA's DWARF.
  static final int NO_CLASS = 0;
  static final int REGISTER = 2;
  static final int CONSTANT = 4;
  static final int GLOBAL = 5;
  static final int LOCAL = 6;
  static final int PARAMETER = 7;
  static final int SHARED = 8;
  static final int GENERIC = 12;

  /** Far more than any real expression needs. */
  private static final int LONGEST = 256;

  final Data code;
  final int addressClass;

  /** The register on which it depends, if any. */
  final int register;

  /** Whether it starts from a symbol, which ptxas resolves only outside location lists. */
  final boolean isSymbolic;

  /** The bits of a variable that is a constant. */
  final @Nullable Long constant;

  private Location(
      Data code, int addressClass, int register, boolean isSymbolic, @Nullable Long constant) {
    this.code = code;
    this.addressClass = addressClass;
    this.register = register;
    this.isSymbolic = isSymbolic;
    this.constant = constant;
  }

  /** A location that is made of the pieces that the code lists. */
  static Location pieces(Data code) {
    return new Location(code, NO_CLASS, Homes.NOTHING, false, null);
  }

  /** The memory that an expression reaches from a symbol's address. */
  static Location at(Symbol symbol, Expression expression, boolean withLast) {
    Data code = new Data().u8(Operation.ADDRESS).address(symbol.name());
    if (symbol.space() == AddressSpace.LOCAL) {
      // The pattern that ptxas rewrites to an offset in the frame.
      code.u8(Operation.PLUS_CONSTANT).unsigned(0);
    }
    int addressClass = expression.appendTo(code, withLast, classOf(symbol.space()));
    return new Location(code, addressClass, Homes.NOTHING, true, null);
  }

  /** What a marker says, if its value is still there and DWARF can tell it. */
  static @Nullable Location of(Body body, int marker, Expression expression, Homes homes) {
    DebugBinding binding = body.payload(marker, DebugBinding.class);
    int value = body.debugValue(marker);
    if (value == Body.NONE || !expression.isUnderstood()) {
      return null;
    }
    Location location = null;
    if (binding.isAddress() || expression.endsInMemory()) {
      location = inMemory(body, value, expression, binding.isAddress(), homes);
    } else if (keepsItsBits(body.type(value), binding.type(), expression)) {
      location = ofValue(body, value, expression, homes);
    }
    return location != null && location.code.size() <= LONGEST ? location : null;
  }

  /** Whether two locations say the same, apart from the symbols that they start from. */
  static boolean same(@Nullable Location a, @Nullable Location b) {
    return a == b || (a != null && b != null && a.key().equals(b.key()));
  }

  /** The class of the memory in which it lies, unless that is what a debugger would assume. */
  int memoryClass() {
    return addressClass == REGISTER || addressClass == GENERIC ? NO_CLASS : addressClass;
  }

  String key() {
    return new Data().u8(addressClass).append(code).key();
  }

  /** Gives an entry this location for the whole of its scope. */
  void addTo(Die die) {
    die.numberUnlessZero(At.ADDRESS_CLASS, addressClass);
    die.block(At.LOCATION, code);
  }

  /**
   * A pass may have widened a load, or moved a pointer to another space. Of the spaces, only global
   * memory has the same addresses as the generic one.
   */
  private static boolean keepsItsBits(Type now, Type then, Expression expression) {
    boolean widened = now.isInteger() && then.isInteger() && now.bits() > then.bits();
    return now == then || (widened && !expression.computes()) || (isFlat(now) && isFlat(then));
  }

  private static boolean isFlat(Type type) {
    return type.isPointer()
        && (type.space() == AddressSpace.GENERIC || type.space() == AddressSpace.GLOBAL);
  }

  private static @Nullable Location inMemory(
      Body body, int pointer, Expression expression, boolean withLast, Homes homes) {
    Symbol symbol = homes.pointee(pointer);
    if (symbol != null) {
      return at(symbol, expression, withLast);
    }
    Data code = body.type(pointer).isPointer() ? contentsOf(pointer, homes) : null;
    if (code == null) {
      return null;
    }
    int addressClass = expression.appendTo(code, withLast, classOf(body.type(pointer).space()));
    return new Location(code, addressClass, homes.register(pointer), false, null);
  }

  private static @Nullable Location ofValue(
      Body body, int value, Expression expression, Homes homes) {
    if (expression.computes()) {
      return expression.isValue() ? computed(body, value, expression, homes) : null;
    }
    if (body.is(value, Op.CONST)) {
      long bits = body.immediate(value);
      Data code = new Data().u8(Operation.UNSIGNED).unsigned(bits).u8(Operation.STACK_VALUE);
      return new Location(code, NO_CLASS, Homes.NOTHING, false, bits);
    }
    long number = registerNumber(value, homes);
    if (number != 0) {
      Data code = new Data().u8(Operation.REGISTER).unsigned(number);
      return new Location(code, REGISTER, homes.register(value), false, null);
    }
    Symbol argument = homes.argument(value);
    return argument == null ? null : at(argument, expression, true);
  }

  private static @Nullable Location computed(
      Body body, int value, Expression expression, Homes homes) {
    Type type = body.type(value);
    boolean isNumber = (type.isInteger() && type != Type.I1) || type.isPointer();
    Data code = isNumber && type.bits() <= Long.SIZE ? contentsOf(value, homes) : null;
    if (body.is(value, Op.CONST)) {
      code = new Data().u8(Operation.UNSIGNED).unsigned(body.immediate(value));
    }
    if (code == null) {
      return null;
    }
    if (type.bits() < Integer.SIZE) {
      // The upper bits of its register are undefined.
      Expression.narrow(code, type.bits(), false);
    }
    expression.appendTo(code, true, type.isPointer() ? classOf(type.space()) : GENERIC);
    return new Location(
        code.u8(Operation.STACK_VALUE), NO_CLASS, homes.register(value), false, null);
  }

  /** Code that pushes what a value's register holds. */
  private static @Nullable Data contentsOf(int value, Homes homes) {
    long number = registerNumber(value, homes);
    return number == 0 ? null : new Data().u8(Operation.REGISTER_PLUS).unsigned(number).signed(0);
  }

  /** A register's number is its name, read as the digits of a number in base 256; 0 for none. */
  private static long registerNumber(int value, Homes homes) {
    int register = homes.register(value);
    String name = register == Homes.NOTHING ? "" : homes.name(register);
    long number = 0;
    for (int i = 0; i < name.length(); i++) {
      number = number << 8 | name.charAt(i);
    }
    return name.length() > Long.BYTES ? 0 : number;
  }

  private static int classOf(AddressSpace space) {
    return switch (space) {
      case GLOBAL -> GLOBAL;
      case SHARED, SHARED_CLUSTER -> SHARED;
      case CONSTANT -> CONSTANT;
      case LOCAL -> LOCAL;
      case PARAM -> PARAMETER;
      default -> GENERIC;
    };
  }
}
