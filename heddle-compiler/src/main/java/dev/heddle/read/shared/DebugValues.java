package dev.heddle.read.shared;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.ir.Body;
import dev.heddle.ir.DebugBinding;
import dev.heddle.ir.DebugLocation;
import dev.heddle.ir.Metadata;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * The debug records of a body. They become instructions only when all others are built, so that
 * they change neither the numbers of those nor, through that, the code.
 */
final class DebugValues {
  record Entry(
      int block,
      int preceding,
      DebugOperand operand,
      DebugOperand destination,
      Metadata variable,
      Metadata expression,
      boolean isAddress,
      DebugLocation location) {}

  private final List<Entry> entries = new ArrayList<>();

  void add(Entry entry) {
    entries.add(entry);
  }

  void insert(BodyBuilder builder) {
    Body body = builder.body();
    // Last first, since each goes directly after the instruction that precedes it.
    for (int i = entries.size() - 1; i >= 0; i--) {
      Entry entry = entries.get(i);
      int following =
          entry.preceding == NONE ? body.first(entry.block) : body.next(entry.preceding);
      while (body.is(following, Op.PHI)) {
        following = body.next(following);
      }
      builder.moveTo(entry.block, following);
      builder.setPlace(body.position(following), entry.location);
      addMarker(entry, builder);
    }
  }

  /** A variable that is assigned in a stack slot lives there, for a callee may change it too. */
  private static void addMarker(Entry entry, BodyBuilder builder) {
    Body body = builder.body();
    int slot = valueOf(entry.destination, builder);
    boolean inSlot = body.is(slot, Op.ALLOCA) && !DebugBinding.computes(entry.expression);
    int value = inSlot ? slot : valueOf(entry.operand, builder);
    boolean isAddress = entry.isAddress || inSlot;
    var binding = new DebugBinding(entry.variable, entry.expression, isAddress, body.type(value));
    builder.instruction(Op.DEBUG_VALUE, Type.VOID, 0, value, binding);
  }

  private static int valueOf(DebugOperand operand, BodyBuilder builder) {
    Constant constant = operand.constant();
    if (constant != null) {
      return constant.kind == Constant.Kind.SCALAR ? builder.constant(constant) : NONE;
    }
    return operand.slot() < 0 ? NONE : builder.valueIn(operand.slot());
  }
}
