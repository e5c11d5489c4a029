package dev.heddle.lower.call;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Addresses;
import dev.heddle.analysis.PointerUse;
import dev.heddle.analysis.Uses;
import dev.heddle.diag.CompileError;
import dev.heddle.fold.FoldingBuilder;
import dev.heddle.ir.Access;
import dev.heddle.ir.Attribute;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Function;
import dev.heddle.ir.Markers;
import dev.heddle.ir.Op;
import dev.heddle.ir.Parameter;
import dev.heddle.ir.Type;
import dev.heddle.rewrite.Transfers;
import dev.heddle.rewrite.Values;
import dev.heddle.target.AddressSpace;
import dev.heddle.target.Feature;
import dev.heddle.target.Target;
import dev.heddle.util.IntList;

/**
 * Reads {@code byval} parameters where they lie. A kernel's lie in read-only memory that all its
 * threads share, so one that may be written is first copied to the stack.
 */
public final class ByValueParameters {
  private static final long LARGEST = 1 << 20;

  private final Body body;
  private final Target target;
  private final Builder b;
  private final Transfers transfers;

  // About the parameter in hand: the pointers into it, their loads and comparisons, and any other
  // use.
  private final IntList pointers = new IntList();
  private final IntList readers = new IntList();
  private boolean mayBeWritten;

  /** For each pointer, the parameter that it was last found to point into. */
  private int[] owners = {};

  public ByValueParameters(Body body, Target target) {
    this.body = body;
    this.target = target;
    b = new FoldingBuilder(body);
    transfers = new Transfers(b, target);
  }

  static void checkSize(Type copied) {
    if (copied.size() > LARGEST) {
      throw new CompileError("a byval argument is larger than the limit of " + LARGEST + " bytes");
    }
  }

  public void run() {
    Uses uses = null;
    int[] addresses = {};

    for (int i = 0; i < body.parameterCount(); i++) {
      Parameter parameter = body.function().signature().parameter(i);
      Type copied = parameter.byValue();
      if (copied != null) {
        if (uses == null) {
          uses = new Uses(body);
          owners = new int[body.valueCount()];

          addresses = new int[body.parameterCount()];
        }
        checkSize(copied);
        findUses(body.parameter(i), uses);
        int address = lower(body.parameter(i), parameter, copied);
        if (address != NONE) {
          redirect(body.parameter(i), address, uses);
          addresses[i] = address;
        }
      }
    }
    if (uses != null && body.mayContain(Op.DEBUG_VALUE)) {
      redirectMarkers(addresses);
    }
  }

  /** A debugger must look at the copy of a parameter, which is what the function writes. */
  private void redirectMarkers(int[] addresses) {
    Markers.redirect(
        body,
        value -> {
          int address = body.is(value, Op.PARAM) ? addresses[(int) body.immediate(value)] : NONE;
          return address != NONE ? address : value;
        });
  }

  /** Makes the original users of the parameter use an address in its place. */
  private void redirect(int slot, int address, Uses uses) {
    for (int i = 0; i < uses.count(slot); i++) {
      int user = uses.user(slot, i);
      for (int k = body.operandCount(user) - 1; k >= 0; k--) {
        if (body.operand(user, k) == slot) {
          body.setOperand(user, k, address);
        }
      }
    }
  }

  private void findUses(int slot, Uses uses) {
    pointers.clear();
    readers.clear();
    mayBeWritten = false;
    addPointer(slot, slot);
    for (int next = 0; next < pointers.size(); next++) {
      int pointer = pointers.get(next);
      for (int i = 0; i < uses.count(pointer); i++) {
        int user = uses.user(pointer, i);
        // Only a load reads its first operand, and only a load can read a parameter in place.
        switch (PointerUse.of(body, user, 0) & ~PointerUse.PINS) {
          case PointerUse.READS, PointerUse.COMPARES -> readers.add(user);
          case PointerUse.STEPS, PointerUse.MERGES -> addPointer(user, slot);
          default -> mayBeWritten = true;
        }
      }
    }
  }

  private void addPointer(int pointer, int slot) {
    if (owners[pointer] != slot) {
      owners[pointer] = slot;

      pointers.add(pointer);
    }
  }

  /** Returns the address that is to stand for the parameter, or none if nothing needs one. */
  private int lower(int slot, Parameter parameter, Type copied) {
    if (isDebugged()) {
      b.atStart();
      return castTo(parameter.type(), copy(slot, parameter, copied));
    }
    boolean isConstant = !mayBeWritten || parameter.hasAny(Parameter.GRID_CONSTANT);
    boolean allRead = isConstant && readFixedPlaces(slot, parameter);
    if (allRead && !mayBeWritten && areAllFixed()) {
      for (int i = 1; i < pointers.size(); i++) {
        body.remove(pointers.get(i));
      }
      return NONE;
    }
    b.atStart();
    AddressSpace home = body.function().isKernel() ? AddressSpace.PARAM : AddressSpace.LOCAL;
    if (!mayBeWritten && isSelfContained(slot, pointerTo(home))) {
      int address = address(slot, home);
      moveTo(address, slot);
      return address;
    }
    if (home == AddressSpace.LOCAL) {
      return castTo(parameter.type(), address(slot, home));
    }
    boolean inPlace =
        parameter.hasAny(Parameter.GRID_CONSTANT)
            ? target.allows(Feature.CVTA_PARAM)
            : isReadOnly(parameter) && target.has(Feature.CVTA_PARAM);
    int address = inPlace ? address(slot, AddressSpace.PARAM) : copy(slot, parameter, copied);
    return castTo(parameter.type(), address);
  }

  /** A debugger can find the parameters of a device function only in its frame. */
  private boolean isDebugged() {
    Function function = body.function();
    return !function.isKernel()
        && function.hasAny(Attribute.OPT_NONE)
        && body.mayContain(Op.DEBUG_VALUE);
  }

  private boolean isReadOnly(Parameter parameter) {
    return !mayBeWritten || (parameter.attributes() & PointerUse.ONLY_READ) == PointerUse.ONLY_READ;
  }

  /** Turns loads at constant offsets into pieces, and tells whether no reader is left. */
  private boolean readFixedPlaces(int slot, Parameter parameter) {
    boolean all = true;
    for (int i = 0; i < readers.size(); i++) {
      int load = readers.get(i);
      int pointer = body.operand(load, 0);
      if (!body.is(load, Op.LOAD)
          || !Addresses.isInside(body, pointer, body.type(load).storeSize())) {
        all = false;
        continue;
      }
      int start = (int) Addresses.offset(body, pointer);
      b.before(load);
      int widest = Access.alignmentAt(Calls.widestInSlot(body, parameter), start);
      Transfers.Source source = (offset, type) -> Values.piece(b, slot, start + offset, type);
      body.replace(load, transfers.read(body.type(load), widest, source));
    }
    return all;
  }

  private boolean areAllFixed() {
    for (int i = 0; i < pointers.size(); i++) {
      if (!Addresses.isInside(body, pointers.get(i), 1)) {
        return false;
      }
    }
    return true;
  }

  /** Whether the pointers into the parameter never meet another, and can all take a type. */
  private boolean isSelfContained(int slot, Type type) {
    for (int i = 0; i < pointers.size(); i++) {
      int pointer = pointers.get(i);
      if (body.type(pointer).bits() != type.bits() || !takesOnlyOwn(pointer, slot)) {
        return false;
      }
    }
    for (int i = 0; i < readers.size(); i++) {
      if (!takesOnlyOwn(readers.get(i), slot)) {
        return false;
      }
    }
    return true;
  }

  private boolean takesOnlyOwn(int user, int slot) {
    for (int i = 0; i < body.operandCount(user); i++) {
      int operand = body.operand(user, i);
      if (body.type(operand).isPointer() && (operand >= owners.length || owners[operand] != slot)) {
        return false;
      }
    }
    return true;
  }

  /** Gives every pointer into the parameter the type of its new address. */
  private void moveTo(int address, int slot) {
    for (int i = 1; i < pointers.size(); i++) {
      int pointer = pointers.get(i);
      if (body.is(pointer, Op.SPACE_CAST)) {
        int source = body.operand(pointer, 0);
        body.replace(pointer, source == slot ? address : source);
      } else {
        body.setType(pointer, body.type(address));
      }
    }
  }

  private int copy(int slot, Parameter parameter, Type copied) {
    int alignment = Math.max(parameter.alignment(), copied.alignment());
    int stack = b.alloca(pointerTo(AddressSpace.LOCAL), copied.size(), alignment);
    long access = Access.aligned(alignment);
    Transfers.copy(
        copied.size(),
        Calls.widestInSlot(body, parameter),
        (offset, type) -> Values.piece(b, slot, offset, type),
        (offset, value) ->
            b.store(b.pointerAt(stack, offset), value, Transfers.at(access, offset)));
    return stack;
  }

  private int address(int slot, AddressSpace space) {
    return b.instruction(Op.PARAM_ADDRESS, pointerTo(space), 0, 0, null, slot);
  }

  private int castTo(Type type, int pointer) {
    return body.type(pointer) == type ? pointer : b.cast(Op.SPACE_CAST, pointer, type);
  }

  private Type pointerTo(AddressSpace space) {
    return Type.pointer(space, target.shortPointers());
  }
}
