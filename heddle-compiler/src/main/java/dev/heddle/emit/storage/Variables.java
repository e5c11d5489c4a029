package dev.heddle.emit.storage;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.emit.select.NamedValues;
import dev.heddle.emit.select.Selector;
import dev.heddle.ir.Body;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.util.IntList;

/**
 * Numbers, from 1, the things that need a register. Most values are one variable. A struct or tuple
 * is one for each field, and a cast that changes no bit is its operand's. A phi is followed by its
 * inbox, which each predecessor fills, so that no edge needs a block and no two copies clash.
 *
 * <p>A value with no variable is spelled where it is used: constants, symbols, and the lists of
 * values that make a tuple or an argument.
 */
public final class Variables {
  public static final int NO_VARIABLE = 0;

  final Selector selection;
  private final Body body;
  private final NamedValues symbols;
  private final boolean packedFloats;
  private final int[] variables;
  private final IntList owners;

  /** With {@code packedFloats}, two floats share one register. */
  public Variables(
      Selector selection, BlockOrder layout, NamedValues symbols, boolean packedFloats) {
    this.selection = selection;
    body = selection.body();
    this.symbols = symbols;
    this.packedFloats = packedFloats;
    variables = new int[body.valueCount()];
    owners = new IntList(body.valueCount());
    owners.add(NONE);
    for (int i = 0; i < body.parameterCount(); i++) {
      int parameter = body.parameter(i);
      if (selection.uses(parameter) > 0 && symbols.of(parameter) == NONE) {
        variables[parameter] = fresh(parameter, 1);
      }
    }
    for (int place = 0; place < layout.size(); place++) {
      for (int value = body.first(layout.block(place)); value != NONE; value = body.next(value)) {
        variables[value] = assign(value);
      }
    }
  }

  /** One more than the highest variable. */
  public int count() {
    return owners.size();
  }

  /** The variable of a value or of its first field. */
  public int of(int value) {
    return variables[value];
  }

  public int inbox(int phi) {
    return variables[phi] + 1;
  }

  /** The instruction or parameter that writes a variable. */
  public int owner(int variable) {
    return owners.get(variable);
  }

  /** Whether an instruction gives a result that it need not compute. */
  public boolean isFree(int instruction) {
    return owners.get(variables[instruction]) != instruction && !body.type(instruction).isVoid();
  }

  /** Whether values of a type take a register for each field or lane. */
  public boolean isSplit(Type type) {
    if (!type.isVector()) {
      return type.isAggregate();
    }
    boolean packed = packedFloats && type.lanes() == 2 && type.lane() == Type.FLOAT;
    return type.lane().bits() >= 32 && !packed;
  }

  /** Whether the value is only a list of its operands, which its users read. */
  boolean isList(int value) {
    return body.is(value, Op.PIECES) || (body.is(value, Op.BUILD) && isSplit(body.type(value)));
  }

  private int assign(int value) {
    Type type = body.type(value);
    if (type.isVoid()) {
      return NO_VARIABLE;
    }
    return switch (body.op(value)) {
      case PHI -> fresh(value, 2);
      case CALL -> fresh(value, 1);
      case PIECES, BUILD -> isList(value) ? NO_VARIABLE : fresh(value, 1);
      case ALLOCA, PARAM_ADDRESS, SPACE_CAST ->
          symbols.of(value) != NONE ? NO_VARIABLE : fresh(value, 1);
      case PTRTOINT -> symbols.of(value) != NONE ? NO_VARIABLE : sharing(value);
      case INTTOPTR, BITCAST, FREEZE -> sharing(value);
      case TRUNC ->
          type == Type.I8 && body.type(body.operand(value, 0)) == Type.I32
              ? sharing(value)
              : fresh(value, 1);
      case EXTRACT -> {
        int whole = body.operand(value, 0);
        yield isSplit(body.type(whole))
            ? variables[whole] + (int) body.immediate(value)
            : fresh(value, 1);
      }
      default -> fresh(value, isSplit(type) ? Math.max(1, (int) type.count()) : 1);
    };
  }

  private int sharing(int cast) {
    int variable = variables[body.operand(cast, 0)];
    return variable != NO_VARIABLE ? variable : fresh(cast, 1);
  }

  private int fresh(int owner, int count) {
    int first = owners.size();
    for (int i = 0; i < count; i++) {
      owners.add(owner);
    }
    return first;
  }
}
