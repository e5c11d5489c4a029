package dev.heddle.opt.slots;

import static dev.heddle.ir.Body.NO_BLOCK;

import dev.heddle.fold.FoldingBuilder;
import dev.heddle.ir.Access;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.rewrite.BitString;
import dev.heddle.transform.Promoter;
import java.util.Objects;

/** Rewrites the accesses of one slot to those of its pieces, each of which gets its own slot. */
final class SlotRewriter {
  private static final long PLAIN = Access.aligned(1);

  private final SlotUses uses;
  private final Body body;
  private final Slot slot;
  private final Pieces pieces;
  private final int[] homes;
  private final Builder folding;

  /** For accesses and their addresses, which must stay as {@link SlotUses} is told of them. */
  private final Builder exact;

  SlotRewriter(
      SlotUses uses, Slot slot, Pieces pieces, Promoter promoter, SlotVariables variables) {
    this.uses = uses;
    this.slot = slot;
    this.pieces = pieces;
    body = uses.body();
    folding = new FoldingBuilder(body);
    exact = new Builder(body);
    homes = new int[pieces.count()];
    exact.before(slot.root);
    for (int i = 0; i < homes.length; i++) {
      Pieces.Piece piece = pieces.get(i);
      Type type = piece.type();
      homes[i] =
          type != null
              ? promoter.newSlot(type)
              : exact.alloca(body.type(slot.root), piece.end() - piece.start(), alignment(piece));
      variables.split(slot.root, piece.start(), homes[i]);
    }
  }

  /** Leaves the old users that have no result for the caller to remove. */
  void rewrite() {
    // A copy within the slot adds loads to the list as this goes.
    for (int i = 0; i < slot.users.size(); i++) {
      int user = slot.users.get(i);
      if (body.block(user) == NO_BLOCK) {
        continue;
      }
      folding.before(user);
      exact.before(user);
      switch (body.op(user)) {
        case LOAD -> body.replace(user, load(user));
        case STORE -> store(user);
        case MEMSET -> fill(user);
        case MEMCPY, MEMMOVE -> copy(user);
        case LIFETIME_START, LIFETIME_END -> mark(user);
        default -> {}
      }
    }
  }

  private int load(int load) {
    int start = uses.offset(body.operand(load, 0));
    if (start < 0 || start >= slot.size) {
      return body.undef(body.type(load));
    }
    return read(pieces.firstAt(start), endOf(load, start)).read(8L * start, body.type(load));
  }

  private void store(int store) {
    int start = uses.offset(body.operand(store, 0));
    BitString bits = new BitString(folding).add(8L * start, body.operand(store, 1));
    write(exact, bits, pieces.firstAt(start), endOf(store, start));
  }

  private BitString read(int first, int end) {
    BitString bits = new BitString(folding);
    for (int i = first; i < end; i++) {
      bits.add(8L * pieces.get(i).start(), exact.load(typeOf(i), homes[i], PLAIN));
    }
    return bits;
  }

  private void write(Builder at, BitString bits, int first, int end) {
    for (int i = first; i < end; i++) {
      at.store(homes[i], bits.read(8L * pieces.get(i).start(), typeOf(i)), PLAIN);
    }
  }

  private void fill(int memset) {
    int start = uses.offset(body.operand(memset, 0));
    int oneByte = body.operand(memset, 1);
    for (int i = pieces.firstAt(start); reaches(memset, start, i); i++) {
      Pieces.Piece piece = pieces.get(i);
      if (piece.type() == null) {
        transfer(Op.MEMSET, homes[i], oneByte, Access.aligned(alignment(piece)), piece);
      } else {
        exact.store(homes[i], repeat(oneByte, typeOf(i)), PLAIN);
      }
    }
  }

  /** A value of the type with the given i8 in each of its bytes. */
  private int repeat(int oneByte, Type type) {
    if (body.isConstant(oneByte, 0)) {
      return body.zero(type);
    }
    long size = type.storeSize();
    int bits =
        size > Long.BYTES
            ? folding.splat(Type.vector(Type.I8, size), oneByte)
            : folding.binaryWith(
                Op.MUL,
                folding.resize(oneByte, Type.integer(8 * size), false),
                0x0101010101010101L);
    return new BitString(folding).add(0, bits).read(0, type);
  }

  /** All loads come before all stores, since the two sides may overlap. */
  private void copy(int copy) {
    int side = uses.isIn(body.operand(copy, 0), slot) ? 0 : 1;
    int start = uses.offset(body.operand(copy, side));
    long access = body.immediate(copy);
    int otherAlignment = side == 0 ? Access.sourceAlignment(access) : Access.alignment(access);
    Builder stores = new Builder(body);
    stores.before(body.next(copy));
    stores.setPlace(exact.position(), exact.location());
    int pointer = body.operand(copy, 1 - side);
    boolean inWords = uses.slotOf(pointer) == null && hasWholeWords(copy, start);
    for (int i = pieces.firstAt(start); reaches(copy, start, i); ) {
      Pieces.Piece piece = pieces.get(i);
      int other = addressAt(pointer, piece.start() - start);
      int there = Access.alignmentAt(otherAlignment, piece.start() - start);
      int end = inWords && there >= Integer.BYTES ? endOfWord(copy, start, i) : i + 1;
      if (piece.type() == null && side == 0) {
        transfer(Op.MEMCPY, homes[i], other, Access.copy(alignment(piece), there), piece);
      } else if (piece.type() == null) {
        transfer(Op.MEMCPY, other, homes[i], Access.copy(there, alignment(piece)), piece);
      } else if (side == 0) {
        int value = uses.note(exact.load(typeOf(i, end), other, Access.aligned(there)));
        write(stores, new BitString(folding).add(8L * piece.start(), value), i, end);
      } else {
        int value = read(i, end).read(8L * piece.start(), typeOf(i, end));
        uses.note(stores.store(other, value, Access.aligned(there)));
      }
      i = end;
    }
    body.remove(copy);
  }

  /** Beside whole words, small pieces are moved as words too, so that all can form one vector. */
  private boolean hasWholeWords(int copy, int start) {
    for (int i = pieces.firstAt(start); reaches(copy, start, i); i++) {
      if (pieces.get(i).end() - pieces.get(i).start() == Integer.BYTES) {
        return true;
      }
    }
    return false;
  }

  /** The index after the pieces that fill a word from the given one on, or else after that one. */
  private int endOfWord(int copy, int start, int first) {
    int end = pieces.get(first).start() + Integer.BYTES;
    int at = pieces.get(first).start();
    for (int i = first; reaches(copy, start, i) && pieces.get(i).start() == at; i++) {
      at = pieces.get(i).end();
      if (at >= end) {
        return (at == end ? i : first) + 1;
      }
    }
    return first + 1;
  }

  private void mark(int marker) {
    for (int home : homes) {
      exact.instruction(body.op(marker), Type.VOID, 0, 0, null, home);
    }
  }

  private void transfer(Op op, int destination, int source, long access, Pieces.Piece piece) {
    int length = exact.i64(piece.end() - piece.start());
    uses.note(exact.instruction(op, Type.VOID, 0, access, null, destination, source, length));
  }

  private int addressAt(int pointer, int offset) {
    return offset == 0 ? pointer : uses.note(exact.pointerAt(pointer, offset));
  }

  /** Whether an access that begins at an offset reaches as far as the piece at an index. */
  private boolean reaches(int access, int start, int index) {
    return index < pieces.count() && pieces.get(index).start() < start + uses.length(access);
  }

  private int endOf(int access, int start) {
    int end = pieces.firstAt(start);
    while (reaches(access, start, end)) {
      end++;
    }
    return end;
  }

  private Type typeOf(int first, int end) {
    return end - first == 1 ? typeOf(first) : Type.I32;
  }

  private Type typeOf(int index) {
    return Objects.requireNonNull(pieces.get(index).type());
  }

  private int alignment(Pieces.Piece piece) {
    return Access.alignmentAt(body.alignment(slot.root), piece.start());
  }
}
