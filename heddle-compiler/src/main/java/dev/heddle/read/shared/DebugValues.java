package dev.heddle.read.shared;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.ir.Body;
import dev.heddle.ir.DebugBinding;
import dev.heddle.ir.DebugLocation;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * The debug records of a body. They become instructions only when all others are built, so that
 * they change neither the numbers of those nor, through that, the code.
 */
final class DebugValues {
  private record Entry(
      int block,
      int preceding,
      DebugOperand operand,
      DebugBinding binding,
      DebugLocation location) {}

  private final List<Entry> entries = new ArrayList<>();

  void add(
      int block,
      int preceding,
      DebugOperand operand,
      DebugBinding binding,
      DebugLocation location) {
    entries.add(new Entry(block, preceding, operand, binding, location));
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
      builder.instruction(
          Op.DEBUG_VALUE, Type.VOID, 0, valueOf(entry.operand, builder), entry.binding);
    }
  }

  private static int valueOf(DebugOperand operand, BodyBuilder builder) {
    Constant constant = operand.constant();
    if (constant != null) {
      return constant.kind == Constant.Kind.SCALAR ? builder.constant(constant) : NONE;
    }
    return operand.slot() < 0 ? NONE : builder.valueIn(operand.slot());
  }
}
