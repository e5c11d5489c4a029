package dev.heddle.frontend;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.ir.Body;
import dev.heddle.ir.DebugBinding;
import dev.heddle.ir.DebugLocation;
import dev.heddle.ir.Metadata;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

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
      DebugLocation location) {
    private Instance instance() {
      return new Instance(variable, location.inlinedAt());
    }
  }

  /** A variable in one inlined call. */
  private record Instance(Metadata variable, @Nullable DebugLocation call) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Instance that && variable == that.variable && call == that.call;
    }

    @Override
    public int hashCode() {
      return variable.hashCode() * 31 + Objects.hashCode(call);
    }
  }

  private final List<Entry> entries = new ArrayList<>();

  void add(Entry entry) {
    entries.add(entry);
  }

  void insert(BodyBuilder builder) {
    Body body = builder.body();
    Set<Instance> inSlots = new HashSet<>();
    for (Entry entry : entries) {
      if (slotOf(entry, builder) != NONE) {
        inSlots.add(entry.instance());
      }
    }
    // Last first, since each goes directly after the instruction that precedes it.
    for (int i = entries.size() - 1; i >= 0; i--) {
      Entry entry = entries.get(i);
      int slot = slotOf(entry, builder);
      // The stores to a slot tell its variable's values, and a field's own record would go stale.
      if (slot == NONE && !inSlots.isEmpty() && inSlots.contains(entry.instance())) {
        continue;
      }
      int following =
          entry.preceding == NONE ? body.first(entry.block) : body.next(entry.preceding);
      while (body.is(following, Op.PHI)) {
        following = body.next(following);
      }
      builder.moveTo(entry.block, following);
      builder.setPlace(body.position(following), entry.location);
      addMarker(entry, slot, builder);
    }
  }

  /** A variable that is assigned in a stack slot lives there, for a callee may change it too. */
  private static int slotOf(Entry entry, BodyBuilder builder) {
    int slot = valueOf(entry.destination, builder);
    boolean isHome = builder.body().is(slot, Op.ALLOCA) && !DebugBinding.computes(entry.expression);
    return isHome ? slot : NONE;
  }

  private static void addMarker(Entry entry, int slot, BodyBuilder builder) {
    Body body = builder.body();
    int value = slot != NONE ? slot : valueOf(entry.operand, builder);
    boolean isAddress = entry.isAddress || slot != NONE;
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
