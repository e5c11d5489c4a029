package dev.heddle.opt.slots;

import dev.heddle.analysis.Addresses;
import dev.heddle.ir.Access;
import dev.heddle.ir.Body;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.opt.Costs;
import dev.heddle.util.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Where a slot is cut. Every write covers whole pieces. A load makes no cut within what one store
 * wrote, but takes its bits out of that piece.
 */
final class Pieces {

  /** How many loads and stores the copies of one slot may become. */
  private static final long BUDGET = 1 << 16;

  /** Bytes that are read, as one value of a type or, without a type, as memory. */
  record Piece(int start, int end, @Nullable Type type) {}

  private record Range(int start, int end, Op op, @Nullable Type type, boolean reads) {}

  private final List<Range> ranges = new ArrayList<>();
  private final List<Piece> pieces = new ArrayList<>();
  private final Slot slot;
  private final int alignment;
  private int[] cuts = {};
  private int copies;
  private boolean copiesItself;

  private Pieces(Slot slot, int alignment) {
    this.slot = slot;
    this.alignment = alignment;
  }

  /** Null if cutting the slot gains nothing or costs too much. */
  static @Nullable Pieces of(SlotUses uses, Slot slot) {
    Pieces result = new Pieces(slot, uses.body().alignment(slot.root));
    result.collectRanges(uses);
    result.findCuts();
    if ((long) result.copies * result.cuts.length > BUDGET) {
      return null;
    }
    result.dropCutsWithinStores();
    result.makePieces();
    long inMemory = result.pieces.stream().filter(piece -> piece.type() == null).count();
    boolean useless = inMemory > 0 && (result.copiesItself || inMemory == result.pieces.size());
    return useless ? null : result;
  }

  int count() {
    return pieces.size();
  }

  Piece get(int index) {
    return pieces.get(index);
  }

  /** The index of the first piece that ends after an offset. */
  int firstAt(int offset) {
    int low = 0;
    int high = pieces.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (pieces.get(middle).end() <= offset) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private void collectRanges(SlotUses uses) {
    Body body = uses.body();
    for (int i = 0; i < slot.users.size(); i++) {
      int user = slot.users.get(i);
      Op op = body.op(user);
      if (op.form() != Op.Form.MEMORY) {
        continue;
      }
      boolean typed = op == Op.LOAD || op == Op.STORE;
      boolean first = uses.isIn(body.operand(user, 0), slot);
      boolean second = !typed && uses.isIn(body.operand(user, 1), slot);
      if (first) {
        int start = uses.offset(body.operand(user, 0));
        add(
            start,
            uses.length(user),
            op,
            typed ? Addresses.accessedType(body, user) : null,
            op == Op.LOAD);
      }
      if (second) {
        add(uses.offset(body.operand(user, 1)), uses.length(user), op, null, true);
      }
      copies += typed ? 0 : 1;
      copiesItself |= first && second;
    }
    for (Slot.Field field : slot.inherited) {
      add(field.offset(), field.end() - field.offset(), Op.LOAD, field.type(), false);
    }
  }

  private void add(int start, int length, Op op, @Nullable Type type, boolean reads) {
    if (start >= 0 && start + length <= slot.size) {
      ranges.add(new Range(start, start + length, op, type, reads));
    }
  }

  private void findCuts() {
    cuts = new int[ranges.size() * 2];
    for (int i = 0; i < ranges.size(); i++) {
      cuts[2 * i] = ranges.get(i).start();
      cuts[2 * i + 1] = ranges.get(i).end();
    }
    Arrays.sort(cuts);
    keepCuts(i -> i == 0 || cuts[i] != cuts[i - 1]);
  }

  private void dropCutsWithinStores() {
    boolean[] needed = new boolean[cuts.length];
    boolean[] withinStore = new boolean[cuts.length];
    for (Range range : ranges) {
      int first = Arrays.binarySearch(cuts, range.start());
      int last = Arrays.binarySearch(cuts, range.end());
      needed[first] |= range.op() != Op.LOAD;
      needed[last] |= range.op() != Op.LOAD;
      if (range.op() == Op.STORE) {
        Arrays.fill(withinStore, first + 1, last, true);
      }
    }
    keepCuts(i -> needed[i] || !withinStore[i]);
  }

  private void keepCuts(IntPredicate wanted) {
    IntList kept = new IntList(cuts.length);
    for (int i = 0; i < cuts.length; i++) {
      if (wanted.test(i)) {
        kept.add(cuts[i]);
      }
    }
    cuts = kept.toArray();
  }

  private void makePieces() {
    boolean[] read = new boolean[cuts.length];
    @Nullable Type[] exact = new Type[cuts.length];
    @Nullable Type[] around = new Type[cuts.length];
    for (Range range : ranges) {
      int found = Arrays.binarySearch(cuts, range.start());
      for (int i = found >= 0 ? found : ~found - 1; cuts[i] < range.end(); i++) {
        read[i] |= range.reads();
        Type type = range.type();
        if (type != null && cuts[i] == range.start() && cuts[i + 1] == range.end()) {
          exact[i] = better(exact[i], type);
        } else if (type != null) {
          around[i] = type.lane();
        }
      }
    }
    for (int i = 0; i + 1 < cuts.length; i++) {
      if (read[i] && exact[i] != null) {
        pieces.add(new Piece(cuts[i], cuts[i + 1], holder(exact[i], around[i] != null)));
      } else if (read[i]) {
        addRun(cuts[i], cuts[i + 1], around[i]);
      }
    }
  }

  /** A copy or a longer access moves all the bits of a byte, even where an i1 uses one of them. */
  private Type holder(Type type, boolean withinAccess) {
    return (withinAccess || slot.hasAny(Slot.COPIED)) && type.bits() % 8 != 0
        ? Type.integer(type.storeSize() * 8)
        : type;
  }

  /** Integers are what front ends use to move bits about, so another type says more. */
  private static Type better(@Nullable Type known, Type other) {
    if (known == null || other.bits() > known.bits()) {
      return other;
    }
    return known.isInteger() && other.bits() == known.bits() ? other : known;
  }

  /** Cuts bytes that no access moves on their own into the lanes around them, or into integers. */
  private void addRun(int start, int end, @Nullable Type around) {
    int unit = around == null ? Math.min(alignment, Long.BYTES) : (int) around.storeSize();
    if (around == null && end - start > Costs.REGISTERS_FOR_COPIED_BYTES * unit) {
      pieces.add(new Piece(start, end, null));
      return;
    }
    for (int at = start; at < end; ) {
      int size = Math.min(Access.alignmentAt(unit, at), Integer.highestOneBit(end - at));
      Type type = around != null && around.bits() == size * 8 ? around : Type.integer(size * 8L);
      pieces.add(new Piece(at, at + size, type));
      at += size;
    }
  }
}
