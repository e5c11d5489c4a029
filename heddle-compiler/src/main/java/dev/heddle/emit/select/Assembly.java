package dev.heddle.emit.select;

import static dev.heddle.emit.ptx.Identifiers.isDigit;

import dev.heddle.diag.CompileError;
import dev.heddle.emit.ptx.RegisterClass;
import dev.heddle.ir.Body;
import dev.heddle.ir.InlineAssembly;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement of inline assembly, with its constraints matched to its arguments and results. */
public final class Assembly {
  public static final int ABSENT = -1;
  private static final int LARGEST_OPERAND = 1 << 20;

  /** What {@code $N} stands for. */
  public enum Kind {
    /** A register that becomes a field of the result. */
    OUTPUT,
    /** The register of an output, which starts with an argument's value. */
    TIED,
    REGISTER,
    /** A number, or a symbol with perhaps an offset. */
    IMMEDIATE,
    /** What an argument points to. */
    MEMORY
  }

  /**
   * One operand of the text.
   *
   * @param registers the class of the register, if there is one
   * @param index the field of an output, or else the argument
   * @param output for a tied operand, the number of the operand whose register it has
   */
  public record Operand(Kind kind, RegisterClass registers, int index, int output) {}

  private final Body body;
  private final int statement;
  private final String text;
  private final List<Operand> operands = new ArrayList<>();
  private final int[] tiedArguments;
  private final boolean[] tied;
  private int fields;
  private int arguments;

  /** Throws an error if the constraints do not suit the arguments and the result. */
  public Assembly(Body body, int statement) {
    InlineAssembly source = body.payload(statement, InlineAssembly.class);
    this.body = body;
    this.statement = statement;
    text = source.text();
    Type result = body.type(statement);
    tiedArguments = new int[result.isAggregate() ? (int) result.count() : result.isVoid() ? 0 : 1];
    Arrays.fill(tiedArguments, ABSENT);
    tied = new boolean[body.operandCount(statement)];
    String all = source.constraints();
    for (int start = 0, end; start < all.length(); start = end + 1) {
      end = all.indexOf(',', start);
      end = end < 0 ? all.length() : end;
      if (all.charAt(start) != '~') {
        operands.add(parse(all, start, end));
      }
    }
    if (fields != tiedArguments.length || arguments != tied.length) {
      throw mismatch();
    }
  }

  /** The decimal number that starts at an index. */
  public static int number(String string, int start, int end) {
    int number = 0;
    for (int at = start; at < end && isDigit(string.charAt(at)); at++) {
      number = Math.min(number * 10 + string.charAt(at) - '0', LARGEST_OPERAND);
    }
    return number;
  }

  public String text() {
    return text;
  }

  public List<Operand> operands() {
    return operands;
  }

  public int fieldCount() {
    return fields;
  }

  /** The argument with which a field of the result starts, or {@link #ABSENT}. */
  public int tiedArgument(int field) {
    return tiedArguments[field];
  }

  public boolean isTied(int argument) {
    return tied[argument];
  }

  /** Of several letters in one constraint, the first that suits the operand counts. */
  private Operand parse(String all, int start, int end) {
    boolean output = all.charAt(start) == '=' && all.indexOf('*', start, end) < 0;
    if (output ? fields == tiedArguments.length : arguments == tied.length) {
      throw mismatch();
    }
    int index = output ? fields++ : arguments++;
    Type result = body.type(statement);
    Type type =
        output
            ? result.isAggregate() ? result.element(index) : result
            : body.type(body.operand(statement, index));
    boolean indirect = false;
    for (int at = start; at < end && all.charAt(at) != '{'; at++) {
      char letter = all.charAt(at);
      indirect |= letter == '*';
      RegisterClass registers = registersOf(letter, type);
      if (!output && (letter == 'm' || letter == 'o')) {
        return new Operand(Kind.MEMORY, RegisterClass.B64, index, ABSENT);
      } else if (!output && !indirect && isImmediate(letter, body.operand(statement, index))) {
        return new Operand(Kind.IMMEDIATE, RegisterClass.B64, index, ABSENT);
      } else if (!output && isDigit(letter)) {
        return tie(index, number(all, at, end));
      } else if (registers != null && !indirect) {
        return new Operand(output ? Kind.OUTPUT : Kind.REGISTER, registers, index, ABSENT);
      }
    }
    throw new CompileError(
        "operand "
            + operands.size()
            + " of this inline assembly cannot meet the constraint '"
            + all.substring(start, end)
            + "'; PTX has b, c, h, r, f, l, d and q for registers, and n and i for constants");
  }

  private Operand tie(int argument, int number) {
    Operand output = number < operands.size() ? operands.get(number) : null;
    if (output == null || output.kind() != Kind.OUTPUT || tiedArguments[output.index()] != ABSENT) {
      throw new CompileError("inline assembly ties an input to " + number + ", no free output");
    }
    tiedArguments[output.index()] = argument;
    tied[argument] = true;
    return new Operand(Kind.TIED, output.registers(), argument, number);
  }

  private boolean isImmediate(char letter, int value) {
    return switch (body.op(value)) {
      case CONST, UNDEF -> letter == 'n' || letter == 'i' || letter == 'X';
      case GLOBAL -> letter == 'i' || letter == 's' || letter == 'X';
      case PTR_ADD ->
          letter == 'i'
              && body.is(body.operand(value, 0), Op.GLOBAL)
              && body.isConstant(body.operand(value, 1));
      default -> false;
    };
  }

  private static @Nullable RegisterClass registersOf(char letter, Type type) {
    return switch (letter) {
      case 'b' -> RegisterClass.PREDICATE;
      case 'c', 'h' -> RegisterClass.B16;
      case 'r', 'f' -> RegisterClass.B32;
      case 'l', 'N', 'd' -> RegisterClass.B64;
      case 'q' -> RegisterClass.B128;
      case 'X' -> RegisterClass.of(type);
      default -> null;
    };
  }

  private static CompileError mismatch() {
    return new CompileError(
        "the constraints of this inline assembly do not match its arguments and result");
  }
}
