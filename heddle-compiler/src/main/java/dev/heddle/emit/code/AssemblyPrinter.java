package dev.heddle.emit.code;

import static dev.heddle.emit.ptx.Identifiers.isDigit;

import dev.heddle.diag.CompileError;
import dev.heddle.emit.ptx.Identifiers;
import dev.heddle.emit.ptx.RegisterClass;
import dev.heddle.emit.ptx.Text;
import dev.heddle.emit.select.Assembly;
import dev.heddle.emit.select.Assembly.Kind;
import dev.heddle.emit.select.Assembly.Operand;
import dev.heddle.emit.storage.Registers;
import dev.heddle.ir.Body;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import java.util.List;
import java.util.Objects;

/** Prints inline assembly: fills its registers, expands its text and collects its results. */
final class AssemblyPrinter {
  private final Body body;
  private final Code code;
  private final Text text;
  private final int function;
  private int statements;

  AssemblyPrinter(Code code, int function) {
    this.body = code.body;
    this.code = code;
    this.text = code.text;
    this.function = function;
  }

  void print(int statement) {
    Assembly assembly = Objects.requireNonNull(code.selection.assembly(statement));
    code.needs.assembly();
    List<Operand> operands = assembly.operands();
    int[] registers = new int[operands.size()];
    for (int i = 0; i < registers.length; i++) {
      registers[i] = prepare(statement, operands.get(i), registers);
    }
    code.op("");
    expand(statement, assembly, registers);
    code.endText();
    for (int i = 0; i < registers.length; i++) {
      if (operands.get(i).kind() == Kind.OUTPUT) {
        code.moves.move(code.registers.field(statement, operands.get(i).index()), registers[i]);
      }
    }
    statements++;
  }

  private int prepare(int statement, Operand operand, int[] earlier) {
    return switch (operand.kind()) {
      case OUTPUT -> {
        int result = code.registers.field(statement, operand.index());
        boolean fits = Registers.classOf(result) == operand.registers();
        yield fits ? result : code.registers.temporary(operand.registers());
      }
      case TIED -> {
        code.moves.copy(earlier[operand.output()], body.operand(statement, operand.index()));
        yield earlier[operand.output()];
      }
      case REGISTER -> input(body.operand(statement, operand.index()), operand.registers());
      case IMMEDIATE, MEMORY -> Registers.NO_REGISTER;
    };
  }

  private int input(int value, RegisterClass wanted) {
    if (RegisterClass.of(body.type(value)) == wanted) {
      return code.registers.of(value);
    }
    int resized = code.registers.temporary(wanted);
    code.moves.copy(resized, value);
    return resized;
  }

  /** {@code $( first $| second $)} lists dialects, of which PTX is the first. */
  private void expand(int statement, Assembly assembly, int[] registers) {
    String source = assembly.text();
    int at = 0;
    for (int dollar = source.indexOf('$'); dollar >= 0; dollar = source.indexOf('$', at)) {
      text.put(source, at, dollar);
      char next = dollar + 1 < source.length() ? source.charAt(dollar + 1) : ' ';
      at = dollar + 2;
      if (isDigit(next)) {
        while (at < source.length() && isDigit(source.charAt(at))) {
          at++;
        }
        operand(statement, assembly, registers, Assembly.number(source, dollar + 1, at), "");
      } else if (next == '{') {
        at = closing(source, "}", at);
        braced(statement, assembly, registers, source.substring(dollar + 2, at - 1));
      } else if (next == '|') {
        at = closing(source, "$)", at);
      } else if (next == '$') {
        text.put('$');
      } else if (next != '(' && next != ')') {
        throw new CompileError("inline assembly has a stray '$'; write '$$' for a dollar sign");
      }
    }
    text.put(source, at, source.length());
  }

  private static int closing(String source, String end, int from) {
    int at = source.indexOf(end, from);
    if (at < 0) {
      throw new CompileError("inline assembly lacks a closing '" + end + "'");
    }
    return at + end.length();
  }

  private void braced(int statement, Assembly assembly, int[] registers, String inside) {
    switch (inside) {
      case ":uid" -> text.decimal(function).put("00").decimal(statements);
      case ":comment" -> text.put("//");
      case ":private" -> text.put(Identifiers.LABEL_PREFIX);
      default -> {
        if (inside.isEmpty() || !isDigit(inside.charAt(0))) {
          throw new CompileError("inline assembly has an unknown operand ${" + inside + "}");
        }
        String modifier = inside.contains(":") ? inside.substring(inside.indexOf(':') + 1) : "";
        operand(
            statement, assembly, registers, Assembly.number(inside, 0, inside.length()), modifier);
      }
    }
  }

  /**
   * The modifier {@code c} asks for a bare constant, {@code n} negates one, and {@code r} is none.
   */
  private void operand(
      int statement, Assembly assembly, int[] registers, int number, String modifier) {
    if (number >= registers.length) {
      throw new CompileError("inline assembly has no operand $" + number);
    }
    Operand operand = assembly.operands().get(number);
    boolean immediate = operand.kind() == Kind.IMMEDIATE;
    boolean negated = modifier.equals("n");
    if (!modifier.isEmpty()
        && !modifier.equals("r")
        && !(immediate && (negated || modifier.equals("c")))) {
      throw new CompileError("operand $" + number + " cannot take the modifier '" + modifier + "'");
    }
    if (immediate) {
      immediate(body.operand(statement, operand.index()), negated);
    } else if (operand.kind() == Kind.MEMORY) {
      text.put('[');
      code.putAddress(body.operand(statement, operand.index()));
      text.put(']');
    } else {
      code.putRegister(registers[number]);
    }
  }

  private void immediate(int value, boolean negated) {
    if (body.is(value, Op.GLOBAL)) {
      code.putSymbol(value);
    } else if (body.is(value, Op.PTR_ADD)) {
      code.putSymbol(body.operand(value, 0));
      code.offset(body.signed(body.operand(value, 1)));
    } else if (body.type(value).isFloat()) {
      code.putLiteral(value);
    } else {
      long number = body.type(value) == Type.I1 ? body.immediate(value) : body.signed(value);
      text.decimal(negated ? -number : number);
    }
  }
}
