package dev.heddle.lower.atomic;

import dev.heddle.analysis.Addresses;
import dev.heddle.analysis.PointerSpaces;
import dev.heddle.diag.CompileError;
import dev.heddle.ir.Access;
import dev.heddle.ir.AtomicOp;
import dev.heddle.ir.Body;
import dev.heddle.ir.Condition;
import dev.heddle.ir.Op;
import dev.heddle.ir.OpSet;
import dev.heddle.ir.Type;
import dev.heddle.rewrite.RegisterTypes;
import dev.heddle.rewrite.Rewriter;
import dev.heddle.rewrite.Transfers;
import dev.heddle.target.AddressSpace;
import dev.heddle.target.Feature;
import dev.heddle.target.Ordering;
import dev.heddle.target.Scope;
import dev.heddle.target.Settings;
import dev.heddle.target.Target;

/** Turns atomic operations into the accesses and fences that {@link MemoryModel} asks for. */
public final class Atomics extends Rewriter {
  private static final OpSet CANDIDATES =
      OpSet.of(Op.LOAD, Op.STORE, Op.ATOMIC_RMW, Op.CMPXCHG, Op.FENCE);

  private final Target target;
  private final Settings settings;
  private final MemoryModel model;
  private final PointerSpaces spaces;

  public Atomics(Body body, Target target, Settings settings) {
    super(body);
    this.target = target;
    this.settings = settings;
    model = new MemoryModel(target);
    spaces = new PointerSpaces(body);
  }

  public void run() {
    rewriteEachOnce(CANDIDATES);
  }

  @Override
  protected boolean applies(int instruction) {
    return Access.ordering(body.immediate(instruction)).isAtomic();
  }

  @Override
  protected int rewrite(int instruction) {
    long asked = body.immediate(instruction);
    if (body.is(instruction, Op.FENCE)) {
      body.setImmediate(instruction, model.fence(Access.ordering(asked), Access.scope(asked)));
      return instruction;
    }
    AddressSpace space = Transfers.space(body, instruction);
    if (space.isReadOnly() && !body.is(instruction, Op.LOAD)) {
      throw new CompileError(
          "an atomic cannot write " + space.suffix() + " memory: it is read-only");
    }
    if (spaces.isUnshared(body.operand(instruction, 0))) {
      return plain(
          instruction, (asked & Access.VOLATILE) | Access.aligned(body.alignment(instruction)));
    }
    if (settings.relaxedAtomicRmw() && RelaxedAtomics.applies(body, instruction)) {
      asked = Access.withOrdering(asked, Ordering.MONOTONIC, Scope.DEVICE);
    }
    MemoryModel.Kind kind = kind(instruction);
    MemoryModel.Plan plan = model.plan(kind, asked, space);
    check(Addresses.accessedType(body, instruction), plan.access(), asked, space);
    fence(plan.before());
    int result = access(instruction, kind, plan.access(), model.guess(asked, space));
    fence(plan.after());
    return result;
  }

  private void check(Type type, long access, long asked, AddressSpace space) {
    if (type.bits() > 128) {
      throw new CompileError("no GPU has an atomic of more than 128 bits, as " + type + " needs");
    }
    if (Access.alignment(asked) < type.storeSize()) {
      throw new CompileError("an atomic " + type + " must have align " + type.storeSize());
    }
    if (space == AddressSpace.TENSOR) {
      throw new CompileError("tensor memory has no atomics");
    }
    if (space == AddressSpace.SHARED_CLUSTER) {
      target.require(Feature.CLUSTERS, "address space 7");
    }
    if (type.bits() == 128) {
      target.require(Feature.ATOM_B128, "a 128-bit atomic");
      if (Access.scope(asked) == Scope.SYSTEM || Access.scope(access) == Scope.SYSTEM) {
        target.require(Feature.ATOM_B128_SYSTEM, "a 128-bit atomic at system scope");
      }
    }
  }

  private MemoryModel.Kind kind(int instruction) {
    Type type = Addresses.accessedType(body, instruction);
    long asked = body.immediate(instruction);
    return switch (body.op(instruction)) {
      case LOAD -> MemoryModel.Kind.LOAD;
      case STORE -> MemoryModel.Kind.STORE;
      case CMPXCHG ->
          swapsWhole(type) || isWeak(instruction) ? MemoryModel.Kind.UPDATE : MemoryModel.Kind.LOOP;
      default -> {
        AtomicOp operation = Access.operation(asked);
        // The option speaks of additions alone, so a subtraction that it does not cover swaps.
        boolean swaps =
            operation == AtomicOp.FSUB
                && settings.allowFlushingAtomics()
                && FloatSums.isInexact(body, instruction);
        yield !swaps
                && (isWidened(operation, type) || AtomicUpdates.isNative(operation, type, target))
            ? MemoryModel.Kind.UPDATE
            : MemoryModel.Kind.LOOP;
      }
    };
  }

  private static boolean isWidened(AtomicOp operation, Type type) {
    return type.bits() < 32
        && (operation == AtomicOp.AND || operation == AtomicOp.OR || operation == AtomicOp.XOR);
  }

  /** Whether {@code atom.cas} has the type's width. */
  private boolean swapsWhole(Type type) {
    return type.bits() >= 32 || (type.bits() == 16 && target.has(Feature.ATOM_CAS_B16));
  }

  private boolean isWeak(int cmpxchg) {
    return (body.immediate(cmpxchg) & Access.WEAK) != 0;
  }

  private int access(int instruction, MemoryModel.Kind kind, long access, long guess) {
    Type type = Addresses.accessedType(body, instruction);
    int pointer = body.operand(instruction, 0);
    if (kind == MemoryModel.Kind.LOAD) {
      return b.reinterpret(b.load(movedAs(type), pointer, access), type);
    }
    int value = body.operand(instruction, 1);
    if (kind == MemoryModel.Kind.STORE) {
      return b.store(pointer, b.reinterpret(value, movedAs(type)), access);
    }
    if (body.is(instruction, Op.CMPXCHG)) {
      int desired = body.operand(instruction, 2);
      if (!swapsWhole(type)) {
        return word(instruction).exchange(value, desired, isWeak(instruction), guess, access);
      }
      int seen = AtomicWord.swap(b, pointer, value, desired, access);
      return AtomicWord.outcome(b, seen, b.compare(Condition.EQ, seen, value));
    }
    AtomicOp operation = Access.operation(body.immediate(instruction));
    if (kind == MemoryModel.Kind.LOOP) {
      AtomicWord word = word(instruction);
      return word.update(operation, value, word.guess(guess), access);
    }
    if (FloatSums.isInexact(body, instruction) && !mayFlush(instruction)) {
      return FloatSums.exact(b, instruction, guess, access);
    }
    return isWidened(operation, type)
        ? word(instruction).bitwise(operation, value, access)
        : b.reinterpret(
            AtomicUpdates.atom(b, operation, pointer, b.reinterpret(value, movedAs(type)), access),
            type);
  }

  private boolean mayFlush(int update) {
    return settings.allowFlushingAtomics() || (body.immediate(update) & Access.MAY_FLUSH) != 0;
  }

  /** A vector access is atomic only lane by lane, so a vector moves as one integer. */
  private static Type movedAs(Type type) {
    return type.isVector() || type == Type.FP128 ? RegisterTypes.bitsOf(type) : type;
  }

  private AtomicWord word(int instruction) {
    Type type = Addresses.accessedType(body, instruction);
    return new AtomicWord(b, body.operand(instruction, 0), type, body.alignment(instruction));
  }

  /** No other thread can write the location, so ordinary accesses will do. */
  private int plain(int instruction, long access) {
    if (body.is(instruction, Op.LOAD) || body.is(instruction, Op.STORE)) {
      body.setImmediate(instruction, access);
      return instruction;
    }
    int pointer = body.operand(instruction, 0);
    int value = body.operand(instruction, 1);
    int old = b.load(body.type(value), pointer, access);
    if (body.is(instruction, Op.CMPXCHG)) {
      int equal = b.compare(Condition.EQ, old, value);
      b.store(pointer, b.select(equal, body.operand(instruction, 2), old), access);
      return AtomicWord.outcome(b, old, equal);
    }
    AtomicOp operation = Access.operation(body.immediate(instruction));
    b.store(pointer, AtomicUpdates.apply(b, operation, old, value), access);
    return old;
  }

  private void fence(long fence) {
    if (fence != MemoryModel.NO_FENCE) {
      b.instruction(Op.FENCE, Type.VOID, 0, fence, null);
    }
  }
}
