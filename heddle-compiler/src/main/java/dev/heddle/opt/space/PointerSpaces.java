package dev.heddle.opt.space;

import static dev.heddle.ir.Body.NONE;
import static dev.heddle.ir.Body.NO_BLOCK;

import dev.heddle.analysis.Cfg;
import dev.heddle.analysis.Origins;
import dev.heddle.ir.Body;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.ir.Variable;
import dev.heddle.target.AddressSpace;
import dev.heddle.util.IntGroups;
import dev.heddle.util.IntList;

/**
 * The address space that each generic pointer is known to be in. A pointer is assumed to be in any
 * space until one of its sources says otherwise, so that loops keep the space they start in.
 *
 * <p>A step that is not {@code inbounds} may <em>stray</em> out of the space's window of generic
 * addresses. An access through such a pointer is still in the space, but the address in the space
 * no longer tells the generic one.
 */
final class PointerSpaces {
  private static final AddressSpace[] SPACES = AddressSpace.values();

  // A state is one of these, or a space's ordinal after FIRST_SPACE; and may have STRAYS.
  private static final int UNSEEN = 0;
  private static final int NULL = 1;
  private static final int FIRST_SPACE = 2;
  private static final int STRAYS = 1 << 6;
  private static final int GENERIC = stateOf(AddressSpace.GENERIC);

  private final Body body;
  private final ParameterSpaces parameters;
  private final Origins origins;
  private final byte[] states;
  private final IntList work = new IntList();

  /** Pairs of a pointer and one that is made from it. */
  private final IntList flows = new IntList();

  PointerSpaces(Cfg cfg, ParameterSpaces parameters) {
    body = cfg.body();
    this.parameters = parameters;
    origins = new Origins(body);
    states = new byte[body.valueCount()];
    for (int rank = 0; rank < cfg.size(); rank++) {
      for (int value = body.first(cfg.block(rank)); value != NONE; value = body.next(value)) {
        if (body.type(value) == Type.PTR) {
          visit(value);
        }
      }
    }
    settle();
  }

  /** The space of a pointer that existed when this was made; generic if it is not known. */
  AddressSpace of(int pointer) {
    if (body.type(pointer) != Type.PTR) {
      return body.type(pointer).space();
    }
    int state = state(pointer) & ~STRAYS;
    return state < FIRST_SPACE ? AddressSpace.GENERIC : SPACES[state - FIRST_SPACE];
  }

  /** Whether a pointer may lie outside the window of its space. Global memory has no window. */
  boolean mayStray(int pointer) {
    return body.type(pointer) == Type.PTR
        && (state(pointer) & STRAYS) != 0
        && of(pointer) != AddressSpace.GLOBAL;
  }

  /** Whether a pointer is computed from others by an operation that works in any space. */
  static boolean isDerived(Body body, int pointer) {
    return body.is(pointer, Op.PTR_ADD) || body.is(pointer, Op.PHI) || body.is(pointer, Op.SELECT);
  }

  private void visit(int pointer) {
    if (isDerived(body, pointer)) {
      if (body.is(pointer, Op.PTR_ADD) && !body.hasAll(pointer, Flag.INBOUNDS)) {
        meet(pointer, STRAYS);
      }
      for (int i = 0; i < body.operandCount(pointer); i++) {
        if (body.type(body.operand(pointer, i)) == Type.PTR) {
          flow(body.operand(pointer, i), pointer);
        }
      }
      return;
    }
    int origin = body.is(pointer, Op.INTTOPTR) ? Rounding.origin(body, pointer) : NONE;
    if (origin != NONE) {
      meet(pointer, STRAYS);
      flow(origin, pointer);
    } else {
      meet(pointer, stateOf(spaceOfRoot(pointer)));
    }
  }

  private void flow(int from, int to) {
    meet(to, state(from));
    if (body.block(from) != NO_BLOCK) {
      flows.add(from);
      flows.add(to);
    }
  }

  /** A state changes at most five times, which bounds the work. */
  private void settle() {
    IntGroups users = new IntGroups(states.length, flows);
    while (!work.isEmpty()) {
      int pointer = work.pop();
      for (int i = 0; i < users.count(pointer); i++) {
        meet(users.get(pointer, i), states[pointer]);
      }
    }
  }

  private void meet(int pointer, int state) {
    int met = meetStates(states[pointer], state);
    if (met != states[pointer]) {
      states[pointer] = (byte) met;
      work.add(pointer);
    }
  }

  /** Only in the global space is null the same address as the generic one. */
  private static int meetStates(int a, int b) {
    int low = Math.min(a & ~STRAYS, b & ~STRAYS);
    int high = Math.max(a & ~STRAYS, b & ~STRAYS);
    boolean agree =
        low == high || low == UNSEEN || (low == NULL && high == stateOf(AddressSpace.GLOBAL));
    return agree ? high | ((a | b) & STRAYS) : GENERIC;
  }

  private int state(int pointer) {
    if (body.block(pointer) != NO_BLOCK) {
      return pointer < states.length ? states[pointer] : GENERIC;
    }
    if (body.is(pointer, Op.UNDEF)) {
      return UNSEEN;
    }
    boolean strays =
        body.is(pointer, Op.PARAM)
            && parameters.mayStray(body.function(), (int) body.immediate(pointer));
    return body.isConstant(pointer, 0)
        ? NULL
        : stateOf(spaceOfRoot(pointer)) | (strays ? STRAYS : 0);
  }

  private AddressSpace spaceOfRoot(int pointer) {
    return switch (body.op(pointer)) {
      case SPACE_CAST -> body.type(body.operand(pointer, 0)).space();
      case ALLOCA, DYNAMIC_ALLOCA -> AddressSpace.LOCAL;
      case PARAM -> parameters.of(body.function(), (int) body.immediate(pointer));
      case GLOBAL ->
          body.payload(pointer) instanceof Variable variable
              ? variable.space()
              : AddressSpace.GENERIC;
      case LOAD, EXTRACT, INTTOPTR ->
          parameters.comesFromHost(body, pointer, origins)
              ? AddressSpace.GLOBAL
              : AddressSpace.GENERIC;
      default -> AddressSpace.GENERIC;
    };
  }

  @SuppressWarnings("EnumOrdinal") // Indexes a table in memory.
  private static int stateOf(AddressSpace space) {
    return FIRST_SPACE + space.ordinal();
  }
}
