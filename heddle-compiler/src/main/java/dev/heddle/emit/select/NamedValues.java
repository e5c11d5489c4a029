package dev.heddle.emit.select;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.emit.ptx.ModuleContext;
import dev.heddle.ir.Body;
import dev.heddle.ir.Op;
import dev.heddle.ir.Parameter;
import dev.heddle.ir.Variable;
import dev.heddle.target.AddressSpace;

/**
 * Finds the values that PTX calls by name: variables, functions, stack slots and parameters of a
 * kernel. They get a register only where a name will not do.
 */
public final class NamedValues {
  private static final int HANDLES = Parameter.TEXTURE | Parameter.SURFACE | Parameter.SAMPLER;

  private final Body body;
  private final boolean kernel;
  private final boolean namedHandles;

  NamedValues(Body body, ModuleContext module) {
    this.body = body;
    kernel = body.function().isKernel();
    namedHandles = kernel && module.openCl();
  }

  /** The symbol whose address, in its own space or the generic one, a value is; or none. */
  public int of(int value) {
    if (body.is(value, Op.PTRTOINT)) {
      int symbol = ofPointer(body.operand(value, 0));
      return symbol != NONE && isHandle(symbol) ? symbol : NONE;
    }
    return ofPointer(value);
  }

  /** The space in which a symbol names memory; the generic one if it names no memory. */
  public AddressSpace home(int symbol) {
    return switch (body.op(symbol)) {
      case ALLOCA -> AddressSpace.LOCAL;
      case PARAM_ADDRESS -> AddressSpace.PARAM;
      default ->
          body.payload(symbol) instanceof Variable variable && !isHandle(symbol)
              ? variable.space()
              : AddressSpace.GENERIC;
    };
  }

  /** Whether a symbol is a texture, surface or sampler. */
  public boolean isHandle(int symbol) {
    return body.payload(symbol) instanceof Variable variable
        ? variable.role() != Variable.Role.DATA && variable.role() != Variable.Role.MANAGED
        : body.is(symbol, Op.PARAM);
  }

  private int ofPointer(int value) {
    if (!body.is(value, Op.SPACE_CAST)) {
      return isSymbol(value) ? value : NONE;
    }
    int source = body.operand(value, 0);
    AddressSpace space = body.type(value).space();
    boolean same = isSymbol(source) && (space == AddressSpace.GENERIC || space == home(source));
    return same ? source : NONE;
  }

  private boolean isSymbol(int value) {
    return switch (body.op(value)) {
      case GLOBAL, ALLOCA -> true;
      case PARAM_ADDRESS -> kernel;
      case PARAM -> namedHandles && body.declaration(value).hasAny(HANDLES);
      default -> false;
    };
  }
}
