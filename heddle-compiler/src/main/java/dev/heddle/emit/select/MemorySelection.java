package dev.heddle.emit.select;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Addresses;
import dev.heddle.analysis.Linear;
import dev.heddle.analysis.Linear.Widening;
import dev.heddle.emit.ptx.Needs;
import dev.heddle.emit.ptx.Suffix;
import dev.heddle.ir.Access;
import dev.heddle.ir.Body;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.target.AddressSpace;
import dev.heddle.target.Feature;
import dev.heddle.util.IntTable;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The {@link Selector}'s rules for memory, and what they find out about each access and marker. */
public final class MemorySelection {
  private static final int LONGEST_CHAIN = 16;
  private static final int STACK_ALIGNMENT = 8;

  private final Selector select;
  private final Body body;
  private final Needs needs;
  private final Linear linear;
  private final IntTable offsets = new IntTable(0);
  private final IntTable slots = new IntTable(0);
  private final Map<Integer, String> narrowTypes = new HashMap<>();
  private final BitSet movedPieces = new BitSet();

  MemorySelection(Selector select, Needs needs) {
    this.select = select;
    this.body = select.body();
    this.needs = needs;
    linear = new Linear(body);
  }

  /** The constant that an access adds to its pointer. */
  public int offset(int access) {
    return offsets.get(access);
  }

  /** The type modifier of an access whose register is wider than its memory, or null. */
  public @Nullable String narrowType(int access) {
    return narrowTypes.isEmpty() ? null : narrowTypes.get(access);
  }

  /** The stack slot of a lifetime marker, or none if that is unknown. */
  public int slot(int marker) {
    return slots.get(marker);
  }

  /** Folds constants into the address, and a truncation into a store. */
  int access(int access) {
    if (body.is(access, Op.STORE)) {
      int value = body.operand(access, 1);
      if (select.isSole(value, Op.TRUNC) && !body.isConstant(body.operand(value, 0))) {
        narrowTypes.put(access, Suffix.bits(body.type(value)));
        select.setOperand(access, 1, body.operand(value, 0));
      }
    }
    int base = body.operand(access, 0);
    long offset = 0;
    for (int step = 0; step < LONGEST_CHAIN; step++) {
      int sum = body.is(base, Op.INTTOPTR) ? body.operand(base, 0) : base;
      long more =
          linear.addsConstant(sum, Widening.NONE)
              ? body.signed(body.operand(sum, 1))
              : Long.MAX_VALUE;
      if (more != (int) more || offset + more != (int) (offset + more)) {
        break;
      }
      offset += more;
      int rest = body.operand(sum, 0);
      base = sum == base ? rest : select.cast(Op.INTTOPTR, rest, body.type(base));
    }
    select.setOperand(access, 0, base);
    if (offset != 0) {
      offsets.set(access, (int) offset);
    }
    return NONE;
  }

  /** A load extends as it reads. */
  int extendingLoad(int extension) {
    int load = body.operand(extension, 0);
    boolean piece = select.isSole(load, Op.PIECE) && Selector.readsParamSpace(body, load);
    if (!(piece || select.isSole(load, Op.LOAD)) || narrowType(load) != null) {
      return NONE;
    }
    narrowTypes.put(load, Suffix.number(body.type(load), body.is(extension, Op.SEXT)));
    body.setType(load, body.type(extension));
    return load;
  }

  /** A call's result can be read only right after the call. */
  int piece(int piece) {
    int whole = body.operand(piece, 0);
    if (body.is(whole, Op.CALL) && !movedPieces.get(piece)) {
      movedPieces.set(piece);
      if (body.next(whole) != piece) {
        body.place(piece, body.block(whole), body.next(whole));
      }
    } else if (body.is(whole, Op.PIECES)) {
      int part = Selector.pieceAt(body, whole, body.immediate(piece));
      return part != NONE && body.type(part) == body.type(piece) ? part : NONE;
    }
    return NONE;
  }

  /** Notes the slot and lets go of it, so that no marker keeps it alive. */
  int lifetime(int marker) {
    int slot = Addresses.base(body, body.operand(marker, 0));
    boolean known = body.is(slot, Op.ALLOCA) || body.op(slot).isLeaf();
    slots.set(marker, known ? slot : NONE);
    select.setOperand(marker, 0, body.undef(Type.PTR));
    return NONE;
  }

  /** A saved stack pointer is only ever restored, so it is not converted to any space. */
  int stack(int value) {
    needs.feature(
        Feature.ALLOCA, "a dynamic alloca, whose size or count is known only at run time,");
    Type type = body.type(value);
    if (body.is(value, Op.STACK_SAVE)) {
      return select.machine(type.bits() == 64 ? "stacksave.u64" : "stacksave.u32", type);
    }
    int operand = body.operand(value, 0);
    if (body.is(value, Op.STACK_RESTORE)) {
      boolean wide = body.type(operand).bits() == 64;
      return select.machine(wide ? "stackrestore.u64" : "stackrestore.u32", type, operand);
    }
    int padded = select.binaryWith(Op.ADD, operand, STACK_ALIGNMENT - 1);
    int size = select.binaryWith(Op.AND, padded, -STACK_ALIGNMENT);
    int alignment = Math.max(STACK_ALIGNMENT, Access.alignment(body.immediate(value)));
    Type local = Type.pointer(AddressSpace.LOCAL, false);
    int memory = select.machine("alloca.u64", local, size, select.i32(alignment));
    return type == local ? memory : select.cast(Op.SPACE_CAST, memory, type);
  }
}
