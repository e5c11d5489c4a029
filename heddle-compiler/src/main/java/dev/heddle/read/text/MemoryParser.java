package dev.heddle.read.text;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.frontend.Attributes;
import dev.heddle.frontend.BodyBuilder;
import dev.heddle.frontend.ValueBuilder;
import dev.heddle.ir.Access;
import dev.heddle.ir.AtomicOp;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.target.Ordering;
import dev.heddle.target.Scope;

/** Parses the instructions that allocate, access or order memory. */
final class MemoryParser {
  /** The words of atomic instructions, which most modules never need. */
  private static final class AtomicWords {
    static final WordMap<Ordering> ORDERINGS = new WordMap<>(8);
    static final WordMap<AtomicOp> OPERATIONS = new WordMap<>(32);

    static {
      for (Ordering ordering : Ordering.values()) {
        ORDERINGS.put(ordering.keyword(), ordering);
      }
      for (AtomicOp operation : AtomicOp.values()) {
        OPERATIONS.put(operation.keyword(), operation);
      }
    }
  }

  private final Lexer in;
  private final TypeParser types;
  private final OperandParser operands;
  private final BodyBuilder builder;

  MemoryParser(TextModule module, OperandParser operands, BodyBuilder builder) {
    in = module.in;
    types = module.types;
    this.operands = operands;
    this.builder = builder;
  }

  /** Parses what follows the opcode. */
  int instruction(Op op) {
    return switch (op) {
      case LOAD -> load();
      case STORE -> store();
      case ALLOCA -> alloca();
      case ATOMIC_RMW -> atomicUpdate();
      case CMPXCHG -> compareExchange();
      default -> builder.instruction(Op.FENCE, Type.VOID, 0, ordering(0), null);
    };
  }

  private int load() {
    boolean atomic = in.accept("atomic");
    long access = volatility();
    Type type = types.type();
    int pointer = operands.nextTyped();
    return builder.load(
        type, pointer, aligned(atomic ? ordering(access) : access, type.alignment()));
  }

  private int store() {
    boolean atomic = in.accept("atomic");
    long access = volatility();
    int value = operands.typed();
    int pointer = operands.nextTyped();
    int natural = builder.body().type(value).alignment();
    return builder.store(pointer, value, aligned(atomic ? ordering(access) : access, natural));
  }

  private int atomicUpdate() {
    long access = volatility();
    access = Access.withOperation(access, AtomicWords.OPERATIONS.expect(in, "an atomic operation"));
    int pointer = operands.typed();
    int value = operands.nextTyped();
    int natural = builder.body().type(value).alignment();
    return builder.atomicUpdate(pointer, value, aligned(ordering(access), natural));
  }

  private int compareExchange() {
    long access = (in.accept("weak") ? Access.WEAK : 0) | volatility();
    int pointer = operands.typed();
    int expected = operands.nextTyped();
    int value = operands.nextTyped();
    access = ordering(access);
    access = Access.withFailureOrdering(access, AtomicWords.ORDERINGS.expect(in, "an ordering"));
    int natural = builder.body().type(value).alignment();
    return builder.compareExchange(pointer, expected, value, aligned(access, natural));
  }

  private int alloca() {
    in.accept("inalloca");
    in.accept("swifterror");
    Type type = types.type();
    Type pointer = Type.PTR;
    int count = NONE;
    int alignment = 0;
    while (in.acceptOperandComma()) {
      if (in.accept("align")) {
        alignment = Attributes.checkedAlignment(in.expectCount());
      } else if (in.is("addrspace")) {
        pointer = types.addressSpace();
      } else {
        count = operands.typed();
      }
    }
    return builder.allocate(pointer, type, count == NONE ? builder.i32(1) : count, alignment);
  }

  private long volatility() {
    return in.accept("volatile") ? Access.VOLATILE : 0;
  }

  private long ordering(long access) {
    Scope scope = Scope.SYSTEM;
    if (in.accept("syncscope")) {
      in.expect('(');
      scope = ValueBuilder.scope(in.expectString());
      in.expect(')');
    }
    return Access.withOrdering(access, AtomicWords.ORDERINGS.expect(in, "an ordering"), scope);
  }

  private long aligned(long access, int natural) {
    if (!in.acceptOperandComma()) {
      return Access.withAlignment(access, natural);
    }
    in.expect("align");
    return Access.withAlignment(access, Attributes.checkedAlignment(in.expectCount()));
  }
}
