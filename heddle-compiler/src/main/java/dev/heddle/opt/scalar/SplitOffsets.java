package dev.heddle.opt.scalar;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Addresses;
import dev.heddle.analysis.Cfg;
import dev.heddle.analysis.KnownBits;
import dev.heddle.analysis.Linear;
import dev.heddle.analysis.Linear.Widening;
import dev.heddle.fold.FoldingBuilder;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.ir.Variable;
import dev.heddle.target.AddressSpace;
import java.util.BitSet;

/**
 * Separation of constant offsets: moves the constants in an address to its last step, so that
 * {@code p[i + 1]} is {@code &p[i]} and 4 bytes. Accesses then share one register, and their
 * distances are known. It leaves the equal bases for value numbering to merge.
 *
 * <pre>
 *   a = p + 4 * (i + 1)   =>   a = (p + 4 * i) + 4
 * </pre>
 */
public final class SplitOffsets {
  private static final int DEPTH = 7;
  private static final long LARGEST_OFFSET = 1 << 23;
  private static final long LARGEST_SMALL_VARIABLE = 1 << 30;

  private final Body body;
  private final Builder out;
  private final Linear linear;
  private Type offsetType = Type.I64;

  /**
   * Whether it indexes on-chip or local memory, or a variable of known size. That is so small that
   * an index is the same as a signed 32-bit number, with or without its constant, and is taken
   * apart in its own width.
   */
  private boolean smallIndex;

  /**
   * Whether it is the address of a load or store. Those that can share a base already do, so this
   * one would gain nothing for its wider sums.
   */
  private boolean keepsSums;

  private final BitSet accessed = new BitSet();

  private SplitOffsets(Body body) {
    this.body = body;
    out = new FoldingBuilder(body);
    linear = new Linear(body);
  }

  public static boolean run(Body body) {
    if (!body.mayContain(Op.PTR_ADD)) {
      return false;
    }
    SplitOffsets pass = new SplitOffsets(body);
    Cfg cfg = Cfg.of(body);
    boolean changed = false;
    pass.findAccessed();
    body.setPhisComplete(true);
    for (int rank = 0; rank < cfg.size(); rank++) {
      for (int value = body.first(cfg.block(rank)); value != NONE; value = body.next(value)) {
        if (body.is(value, Op.PTR_ADD) && body.type(value).isPointer()) {
          changed |= pass.split(value);
        }
      }
    }
    body.setPhisComplete(false);
    return changed;
  }

  private void findAccessed() {
    for (int value = 1; value < body.valueCount(); value++) {
      if (body.op(value).form() == Op.Form.MEMORY) {
        accessed.set(Addresses.base(body, body.operand(value, 0)));
      }
    }
  }

  private boolean split(int address) {
    int base = body.operand(address, 0);
    int index = body.operand(address, 1);
    if (body.isConstant(index)) {
      return false;
    }
    smallIndex =
        body.hasAll(address, Flag.INBOUNDS) && isInSmallObject(base) && !mayCancel(index, DEPTH);
    keepsSums = accessed.get(address);
    offsetType = body.type(index);
    long inIndex = constantIn(index, Widening.NONE, DEPTH);
    long total = inIndex + linear.constantPart(base, Widening.NONE);
    int start = linear.variablePart(base, Widening.NONE);
    if ((inIndex == 0 && start == base) || isLarge(total)) {
      return false;
    }
    out.before(address);
    int rest = inIndex == 0 ? index : without(index, Widening.NONE, DEPTH);
    int variable = out.pointerAdd(start, rest, 0);
    body.replace(address, out.pointerAdd(variable, body.constant(offsetType, total), 0));
    return true;
  }

  private boolean isInSmallObject(int pointer) {
    AddressSpace space = body.type(pointer).space();
    if (space != AddressSpace.GENERIC && space != AddressSpace.GLOBAL) {
      return true;
    }
    int start = pointer;
    for (int i = 0;
        i < DEPTH && (body.is(start, Op.PTR_ADD) || body.is(start, Op.SPACE_CAST));
        i++) {
      start = body.operand(start, 0);
    }
    return body.payload(start) instanceof Variable variable
        && !variable.isDeclaration()
        && !variable.linkage().isInterposable()
        && variable.type().size() <= LARGEST_SMALL_VARIABLE;
  }

  /** Whether large terms may add up to a small offset, as in {@code tile[i - first]}. */
  private boolean mayCancel(int offset, int depth) {
    return switch (body.op(offset)) {
      case ADD, SUB ->
          depth == 0
              || !body.isConstant(linear.right(offset))
              || isLarge(body.signed(linear.right(offset)))
              || mayCancel(linear.left(offset), depth - 1);
      case MUL, SHL -> depth == 0 || mayCancel(linear.left(offset), depth - 1);
      // The two words of -1 are large terms too.
      case OR ->
          depth == 0
              || !(isWord(linear.left(offset)) || isWord(linear.right(offset)))
              || mayCancel(linear.left(offset), depth - 1)
              || mayCancel(linear.right(offset), depth - 1);
      default -> false;
    };
  }

  private boolean isWord(int value) {
    return KnownBits.signedWidth(body, value) <= Integer.SIZE;
  }

  private static boolean isLarge(long offset) {
    return offset > LARGEST_OFFSET || offset < -LARGEST_OFFSET;
  }

  /** The constant that the widened value has as a term, or 0. */
  private long constantIn(int value, Widening widening, int depth) {
    if (body.isConstant(value)) {
      return linear.number(value, widening);
    }
    if (depth == 0) {
      return 0;
    }
    if (widening == Widening.NONE && linear.isExtendedWord(value)) {
      return term(value, 0, wideningOf(value), depth);
    }
    Op op = body.op(value);

    long constant =
        switch (op) {
          case ADD, OR -> term(value, 0, widening, depth) + term(value, 1, widening, depth);
          case XOR -> addedBits(value);
          case SUB -> term(value, 0, widening, depth) - term(value, 1, widening, depth);
          case MUL, SHL -> term(value, 0, widening, depth) * linear.factor(value, widening);
          default -> 0;
        };
    if (constant != 0 && keepsSums && widensSum(value, widening)) {
      return 0;
    }
    boolean tooLarge = smallIndex && body.type(value) != offsetType && isLarge(constant);
    return constant != 0 && !tooLarge && (op == Op.XOR || linear.isExact(value, widening))
        ? constant
        : 0;
  }

  /** Whether a sum of two run-time words would need 64 bits without its constant. */
  private boolean widensSum(int value, Widening widening) {
    Op op = body.op(value);
    if (widening == Widening.NONE
        || (op != Op.ADD && op != Op.SUB)
        || body.isConstant(linear.right(value))) {
      return false;
    }
    return op == Op.SUB
        || !(widening == Widening.UNSIGNED
            || KnownBits.isNonNegative(body, linear.left(value))
            || KnownBits.isNonNegative(body, linear.right(value)))
        || linear.constantPart(linear.left(value), widening) < 0
        || linear.constantPart(linear.right(value), widening) < 0;
  }

  private long term(int value, int index, Widening widening, int depth) {
    return constantIn(body.operand(value, index), widening, depth - 1);
  }

  /** The bits of an xor's constant that only add, since they meet zeros. Swizzles have them. */
  private long addedBits(int xor) {
    int flipped = body.operand(xor, 1);
    return body.isConstant(flipped) && body.signed(flipped) > 0
        ? body.immediate(flipped) & ~KnownBits.possibleOnes(body, body.operand(xor, 0))
        : 0;
  }

  private Widening wideningOf(int extension) {
    if (smallIndex) {
      return Widening.NONE;
    }
    int source = body.operand(extension, 0);
    boolean onlySigned =
        body.hasAll(extension, Flag.NNEG)
            && body.hasAll(source, Flag.NSW)
            && !body.hasAll(source, Flag.NUW);
    return body.is(extension, Op.SEXT) || onlySigned ? Widening.SIGNED : Widening.UNSIGNED;
  }

  /** The value less its {@link #constantIn constant}, widened unless its space is small. */
  private int without(int value, Widening widening, int depth) {
    if (constantIn(value, widening, depth) == 0) {
      return widened(value, widening);
    }
    if (body.isConstant(value)) {
      return widened(body.zero(body.type(value)), widening);
    }
    Op op = body.op(value);
    if (linear.isExtension(value)) {
      int rest = without(body.operand(value, 0), wideningOf(value), depth - 1);
      return out.resize(rest, offsetType, true);
    }
    if (op == Op.XOR) {
      long flipped = body.immediate(body.operand(value, 1)) - addedBits(value);
      return widened(out.binaryWith(Op.XOR, body.operand(value, 0), flipped), widening);
    }
    int first = without(body.operand(value, 0), widening, depth - 1);
    if (op == Op.MUL || op == Op.SHL) {
      return out.binaryWith(Op.MUL, first, linear.factor(value, widening));
    }
    int second = without(body.operand(value, 1), widening, depth - 1);
    boolean shrinks =
        op != Op.SUB
            && term(value, 0, widening, depth) >= 0
            && term(value, 1, widening, depth) >= 0;
    if (shrinks && sumFitsWord(first, second, widening)) {
      int sum =
          out.binary(Op.ADD, body.operand(first, 0), body.operand(second, 0), widening.flag());
      return widened(sum, widening);
    }
    return out.binary(op == Op.SUB ? Op.SUB : Op.ADD, first, second);
  }

  /**
   * Whether two widened terms, which are no larger than terms whose sum did not wrap, can be added
   * in 32 bits. A signed sum could become too small, unless one of them is not negative.
   */
  private boolean sumFitsWord(int first, int second, Widening widening) {
    return widening != Widening.NONE
        && linear.isExtendedWord(first)
        && linear.isExtendedWord(second)
        && (KnownBits.isNonNegative(body, first) || KnownBits.isNonNegative(body, second));
  }

  private int widened(int value, Widening widening) {
    return widening == Widening.NONE
        ? value
        : out.resize(value, offsetType, widening == Widening.SIGNED);
  }
}
