package dev.heddle.run.sass.isa;

import static dev.heddle.run.sass.isa.Steps.unsigned;

import dev.heddle.run.sass.isa.RegisterFile.BankWord;
import dev.heddle.run.sim.number.Format;
import java.util.ArrayDeque;
import java.util.List;

/**
 * An instruction's operands, which its decoder takes in order. Reading one gives the slot of its
 * value. A sign or suffix that the way of reading does not obey is an error.
 */
final class Arguments {
  /** The slot, in each lane, of what bank 0 gives as the stack pointer. */
  static final String STACK_TOP = "stack top";

  private static final long BOTH_HALVES = 0x1_0001;

  private final ArrayDeque<Token> tokens = new ArrayDeque<>();
  private final RegisterFile file;
  private final Steps steps;
  private final long immediate;

  /** Takes the words of an instruction, and the 32 bits that its encoding has for a literal. */
  Arguments(List<String> words, int immediate, RegisterFile file, Steps steps) {
    for (String word : words) {
      Token token = Token.of(word);
      // A pair of halves is one literal, printed as two numbers.
      if (!(token.isReal() && !tokens.isEmpty() && tokens.getLast().isReal())) {
        tokens.add(token);
      }
    }
    this.immediate = unsigned(immediate);
    this.file = file;
    this.steps = steps;
  }

  int remaining() {
    return tokens.size();
  }

  boolean atPredicate() {
    return !tokens.isEmpty() && tokens.getFirst().isPredicate();
  }

  Token next() {
    if (tokens.isEmpty()) {
      throw new Unsupported("form with so few operands");
    }
    return tokens.removeFirst();
  }

  /** Takes the next operand if it is a predicate, and else returns {@code PT}. */
  Token optionalPredicate() {
    return atPredicate() ? next() : Token.of("PT");
  }

  long literal() {
    Token token = next();
    require(token.isInteger(), token);
    return token.integer();
  }

  int predicate() {
    return predicate(next());
  }

  int predicate(Token token) {
    require(token.isPredicate(), token);
    int slot = file.source(token.name());
    return token.prefix() == '!' ? steps.not(slot) : slot;
  }

  /** Reads a 32-bit integer, which may be negated or inverted. */
  int word() {
    return word(next());
  }

  int word(Token token) {
    return signed(token, bits(token.withoutSign(), Integer.BYTES));
  }

  /** Reads a 64-bit integer from a pair of registers. */
  int pair() {
    return pair(next());
  }

  int pair(Token token) {
    require(!token.isInteger(), token);
    return signed(token, bits(token.withoutSign(), Long.BYTES));
  }

  /** Reads a float or a double, which may be negated or made absolute. */
  int real(Format format) {
    return real(next(), format);
  }

  int real(Token token, Format format) {
    return real(
        token, bits(token.withoutSign(), format == Format.DOUBLE ? 8 : 4), format.signBit());
  }

  /** Reads two 16-bit floats. A suffix such as {@code H1_H0} says which half each comes from. */
  int halves() {
    Token token = next();
    int word = bits(token.withoutSign().withoutSuffix(), Integer.BYTES);
    int ordered =
        switch (token.suffix()) {
          case "", "H1_H0" -> word;
          case "H0_H0" -> steps.map(word, bits -> (bits & 0xffff) * BOTH_HALVES);
          case "H1_H1" -> steps.map(word, bits -> ((bits >>> 16) & 0xffff) * BOTH_HALVES);
          default -> throw new Unsupported("operand suffix ." + token.suffix());
        };
    return real(token, ordered, Format.HALF.signBit() * BOTH_HALVES);
  }

  /** Reads a number of so many bits. A suffix such as {@code B2} says where a narrow one starts. */
  int part(int width, boolean isReal) {
    Token token = next();
    int whole = bits(token.withoutSign().withoutSuffix(), width == Long.SIZE ? 8 : 4);
    int shift = position(token.suffix());
    int value = shift == 0 ? whole : steps.map(whole, bits -> bits >>> shift);
    return isReal ? real(token, value, 1L << (width - 1)) : signed(token, value);
  }

  /** Returns the first bit of the byte or half that a suffix or modifier names. */
  static int position(String part) {
    return switch (part) {
      case "", "B0", "H0" -> 0;
      case "B1" -> 8;
      case "B2", "H1" -> 16;
      case "B3" -> 24;
      default -> throw new Unsupported("operand suffix ." + part);
    };
  }

  /** Returns the slots from which so many consecutive registers are read. */
  int[] sources(Token first, int count) {
    require(first.isRegister(), first);
    int[] slots = new int[count];
    for (int i = 0; i < count; i++) {
      slots[i] = word(first.plus(i));
    }
    return slots;
  }

  /** Returns the slots to which so many consecutive registers are written. */
  int[] targets(Token first, int count) {
    require(first.isRegister() && isPlain(first), first);
    int[] slots = new int[count];
    for (int i = 0; i < count; i++) {
      slots[i] = file.target(first.plus(i).name());
    }
    return slots;
  }

  int predicateTarget(Token token) {
    require(token.isPredicate() && isPlain(token), token);
    return file.target(token.name());
  }

  void set(Token register, int value) {
    steps.assign(targets(register, 1)[0], value);
  }

  /** Writes one register, or a pair of them if the value has 64 bits. */
  void set(Token register, int value, int width) {
    if (width == Long.SIZE) {
      set(register.plus(1), steps.map(value, bits -> bits >>> Integer.SIZE));
    }
    set(register, value);
  }

  void setPredicate(Token predicate, int value) {
    if (!isDiscarded(predicate)) {
      steps.assignPredicate(predicateTarget(predicate), value);
    }
  }

  static boolean isDiscarded(Token predicate) {
    return predicate.name().endsWith("PT");
  }

  void finish() {
    if (!tokens.isEmpty()) {
      require(false, tokens.getFirst());
    }
  }

  private int bits(Token token, int bytes) {
    require(isPlain(token), token);
    if (token.isRegister()) {
      int low = file.source(token.name());
      return bytes == Long.BYTES
          ? steps.map(low, file.source(token.plus(1).name()), Steps::join)
          : low;
    }
    if (token.isInteger() || token.isReal()) {
      // The text loses a NaN's payload. Of 64 bits, a literal gives the high word.
      long word = token.isInteger() ? token.integer() : immediate;
      return file.constant(bytes == Long.BYTES ? word << Integer.SIZE : word);
    }
    require(token.isConstant(), token);
    Address address = Address.of(token);
    require(address.registers().isEmpty(), token);
    return address.bank() == 0 && address.offset() == Environment.STACK_POINTER
        ? file.source(STACK_TOP)
        : file.bankWord(new BankWord(address.bank(), address.offset(), bytes));
  }

  private int signed(Token token, int value) {
    require(!token.absolute(), token);
    return switch (token.prefix()) {
      case '-' -> steps.map(value, bits -> -bits);
      case '~' -> steps.map(value, bits -> ~bits);
      default -> value;
    };
  }

  private int real(Token token, int value, long signs) {
    require(token.prefix() != '~', token);
    long kept = token.absolute() ? ~signs : -1;
    long flipped = token.prefix() == '-' ? signs : 0;
    return kept == -1 && flipped == 0 ? value : steps.map(value, bits -> (bits & kept) ^ flipped);
  }

  private static boolean isPlain(Token token) {
    return token.prefix() == ' ' && !token.absolute() && token.suffix().isEmpty();
  }

  private static void require(boolean understood, Token token) {
    if (!understood) {
      throw new Unsupported("use of the operand " + token.name());
    }
  }
}
