package dev.heddle.emit.select;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Cfg;
import dev.heddle.analysis.Effects;
import dev.heddle.analysis.Uses;
import dev.heddle.diag.CompileError;
import dev.heddle.emit.ptx.ModuleContext;
import dev.heddle.emit.ptx.Needs;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.target.Feature;
import dev.heddle.target.Target;
import dev.heddle.util.IntList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Chooses instructions by rewriting a body. It walks backwards, so that a pattern sees its whole
 * tree and what it leaves unused is dropped on the way. A rule returns the value that replaces an
 * instruction, or none; what it builds is visited in turn.
 */
public final class Selector extends Builder {
  private final Body body;
  private final Target target;
  private final NamedValues symbols;
  private final IntegerSelection integers;
  private final FloatSelection floats;
  private final ByteSelection bytes;
  private final VectorSelection vectors;
  private final TruthTables tables;
  private final MemorySelection memory;
  private final AvoidedForms avoided;
  private final @Nullable FusedLines lines;
  private final Map<Integer, Assembly> assemblies = new HashMap<>();
  private int[] uses;

  public Selector(Body body, ModuleContext module, Needs needs) {
    super(body);
    this.body = body;
    target = module.target();
    if (body.mayContain(Op.FREEZE) && body.mayContain(Op.UNDEF) && body.mayContain(Op.PHI)) {
      defineFrozenPhis();
    }
    uses = Uses.counts(body);
    symbols = new NamedValues(body, module);
    integers = new IntegerSelection(this);
    floats = new FloatSelection(this, module);
    bytes = new ByteSelection(this);
    tables = new TruthTables(this);
    vectors = new VectorSelection(this, bytes);
    memory = new MemorySelection(this, needs);
    avoided = new AvoidedForms(this, module.settings());
    lines = body.hasLocations() ? new FusedLines(body) : null;
  }

  /** The value that a {@link Op#PIECES} puts at an offset, or none. */
  public static int pieceAt(Body body, int pieces, long offset) {
    for (int i = 0; i < body.operandCount(pieces); i += 2) {
      if (body.isConstant(body.operand(pieces, i), offset)) {
        return body.operand(pieces, i + 1);
      }
    }
    return NONE;
  }

  /** Whether a value is a piece of a parameter or of a call's result, which no register holds. */
  public static boolean readsParamSpace(Body body, int value) {
    return body.is(value, Op.PIECE)
        && (body.is(body.operand(value, 0), Op.PARAM) || body.is(body.operand(value, 0), Op.CALL));
  }

  public NamedValues symbols() {
    return symbols;
  }

  public MemorySelection memory() {
    return memory;
  }

  /** The constraints of a statement of assembly; null for any other value. */
  public @Nullable Assembly assembly(int value) {
    return body.is(value, Op.ASM) ? assemblies.get(value) : null;
  }

  boolean has(Feature feature) {
    return target.has(feature);
  }

  public void run(Cfg cfg) {
    for (int rank = cfg.size() - 1; rank >= 0; rank--) {
      int done = body.last(cfg.block(rank));
      visit(done);
      for (int value = body.previous(done); value != NONE; value = body.previous(done)) {
        visit(value);
        if (body.previous(done) == value) {
          done = value;
        }
      }
    }
    if (lines != null) {
      lines.share();
    }
  }

  public int uses(int value) {
    return value < uses.length ? uses[value] : 0;
  }

  /** Whether a value is an {@code op} that only the instruction being visited needs. */
  boolean isSole(int value, Op op) {
    return body.is(value, op) && uses(value) == 1 && body.block(value) == block();
  }

  int machine(String name, Type type, int... operands) {
    return instruction(Op.MACHINE, type, 0, 0, name, operands);
  }

  void setOperand(int instruction, int index, int value) {
    count(body.operand(instruction, index), -1);
    count(value, 1);
    body.setOperand(instruction, index, value);
  }

  @Override
  public int add(int instruction) {
    countOperands(instruction, 1);
    return place(instruction);
  }

  private void visit(int value) {
    if (uses(value) == 0 && !Effects.mustStay(body, value) && !body.is(value, Op.DEBUG_VALUE)) {
      release(value, NONE);
      body.remove(value);
      return;
    }
    before(value);
    try {
      int replacement = rewrite(value);
      if (replacement != NONE) {
        count(replacement, uses(value));
        release(value, replacement);
        body.replace(value, replacement);
      }
    } catch (CompileError error) {
      throw error.at(body.position(value), null);
    }
  }

  /** Gives up the operands of an instruction that goes, in favour of a replacement or none. */
  private void release(int value, int replacement) {
    countOperands(value, -1);
    if (lines != null) {
      lines.retire(value, replacement);
    }
  }

  private int rewrite(int value) {
    return switch (body.op(value)) {
      case ADD, PTR_ADD -> integers.sum(value);
      case SUB -> avoided.difference(value);
      case ABS -> avoided.absolute(value);
      case PHI -> integers.counter(value);
      case MUL -> integers.product(value);
      case SHL, LSHR -> integers.shift(value);
      case ASHR -> integers.shift(avoided.withUnsignedNegation(value));
      case AND, OR, XOR -> bitwise(value);
      case BSWAP -> bytes.swap(value);
      case CTLZ, CTPOP, FSHL, FSHR -> integers.bitOperation(value);
      case TRUNC -> integers.truncation(value);
      case ZEXT, SEXT -> extension(value);
      case UITOFP, SITOFP -> fromInteger(value);
      case MAXNUM, MAXIMUM -> floats.rectifiedSum(value);
      case ICMP -> integers.comparison(value);
      case SELECT -> integers.selection(value);
      case BRANCH -> integers.branch(value);
      case FADD, FSUB -> floatSum(value);
      case FNEG, FABS -> avoided.sign(value);
      case FDIV -> floats.quotient(value);
      case SQRT -> floats.squareRoot(value);
      case FPTRUNC -> floats.narrowing(value);
      case BUILD -> vectors.build(value);
      case EXTRACT -> vectors.extract(value);
      case LOAD, STORE, ATOMIC_RMW, CMPXCHG -> memory.access(value);
      case PIECE -> memory.piece(value);
      case LIFETIME_START, LIFETIME_END -> memory.lifetime(value);
      case DYNAMIC_ALLOCA, STACK_SAVE, STACK_RESTORE -> memory.stack(value);
      case ASM -> {
        assemblies.put(value, new Assembly(body, value));
        yield NONE;
      }
      default -> NONE;
    };
  }

  private int floatSum(int value) {
    int result = floats.sum(value);
    return result != NONE ? result : avoided.packedSum(value);
  }

  private int fromInteger(int value) {
    bytes.selectInConversion(value);
    return floats.fromInteger(value);
  }

  private int bitwise(int value) {
    int result = tables.combine(value);
    if (result == NONE) {
      result = body.is(value, Op.AND) ? integers.mask(value) : integers.logic(value);
    }
    return result == NONE && body.is(value, Op.OR) ? bytes.merge(value) : result;
  }

  private int extension(int value) {
    int result = memory.extendingLoad(value);
    result = result != NONE ? result : vectors.extendedByte(value);
    return result != NONE ? result : integers.extendedPredicate(value);
  }

  /** An undef operand leaves a phi's register unwritten, which must not reach a freeze. */
  private void defineFrozenPhis() {
    boolean[] seen = new boolean[body.valueCount()];
    IntList work = new IntList();
    for (int value = 0; value < seen.length; value++) {
      if (body.is(value, Op.FREEZE) && body.block(value) != Body.NO_BLOCK) {
        work.add(value);
      }
    }
    while (!work.isEmpty()) {
      int value = work.pop();
      for (int i = 0; i < body.operandCount(value); i++) {
        int operand = body.operand(value, i);
        if (body.is(operand, Op.UNDEF) && body.is(value, Op.PHI)) {
          body.setOperand(value, i, body.zero(body.type(operand)));
        } else if (operand < seen.length && !seen[operand] && !body.is(operand, Op.LOAD)) {
          seen[operand] = true;
          work.add(operand);
        }
      }
    }
  }

  private void countOperands(int instruction, int change) {
    for (int i = body.operandCount(instruction) - 1; i >= 0; i--) {
      count(body.operand(instruction, i), change);
    }
  }

  private void count(int value, int change) {
    if (value >= uses.length) {
      uses = Arrays.copyOf(uses, value + value / 2 + 8);
    }
    uses[value] += change;
  }
}
